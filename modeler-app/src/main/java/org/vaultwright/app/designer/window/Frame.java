package org.vaultwright.app.designer.window;

import java.nio.file.Path;
import java.util.Optional;
import javafx.geometry.Orientation;
import javafx.scene.Scene;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.Pane;
import javafx.scene.layout.StackPane;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;
import org.vaultwright.app.designer.session.Background;
import org.vaultwright.app.designer.session.Session;
import org.vaultwright.app.designer.theme.Theme;
import org.vaultwright.app.diagram.Scheme;
import org.vaultwright.core.file.ProjectFiles;

/** The designer's one window. */
public final class Frame {
    private final StackPane root = new StackPane();
    private final Scene scene = new Scene(root, 1600, 1000);
    private final Background background = Background.serial(message -> {});
    private @Nullable Session session;

    public Frame(Stage stage) {
        stage.setScene(scene);
        setScheme(Scheme.LIGHT);
        stage.show();
    }

    public void open(Path folder) {
        background.run(() -> ProjectFiles.read(folder), files -> {
            Session opened = new Session(files, message -> {});
            Sides sides = Sides.of(opened);
            SplitPane middle = new SplitPane(new Pane(), sides.panels());
            middle.setOrientation(Orientation.VERTICAL);
            middle.setDividerPositions(0.66);
            SplitPane columns = new SplitPane(new Pane(), middle, sides.inspector());
            columns.setDividerPositions(0.15, 0.775);
            root.getChildren().setAll(columns);
            files.project().files().stream().findFirst().ifPresent(file -> opened.activate(Optional.of(file.path())));
            session = opened;
        });
    }

    public Optional<Session> session() {
        return Optional.ofNullable(session);
    }

    public void setScheme(Scheme scheme) {
        Theme.apply(scene, scheme);
    }
}
