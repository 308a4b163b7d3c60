package org.vaultwright.app.designer.window;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import javafx.geometry.Pos;
import javafx.scene.Scene;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.stage.PopupWindow;
import javafx.stage.Stage;
import org.controlsfx.control.Notifications;
import org.jspecify.annotations.Nullable;
import org.vaultwright.app.designer.canvas.DrawingImages;
import org.vaultwright.app.designer.canvas.ModelCanvas;
import org.vaultwright.app.designer.session.BackgroundWork;
import org.vaultwright.app.designer.session.ProjectSession;
import org.vaultwright.app.designer.theme.Controls;
import org.vaultwright.app.designer.theme.ModalDialog;
import org.vaultwright.app.designer.theme.Theme;
import org.vaultwright.app.diagram.ColourScheme;
import org.vaultwright.core.file.ProjectFiles;
import org.vaultwright.core.imports.hop.HopImport;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.Name;

/** The designer's one window. It shows the welcome page or one project. */
public final class MainWindow {

    private final Stage stage;
    private final DesignerPreferences memory;
    private final FilePicker chooser;
    private final BorderPane page = new BorderPane();

    private final Scene scene;
    private final WindowSizing sizing;
    private final BackgroundWork disk = BackgroundWork.serial(this::tell);
    private @Nullable ProjectView project;

    public MainWindow(Stage stage, DesignerPreferences memory, FilePicker chooser) {
        this.stage = stage;
        this.memory = memory;
        this.chooser = chooser;
        scene = new Scene(new StackPane(page));
        Theme.apply(scene, memory.scheme());
        showWelcome();
        stage.setScene(scene);

        stage.getIcons().add(DrawingImages.emblem());
        stage.setOnCloseRequest(event -> {
            event.consume();
            quit();
        });
        sizing = new WindowSizing(stage, memory.window());
    }

    /** Opens the project that holds this folder or file, in place of the present one. For one of Hop's it offers the import. */
    public void open(Path target) {
        open(target, Optional.empty());
    }

    public void open(Path target, Optional<Name> environment) {
        Path absolute = target.toAbsolutePath().normalize();
        disk.run(() -> HopImport.recognizes(absolute), isHop -> {
            if (isHop) {
                new ImportDialogs(this).offerHop(absolute);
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

    public Optional<ProjectSession> session() {
        return Optional.ofNullable(project).map(ProjectView::session);
    }

    /** The canvas in front. */
    public Optional<ModelCanvas> canvas() {
        return Optional.ofNullable(project).flatMap(ProjectView::canvas);
    }

    public void setScheme(ColourScheme scheme) {
        memory.remember(scheme);
        Theme.apply(scene, scheme);
        Optional.ofNullable(project).ifPresent(view -> view.tabs().setScheme(scheme));
    }

    /** A short message in a corner. It goes when it has had time to be read, or is clicked. */
    public void tell(String message) {
        Label notice = Controls.paragraph(message, "notice");
        // It is a window of its own, which would keep Escape from this one.
        notice.sceneProperty().flatMap(Scene::windowProperty).addListener((property, before, window) -> {
            if (window instanceof PopupWindow popup) {
                popup.setConsumeAutoHidingEvents(false);
            }
        });
        if (stage.isShowing()) {
            Notifications.create()
                    .owner(stage)
                    .position(Pos.BOTTOM_RIGHT)
                    .graphic(notice)
                    .hideCloseButton()
                    .onAction(click -> {})
                    .hideAfter(javafx.util.Duration.seconds(5 + message.length() / 15.0))
                    .show();
        }
    }

    DesignerPreferences memory() {
        return memory;
    }

    FilePicker chooser() {
        return chooser;
    }

    BackgroundWork disk() {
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
        if (ModalDialog.covers(scene) && project != null) {
            tell("Answer the open question first.");
            return;
        }
        leaveProject(() -> {
            memory.remember(sizing.toRemember());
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
        ProjectSession session = new ProjectSession(files, this::tell);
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
