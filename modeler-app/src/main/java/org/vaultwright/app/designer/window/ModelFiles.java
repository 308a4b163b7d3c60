package org.vaultwright.app.designer.window;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import javafx.collections.FXCollections;
import javafx.geometry.Pos;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;
import javafx.scene.image.Image;
import javafx.scene.layout.HBox;
import org.vaultwright.app.designer.canvas.ModelCanvas;
import org.vaultwright.app.designer.canvas.Pictures;
import org.vaultwright.app.designer.gesture.NewModels;
import org.vaultwright.app.designer.session.Background;
import org.vaultwright.app.designer.session.Deletion;
import org.vaultwright.app.designer.session.Session;
import org.vaultwright.app.designer.theme.Png;
import org.vaultwright.app.designer.theme.Sheet;
import org.vaultwright.app.designer.theme.Ui;
import org.vaultwright.app.diagram.Drawing;
import org.vaultwright.app.diagram.Scheme;
import org.vaultwright.app.diagram.Svg;
import org.vaultwright.core.edit.Removal;
import org.vaultwright.core.edit.Renames;
import org.vaultwright.core.model.Layer;
import org.vaultwright.core.model.ModelPaths;
import org.vaultwright.core.model.Project;

/** Commands on whole model files. The disk changes only when the project is saved. */
record ModelFiles(Session session, ModelTabs tabs, Chooser chooser) {
    void create(Layer layer) {
        TextField name = field(TopBar.nameOf(session) + layer.extension());
        ComboBox<Path> reads =
                new ComboBox<>(FXCollections.observableArrayList(NewModels.readable(session.project(), layer)));
        reads.getSelectionModel().selectFirst();
        reads.setAccessibleText("The model that it reads");
        Sheet sheet = new Sheet("New " + layer.label()).content(name);
        if (!reads.getItems().isEmpty()) {
            HBox line = new HBox(8, Ui.label("It reads", "muted"), reads);
            line.setAlignment(Pos.CENTER_LEFT);
            sheet.content(line);
        }
        sheet.cancellable()
                .mainAnswer("Create", () -> {
                    Path file = NewModels.pathOf(name.getText(), layer);
                    session.edit(
                            "New model",
                            project -> NewModels.add(project, file, layer, Optional.ofNullable(reads.getValue())));
                    session.activate(Optional.of(file));
                })
                .show(tabs);
    }

    void rename(Path file) {
        TextField name = field(ModelPaths.between(Project.SETTINGS_FILE, file));
        new Sheet("Rename " + file)
                .text("The models and groups that name it follow.")
                .content(name)
                .cancellable()
                .mainAnswer("Rename", () -> {
                    Path to = NewModels.pathOf(name.getText(), Layer.of(file).orElseThrow());
                    session.edit("Rename file", project -> Renames.file(project, file, to));
                    session.activate(Optional.of(to));
                })
                .show(tabs);
    }

    void delete(Path file) {
        new Deletion(session, tabs)
                .deleteAfterAsking(
                        new Sheet("Delete " + file + "?").text("The file goes when you save."),
                        () -> session.edit("Delete file", project -> Removal.file(project, file)));
    }

    void exportSvg(ModelCanvas canvas, Scheme scheme) {
        Drawing drawing = canvas.drawing();
        target(canvas, ".svg").ifPresent(file -> export(file, () -> Files.writeString(file, Svg.of(drawing, scheme))));
    }

    void exportPng(ModelCanvas canvas, Scheme scheme) {
        target(canvas, ".png").ifPresent(file -> {
            Image image = Pictures.of(canvas.drawing(), scheme);
            export(file, () -> {
                Png.write(image, file);
                return file;
            });
        });
    }

    private Optional<Path> target(ModelCanvas canvas, String extension) {
        return chooser.fileToWrite(
                session.files().root().resolve(canvas.board().file().getFileName() + extension));
    }

    private void export(Path file, Callable<Path> write) {
        session.background()
                .run(
                        write,
                        written -> session.tell("Exported to " + written),
                        failure -> session.tell(
                                "The picture can't be written to " + file + ". " + Background.describe(failure)));
    }

    private static TextField field(String text) {
        TextField field = new TextField(text);
        field.setAccessibleText("Name of the file");
        return field;
    }
}
