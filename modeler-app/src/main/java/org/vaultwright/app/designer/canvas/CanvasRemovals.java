package org.vaultwright.app.designer.canvas;

import static java.util.function.Predicate.not;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.application.Platform;
import org.vaultwright.app.designer.gesture.ChosenColumns;
import org.vaultwright.app.designer.gesture.DropOutcome;
import org.vaultwright.app.designer.gesture.DropOutcome.Edit;
import org.vaultwright.app.designer.gesture.Rewiring;
import org.vaultwright.app.designer.session.ConfirmedDeletion;
import org.vaultwright.app.designer.session.ProjectSession;
import org.vaultwright.app.diagram.CanvasCard;
import org.vaultwright.app.text.Wording;
import org.vaultwright.core.edit.CardRemoval;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.value.Name;

/** The commands of a canvas that take something away, each of which first says what else it would reach. */
public record CanvasRemovals(ModelCanvas canvas) {
    /** Deletes what is selected, and no more: a wire, some columns, or cards. */
    public void delete() {
        canvas.selectedWire()
                .ifPresentOrElse(
                        wire -> make("Delete", Rewiring.name(wire), new Rewiring(canvas.modelCards(), wire).deletion()),
                        () -> canvas.selectedColumns().ifPresentOrElse(this::delete, this::deleteCards));
    }

    public void deleteCards() {
        List<Name> keys = canvas.selected();
        Path file = canvas.modelCards().file();
        if (!keys.isEmpty()) {
            make(
                    "Delete",
                    Wording.listed(canvas.modelCards().canvasCards(keys).stream()
                            .map(CanvasCard::name)
                            .toList()),
                    new Edit("Delete", project -> CardRemoval.cards(project, file, keys), List.of()));
        }
    }

    /** A neighbour is selected in their place, so that one Delete too many doesn't take the card. */
    private void delete(ChosenColumns chosen) {
        List<Name> all = canvas.modelCards().columnsShown(chosen.canvasCard());
        List<Name> rest = all.stream().filter(not(chosen.columns()::contains)).toList();
        int line = Math.min(all.indexOf(chosen.columns().get(0)), rest.size() - 1);
        make("Delete", chosen.name(), chosen.deletion(), edit -> {
            if (rest.isEmpty()) {
                canvas.select(List.of());
            } else {
                canvas.selectColumns(chosen.canvasCard().key(), List.of(rest.get(line)));
            }
        });
    }

    void newSatellite(ChosenColumns chosen, Edit edit) {
        if (chosen.canvasCard().kind() == CardKind.SOURCE) {
            canvas.edits().addAndName(edit, Optional.empty());
        } else {
            // The name can take the focus only once a question has given it back.
            make(
                    "Move",
                    chosen.name(),
                    new Edit(edit.text(), canvas.edits().placing(edit, Optional.empty()), edit.added()),
                    made -> {
                        canvas.select(made.added());
                        Platform.runLater(canvas.edits()::rename);
                    });
        }
    }

    void make(String verb, String what, DropOutcome outcome) {
        make(verb, what, outcome, edit -> canvas.select(List.of()));
    }

    private void make(String verb, String what, DropOutcome outcome, Consumer<Edit> then) {
        ProjectSession session = canvas.session();
        if (outcome instanceof Edit edit) {
            new ConfirmedDeletion(session, canvas)
                    .make(verb, what, () -> session.edit(edit.text(), edit.change()), () -> then.accept(edit));
        } else {
            session.tell(outcome.text());
        }
    }
}
