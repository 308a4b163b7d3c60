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
import org.vaultwright.app.designer.canvas.DrawingImages;
import org.vaultwright.app.designer.canvas.ModelCanvas;
import org.vaultwright.app.designer.gesture.NewModels;
import org.vaultwright.app.designer.session.BackgroundWork;
import org.vaultwright.app.designer.session.ConfirmedDeletion;
import org.vaultwright.app.designer.session.ProjectSession;
import org.vaultwright.app.designer.theme.Controls;
import org.vaultwright.app.designer.theme.ModalDialog;
import org.vaultwright.app.designer.theme.Png;
import org.vaultwright.app.diagram.ColourScheme;
import org.vaultwright.app.diagram.Drawing;
import org.vaultwright.app.diagram.SvgWriter;
import org.vaultwright.core.edit.CardRemoval;
import org.vaultwright.core.edit.Renames;
import org.vaultwright.core.model.Layer;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.ModelPaths;

/** Commands on whole model files. The disk changes only when the project is saved. */
record ModelFiles(ProjectSession session, ModelTabs tabs, FilePicker chooser) {
    void create(Layer layer) {
        TextField name = field(TopBar.nameOf(session) + layer.extension());
        ComboBox<Path> reads =
                new ComboBox<>(FXCollections.observableArrayList(NewModels.readable(session.project(), layer)));
        reads.getSelectionModel().selectFirst();
        reads.setAccessibleText("The model that it reads");
        ModalDialog sheet = new ModalDialog("New " + layer.label()).content(name);
        if (!reads.getItems().isEmpty()) {
            HBox line = new HBox(8, Controls.label("It reads", "muted"), reads);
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
        new ModalDialog("Rename " + file)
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
        new ConfirmedDeletion(session, tabs)
                .deleteAfterAsking(
                        new ModalDialog("Delete " + file + "?").text("The file goes when you save."),
                        () -> session.edit("Delete file", project -> CardRemoval.file(project, file)));
    }

    void exportSvg(ModelCanvas canvas, ColourScheme scheme) {
        Drawing drawing = canvas.drawing();
        target(canvas, ".svg")
                .ifPresent(file -> export(file, () -> Files.writeString(file, SvgWriter.of(drawing, scheme))));
    }

    void exportPng(ModelCanvas canvas, ColourScheme scheme) {
        target(canvas, ".png").ifPresent(file -> {
            Image image = DrawingImages.of(canvas.drawing(), scheme);
            export(file, () -> {
                Png.write(image, file);
                return file;
            });
        });
    }

    private Optional<Path> target(ModelCanvas canvas, String extension) {
        return chooser.fileToWrite(
                session.files().root().resolve(canvas.modelCards().file().getFileName() + extension));
    }

    private void export(Path file, Callable<Path> write) {
        session.background()
                .run(
                        write,
                        written -> session.tell("Exported to " + written),
                        failure -> session.tell(
                                "The picture can't be written to " + file + ". " + BackgroundWork.describe(failure)));
    }

    private static TextField field(String text) {
        TextField field = new TextField(text);
        field.setAccessibleText("Name of the file");
        return field;
    }
}
