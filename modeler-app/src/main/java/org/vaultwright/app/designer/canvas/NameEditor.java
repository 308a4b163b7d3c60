package org.vaultwright.app.designer.canvas;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.value.ChangeListener;
import javafx.scene.Scene;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import org.vaultwright.app.designer.session.ProjectSession;
import org.vaultwright.app.diagram.Box;
import org.vaultwright.app.diagram.CanvasCard;
import org.vaultwright.app.diagram.CanvasPoint;
import org.vaultwright.app.diagram.CardRow;
import org.vaultwright.core.edit.Renames;
import org.vaultwright.core.model.Note;
import org.vaultwright.core.model.value.Name;

/** Types a card's name, a column's name or a note's text where it stands. Leaving the field keeps what was typed. */
final class NameEditor {
    private final ModelCanvas canvas;
    private final Pane layer;

    NameEditor(ModelCanvas canvas, Pane layer) {
        this.canvas = canvas;
        this.layer = layer;
    }

    void open(Name key, Optional<Name> column) {
        canvas.drawing().placedCard(key).ifPresent(placedCard -> {
            canvas.look(view -> view.showing(placedCard.box()));
            CanvasCard canvasCard = placedCard.canvasCard();
            if (canvasCard.card() instanceof Note note) {
                TextArea area = new TextArea(note.description());
                area.setWrapText(true);
                show(area, "Text of the note", placedCard.box(), text -> write(note, text));
            } else if (column.isPresent()) {
                int row = Math.max(
                        0,
                        placedCard.look().rows().stream()
                                .map(CardRow::column)
                                .toList()
                                .indexOf(column));
                show(
                        new TextField(column.get().text()),
                        "Name of the column",
                        placedCard.row(row).grown(-1),
                        text -> renameColumn(canvasCard, column.get(), Name.of(text.strip())));
            } else {
                Box title = placedCard.title();
                show(
                        new TextField(canvasCard.name().text()),
                        "Name of the card",
                        new Box(title.x() - 5, title.y(), title.width() + 24, title.height()),
                        text -> rename(canvasCard, Name.of(text.strip())));
            }
        });
    }

    private void show(TextInputControl field, String purpose, Box over, Consumer<String> keep) {
        String original = field.getText();
        field.getStyleClass().add("name-editor");
        field.setAccessibleText(purpose);
        field.setManaged(false);
        ChangeListener<Viewport> follow = (property, before, view) -> cover(field, over, view);
        Runnable close = () -> {
            canvas.viewportProperty().removeListener(follow);
            field.setOnKeyPressed(null);
            if (field.isFocused()) {
                canvas.requestFocus();
            }
            layer.getChildren().remove(field);
        };
        Runnable commit = () -> {
            if (!field.getText().equals(original)) {
                keep.accept(field.getText());
            }
        };
        field.setOnKeyPressed(key -> {
            boolean isNote = field instanceof TextArea;
            boolean enter = key.getCode() == KeyCode.ENTER && (!isNote || key.isShortcutDown());
            if (enter || key.getCode() == KeyCode.ESCAPE) {
                key.consume();
                if (!(enter || isNote) || canvas.session().attempt(commit)) {
                    close.run();
                }
            }
        });
        field.focusedProperty().addListener((property, before, focused) -> {
            // Switching to another program leaves the field open.
            if (!focused
                    && field.getOnKeyPressed() != null
                    && !field.equals(Optional.ofNullable(field.getScene())
                            .map(Scene::getFocusOwner)
                            .orElse(null))) {
                close.run();
                canvas.session().attempt(commit);
            }
        });
        canvas.viewportProperty().addListener(follow);
        layer.getChildren().add(field);
        cover(field, over, canvas.viewport());
        field.requestFocus();
        field.selectAll();
    }

    private static void cover(Region field, Box box, Viewport view) {
        CanvasPoint corner = view.toPixels(box.corner());
        field.resizeRelocate(
                corner.x(),
                corner.y() - 1,
                Math.max(170, box.width() * view.zoom()),
                Math.max(field instanceof TextArea ? 100 : 22, box.height() * view.zoom()));
    }

    private void rename(CanvasCard canvasCard, Name to) {
        ProjectSession session = canvas.session();
        Path file = canvas.modelCards().file();
        boolean selected = session.selection().keysIn(file).equals(List.of(canvasCard.key()));
        session.edit("Rename", project -> Renames.card(project, session.saved().project(), file, canvasCard.key(), to));
        if (selected) {
            canvas.select(List.of(canvasCard.kind().layoutKey(to)));
        }
    }

    private void renameColumn(CanvasCard canvasCard, Name from, Name to) {
        ProjectSession session = canvas.session();
        Path file = canvas.modelCards().file();

        session.edit(
                "Rename",
                project -> Renames.attribute(project, session.saved().project(), file, canvasCard.name(), from, to));
        if (canvas.selected().equals(List.of(canvasCard.key()))) {
            canvas.selectColumns(canvasCard.key(), List.of(to));
        }
    }

    private void write(Note note, String text) {
        Path file = canvas.modelCards().file();
        canvas.session()
                .edit(
                        "Write note",
                        project -> project.model(file)
                                .map(model -> project.withModel(file, model.withCard(note.describedAs(text))))
                                .orElse(project));
    }
}
