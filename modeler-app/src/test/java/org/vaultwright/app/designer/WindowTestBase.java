package org.vaultwright.app.designer;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.event.Event;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.Labeled;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.stage.Stage;
import javafx.stage.Window;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.testfx.api.FxRobot;
import org.testfx.api.FxToolkit;
import org.testfx.robot.Motion;
import org.testfx.service.query.PointQuery;
import org.testfx.util.WaitForAsyncUtils;
import org.vaultwright.app.designer.session.ProjectSession;
import org.vaultwright.app.designer.theme.ModalDialog;
import org.vaultwright.app.designer.theme.Png;
import org.vaultwright.app.designer.window.DesignerPreferences;
import org.vaultwright.app.designer.window.MainWindow;
import org.vaultwright.app.diagram.ColourScheme;
import org.vaultwright.core.file.ProjectFiles;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.sample.NewProject;
import org.vaultwright.core.sample.Sample;

/** Opens the real window on a project in a temporary folder, for a robot to use. */
public abstract class WindowTestBase extends FxRobot {
    private static final Duration PATIENCE = Duration.ofSeconds(Long.getLong("vaultwright.patience", 120));

    @TempDir
    protected Path temp;

    protected final ScriptedChooser chooser = new ScriptedChooser();
    protected Stage stage;
    protected MainWindow frame;
    protected ProjectSession session;
    protected Path root;

    @BeforeEach
    protected void showWindow() throws TimeoutException {
        FxToolkit.registerPrimaryStage();
        WaitForAsyncUtils.clearExceptions();
        startDesigner();
    }

    /** Ends the designer as a crash would, and starts it again. */
    protected void restart() {
        stopDesigner();
        startDesigner();
    }

    private void startDesigner() {
        forgetLastDrag();
        stage = fx(Stage::new);
        frame = fx(() -> new MainWindow(stage, DesignerPreferences.in(temp.resolve("home")), chooser));
        targetWindow(stage);
        awaitFinalSize();
    }

    /** A stage takes its size with one pulse and is laid out with the next. A click before that may miss. */
    private void awaitFinalSize() {
        AtomicInteger pulses = new AtomicInteger();
        Runnable count = pulses::incrementAndGet;
        interact(() -> stage.getScene().addPostLayoutPulseListener(count));
        await("the window's layout", () -> {
            Platform.requestNextPulse();
            return pulses.get() > 2;
        });
        interact(() -> stage.getScene().removePostLayoutPulseListener(count));
    }

    @AfterEach
    protected void closeWindow() throws Throwable {
        release(new KeyCode[0]).release(new MouseButton[0]);
        stopDesigner();
        WaitForAsyncUtils.checkException();
    }

    private void stopDesigner() {
        interact(() -> {
            frame.session().ifPresent(ProjectSession::close);
            List.copyOf(Window.getWindows()).forEach(Window::hide);
        });
    }

    /** The pointer jumps. The robot's own glide paints hundreds of frames on its way. */
    @Override
    public FxRobot moveTo(PointQuery target, Motion motion) {
        robotContext().getMouseRobot().move(target.query());
        return this;
    }

    @Override
    public FxRobot clickOn(PointQuery target, Motion motion, MouseButton... buttons) {
        moveTo(target, motion);
        return clickOn(buttons);
    }

    /** Types where the focus is, in the designer's window. The robot would type into the menu that it last clicked on. */
    @Override
    public FxRobot write(String text, int sleepMillis) {
        settle();
        for (int index = 0; index < text.length(); index++) {
            char letter = text.charAt(index);
            interactNoWait(() -> Stream.of(KeyEvent.KEY_PRESSED, KeyEvent.KEY_TYPED, KeyEvent.KEY_RELEASED)
                    .forEach(type -> Event.fireEvent(
                            stage.getScene().getFocusOwner(),
                            new KeyEvent(
                                    type,
                                    type == KeyEvent.KEY_TYPED ? String.valueOf(letter) : KeyEvent.CHAR_UNDEFINED,
                                    "",
                                    KeyCode.UNDEFINED,
                                    false,
                                    false,
                                    false,
                                    false))));
        }
        settle();
        return this;
    }

    @Override
    public FxRobot write(String text) {
        return write(text, 0);
    }

    /** Waits for a question's text field to have the focus, types over its text, and presses Enter. */
    protected void answer(String text) {
        await(
                "a field to answer in",
                () -> lookup(".sheet .text-field")
                        .match(Node::isFocused)
                        .tryQuery()
                        .isPresent());
        write(text).type(KeyCode.ENTER);
        await("the question to go", () -> !ModalDialog.covers(stage.getScene()));
    }

    protected void resize(int width, int height) {
        interact(() -> {
            stage.setX(0);
            stage.setY(0);
            stage.setWidth(width);
            stage.setHeight(height);
        });
        await(
                "the window's size",
                () -> stage.getScene().getWidth() == width && stage.getScene().getHeight() == height);
        settle();
    }

    /** The headless toolkit remembers the window of the last drag, and fails when the next starts in another. */
    private static void forgetLastDrag() {
        fx(() -> {
            Class<?> mouse = Class.forName("com.sun.glass.ui.monocle.MouseInput");
            FieldUtils.writeField(FieldUtils.readStaticField(mouse, "instance", true), "dragView", null, true);
            return mouse;
        });
    }

    protected void openSample(Sample sample) throws IOException {
        Path folder = temp.resolve(sample.folder());
        sample.copyTo(folder);
        open(folder);
    }

    /** A new project, with {@code vault.hdv} and {@code business.hbv}. */
    protected void openEmpty() throws IOException {
        openWith();
    }

    /** A new project with these files written over it: a path, its text, a path, its text and so on. */
    protected void openWith(String... pathsAndTexts) throws IOException {
        Path folder = temp.resolve("shop");
        NewProject.createIn(folder);
        for (int i = 0; i < pathsAndTexts.length; i += 2) {
            Path file = folder.resolve(pathsAndTexts[i]);
            Files.createDirectories(file.getParent());
            Files.writeString(file, pathsAndTexts[i + 1]);
        }
        open(folder);
    }

    protected void open(Path folder) {
        interact(() -> frame.open(folder));
        awaitProject(folder);
    }

    protected void awaitProject(Path folder) {
        root = folder;
        await(
                "the project to open",
                () -> frame.session()
                        .filter(each -> each.files().root().equals(folder))
                        .isPresent());
        session = fx(() -> frame.session().orElseThrow());
        await("the first count of its rows", session.readers()::isIdle);
        settle();
    }

    /** Saves, and reads the project back from the disk. */
    protected Project saved() {
        CompletableFuture<Boolean> saving = fx(() -> session.save());
        await("the save", saving::isDone);
        assertThat(saving).isCompletedWithValue(true);
        return ProjectFiles.read(root).project();
    }

    /** The card with this layout key, as it is on disk after a save. */
    protected <C extends Card> C saved(String file, String key, Class<C> kind) {
        return kind.cast(
                saved().model(Path.of(file)).orElseThrow().card(Name.of(key)).orElseThrow());
    }

    /** Waits until the condition, asked on the UI thread, holds. */
    protected void await(String what, BooleanSupplier condition) {
        try {
            WaitForAsyncUtils.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS, () -> fx(condition::getAsBoolean));
        } catch (TimeoutException e) {
            throw new AssertionError(
                    "Waited in vain for " + what + ". See "
                            + picture("timeout-" + StringUtils.left(what.replaceAll("\\W+", "-"), 40)),
                    e);
        }
    }

    /** Waits for a visible node that matches: a CSS selector, or a control's whole text. */
    protected Node awaitNode(String query) {
        AtomicReference<Optional<Node>> found = new AtomicReference<>(Optional.empty());
        BooleanSupplier isThere = () -> {
            found.set(lookup(query).match(WindowTestBase::isShowing).tryQuery());
            return found.get().isPresent();
        };
        await(query, isThere);
        settle();
        // An answer that came meanwhile may have moved it into a control that has no skin yet.
        await(query, isThere);
        return found.get().orElseThrow();
    }

    /** Waits for a visible label or button whose text holds this. */
    protected void awaitText(String part) {
        await(
                part,
                () -> lookup((Node node) -> node instanceof Labeled labeled
                                && labeled.getText() != null
                                && labeled.getText().contains(part)
                                && isShowing(node))
                        .tryQuery()
                        .isPresent());
        // What came with the text may lie in a control that has no skin yet, where no look-up finds it.
        settle();
    }

    /** Waits for the findings, whose messages move the fields below them, so that a gesture finds each control where it will stay. */
    protected void settle() {
        await(
                "the findings",
                () -> frame.session().filter(ProjectSession::isChecking).isEmpty());
        layOut();
    }

    private void layOut() {
        interact(() -> List.copyOf(Window.getWindows()).forEach(window -> {
            window.getScene().getRoot().applyCss();
            window.getScene().getRoot().layout();
        }));
    }

    /** Computes a value on the UI thread. */
    protected static <T> T fx(Callable<T> work) {
        return WaitForAsyncUtils.waitForAsyncFx(PATIENCE.toMillis(), work);
    }

    /** Saves a picture of the window as {@code target/pictures/NAME.png}. */
    protected Path picture(String name) {
        Path file = Path.of("target", "pictures", name + ".png").toAbsolutePath();
        layOut();
        try {
            Files.createDirectories(file.getParent());
            Png.write(fx(() -> stage.getScene().snapshot(null)), file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return file;
    }

    /** Takes a picture for the docs, where {@code -Dvaultwright.pictures=true} asks for them. */
    protected void illustrate(String name) {
        if (Boolean.getBoolean("vaultwright.pictures")) {
            moveTo(fx(() -> new Point2D(stage.getX() + 4, stage.getY() + 4)));
            picture("docs/" + name);
        }
    }

    protected void setScheme(ColourScheme scheme) {
        interact(() -> frame.setScheme(scheme));
    }

    protected static boolean isShowing(Node node) {
        return node.getScene() != null
                && Stream.iterate(node, Objects::nonNull, Node::getParent).allMatch(Node::isVisible);
    }
}
