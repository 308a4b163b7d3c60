package org.vaultwright.app.designer.gesture;

import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.vaultwright.app.designer.gesture.DropOutcome.Edit;
import org.vaultwright.app.designer.gesture.DropOutcome.Refusal;
import org.vaultwright.app.diagram.CanvasCard;
import org.vaultwright.app.diagram.ModelCards;
import org.vaultwright.app.text.Wording;
import org.vaultwright.core.edit.CardRemoval;
import org.vaultwright.core.edit.ColumnLists;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.Scd2;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

/** What can be done with some columns of one card, other than to drop them on another. */
public record ChosenColumns(ModelCards modelCards, CanvasCard canvasCard, List<Name> columns) {
    public String name() {
        return (columns.size() == 1 ? "the column " : "the columns ") + Wording.listed(columns);
    }

    public DropOutcome deletion() {
        if (canvasCard.linked()) {
            return Refusal.of("%s is read-only here. Double-click it to open its model.", canvasCard.name());
        }
        UnaryOperator<Project> change = project -> CardRemoval.columns(
                project.withModel(modelCards.file(), modelCards.model().withCard(spelledOut())),
                modelCards.file(),
                canvasCard.key(),
                columns);
        ModelCards after = modelCards.in(change.apply(modelCards.project()));
        List<Name> left = after.columnsShown(after.canvasCard(canvasCard.key()).orElseThrow());
        List<Name> staying = columns.stream().filter(left::contains).toList();
        if (!staying.isEmpty()) {
            return Refusal.of(
                    "%s can't be deleted: %s has it from %s.",
                    staying.get(0),
                    canvasCard.name(),
                    canvasCard.kind() == CardKind.SOURCE
                            ? "its data, and it is loaded only where a table asks for it"
                            : "its settings");
        }
        return new Edit(
                columns.size() == 1 ? "Delete column" : "Delete columns", change, List.of(), List.of(canvasCard.key()));
    }

    /** Empty unless all of them and the other are in one list whose order is the user's to choose. */
    public Optional<Edit> movedOnto(Name other) {
        Card before = spelledOut();
        Card after = ColumnLists.moved(before, columns, other);
        return canvasCard.linked() || canvasCard.kind() == CardKind.SOURCE || after.equals(before)
                ? Optional.empty()
                : Optional.of(Edit.putting("Move " + Wording.listed(columns), modelCards, after));
    }

    /** One line up or down. */
    public Optional<Edit> moved(int way) {
        List<Name> all = modelCards.columnsShown(canvasCard);
        IntSummaryStatistics lines = columns.stream().mapToInt(all::indexOf).summaryStatistics();
        int next = (way < 0 ? lines.getMin() : lines.getMax()) + way;
        return next < 0 || next >= all.size() ? Optional.empty() : movedOnto(all.get(next));
    }

    /** A source's columns are read into it. A satellite's leave that one for it. */
    public Optional<Edit> newSatellite() {
        if (canvasCard.card() instanceof Source source) {
            return Optional.of(new NewSatellites(modelCards).of(source, columns));
        }
        if (canvasCard.card() instanceof Satellite old && !canvasCard.linked()) {
            Edit added = new NewSatellites(modelCards).splitFrom(old, columns);
            return Optional.of(new Edit(
                    added.text(),
                    project -> CardRemoval.columns(
                            added.change().apply(project), modelCards.file(), canvasCard.key(), columns),
                    added.added()));
        }
        return Optional.empty();
    }

    /** A table that takes all of one input without saying so must say so before one of them changes. */
    private Card spelledOut() {
        return canvasCard.card() instanceof Scd2 table
                        && columns.stream()
                                .anyMatch(column ->
                                        Named.find(table.calculations(), column).isEmpty())
                ? table.withMappings(BusinessWiring.mappingsOf(canvasCard, table))
                : canvasCard.card();
    }
}
