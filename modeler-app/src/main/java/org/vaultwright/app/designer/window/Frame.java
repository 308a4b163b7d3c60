package org.vaultwright.app.designer.window;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import javafx.geometry.Rectangle2D;
import javafx.scene.Scene;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.stage.Screen;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;
import org.vaultwright.app.designer.canvas.ModelCanvas;
import org.vaultwright.app.designer.canvas.Pictures;
import org.vaultwright.app.designer.session.Background;
import org.vaultwright.app.designer.session.Session;
import org.vaultwright.app.designer.theme.Sheet;
import org.vaultwright.app.designer.theme.Theme;
import org.vaultwright.app.diagram.Scheme;
import org.vaultwright.core.file.ProjectFiles;
import org.vaultwright.core.imports.hop.HopImport;
import org.vaultwright.core.model.Name;
import org.vaultwright.core.model.Project;

/** The designer's one window. It shows the welcome page or one project. */
public final class Frame {

    private final Stage stage;
    private final Memory memory;
    private final Chooser chooser;
    private final BorderPane page = new BorderPane();
    private final Notices notices = new Notices();
    private final Scene scene;
    private final Background disk = Background.serial(this::tell);
    private @Nullable ProjectView project;

    public Frame(Stage stage, Memory memory, Chooser chooser) {
        this.stage = stage;
        this.memory = memory;
        this.chooser = chooser;
        Rectangle2D screen = Screen.getPrimary().getVisualBounds();
        Memory.WindowSize size = memory.window();
        scene = new Scene(
                new StackPane(page, notices),
                Math.min(size.width(), screen.getWidth()),
                Math.min(size.height(), screen.getHeight() - 32));
        Theme.apply(scene, memory.scheme());
        showWelcome();
        stage.setScene(scene);
        stage.setMinWidth(1000);
        stage.setMinHeight(620);
        stage.setMaximized(size.maximized());
        stage.getIcons().add(Pictures.emblem());
        stage.setOnCloseRequest(event -> {
            event.consume();
            quit();
        });
        stage.show();
    }

    /** Opens the project that holds this folder or file, in place of the present one. For one of Hop's it offers the import. */
    public void open(Path target) {
        open(target, Optional.empty());
    }

    public void open(Path target, Optional<Name> environment) {
        Path absolute = target.toAbsolutePath().normalize();
        disk.run(() -> HopImport.recognizes(absolute), isHop -> {
            if (isHop) {
                new Imports(this).offerHop(absolute);
            } else {
                openProject(absolute, environment);
            }
        });
    }

    private void openProject(Path absolute, Optional<Name> environment) {
        disk.run(
                () -> ProjectFiles.findRoot(absolute).filter(root -> Files.exists(absolute)),
                found -> found.ifPresentOrElse(
                        root -> leaveProject(() -> disk.run(
                                () -> ProjectFiles.read(root),
                                files -> show(files, root.relativize(absolute), environment))),
                        () -> missed(absolute)));
    }

    private void missed(Path folder) {
        memory.forget(folder);
        if (project == null) {
            showWelcome();
        }
        tell("There is no project at " + folder + ". Choose a folder that holds a " + Project.SETTINGS_FILE + ".");
    }

    public Optional<Session> session() {
        return Optional.ofNullable(project).map(ProjectView::session);
    }

    /** The canvas in front. */
    public Optional<ModelCanvas> canvas() {
        return Optional.ofNullable(project).flatMap(ProjectView::canvas);
    }

    public void setScheme(Scheme scheme) {
        memory.remember(scheme);
        Theme.apply(scene, scheme);
        Optional.ofNullable(project).ifPresent(view -> view.tabs().setScheme(scheme));
    }

    public void tell(String message) {
        notices.tell(message);
    }

    Memory memory() {
        return memory;
    }

    Chooser chooser() {
        return chooser;
    }

    Background disk() {
        return disk;
    }

    /** A node of the window, for a sheet to be shown over. */
    Region page() {
        return page;
    }

    void browse() {
        chooser.folder("Open a project").ifPresent(this::open);
    }

    void closeProject() {
        leaveProject(() -> {});
    }

    void quit() {
        if (Sheet.covers(scene) && project != null) {
            tell("Answer the open question first.");
            return;
        }
        leaveProject(() -> {
            Memory.WindowSize before = memory.window();
            memory.remember(
                    stage.isMaximized()
                            ? new Memory.WindowSize(before.width(), before.height(), true)
                            : new Memory.WindowSize(scene.getWidth(), scene.getHeight(), false));
            memory.store(disk, stage::hide);
        });
    }

    private void leaveProject(Runnable then) {
        ProjectView leaving = project;
        if (leaving == null) {
            then.run();
            return;
        }
        leaving.close(() -> {
            project = null;
            showWelcome();
            memory.store(disk, then);
        });
    }

    private void show(ProjectFiles files, Path wanted, Optional<Name> environment) {
        Session session = new Session(files, this::tell);
        session.environmentProperty().set(environment);
        ProjectView view = new ProjectView(this, session, Optional.of(wanted).filter(files.paths()::contains));
        project = view;
        page.setCenter(view);
        stage.titleProperty().bind(view.title());
        view.start();
        memory.store(disk, () -> {});
    }

    private void showWelcome() {
        scene.getAccelerators().clear();
        page.setCenter(new WelcomePage(this));
        stage.titleProperty().unbind();
        stage.setTitle("Vaultwright");
    }
}
