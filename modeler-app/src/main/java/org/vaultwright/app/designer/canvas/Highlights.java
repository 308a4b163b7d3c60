package org.vaultwright.app.designer.canvas;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import org.vaultwright.app.diagram.CanvasHighlights;
import org.vaultwright.app.diagram.LineageHighlight;
import org.vaultwright.app.diagram.ModelCards;
import org.vaultwright.app.diagram.Wire;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.value.ColumnRef;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.ModelChange;

/** What a canvas picks out besides the selection: the card under the pointer, chosen columns and lineage. */
final class Highlights {
    private final BooleanProperty lineage = new SimpleBooleanProperty();
    private final List<ColumnRef> columns = new ArrayList<>();
    private Optional<Name> hovered = Optional.empty();
    private Optional<Wire> hoveredWire = Optional.empty();
    private Optional<LineageHighlight> traced = Optional.empty();

    BooleanProperty lineageProperty() {
        return lineage;
    }

    /** Whether that changed anything. */
    boolean hover(Optional<Name> card, Optional<Wire> wire) {
        boolean differs = !card.equals(hovered) || !wire.equals(hoveredWire);
        hovered = card;
        hoveredWire = wire;
        return differs;
    }

    Optional<Name> hovered() {
        return hovered;
    }

    /** In the order in which they were chosen, which is the order of a composite key. */
    List<Name> columnsOf(Name card) {
        return columns.stream()
                .filter(column -> column.table().equals(card))
                .map(ColumnRef::column)
                .toList();
    }

    void choose(Name card, List<Name> chosen) {
        columns.clear();
        chosen.forEach(column -> columns.add(new ColumnRef(card, column)));
    }

    /** Drops the columns that are gone or whose cards are no longer selected, and traces the lineage of what is. */
    void follow(ModelCards modelCards, List<Name> selected) {
        columns.removeIf(column -> !selected.equals(List.of(column.table()))
                || modelCards
                        .canvasCard(column.table())
                        .filter(canvasCard ->
                                modelCards.columnsShown(canvasCard).contains(column.column()))
                        .isEmpty());
        traced = Optional.empty();
        if (lineage.get() && selected.size() == 1) {
            traced = Optional.of(
                    columns.size() == 1
                            ? LineageHighlight.of(modelCards, columns.get(0))
                            : LineageHighlight.of(modelCards, selected.get(0)));
        }
    }

    CanvasHighlights marks(
            List<Name> selected,
            Optional<Wire> wire,
            Map<Name, List<Finding>> findings,
            Map<Name, List<ModelChange>> changes) {
        Set<ColumnRef> rows = new HashSet<>(columns);
        traced.ifPresent(found -> rows.addAll(found.columns()));
        return new CanvasHighlights(
                Set.copyOf(selected),
                hovered.orElse(null),
                traced.map(LineageHighlight::cards).orElse(Set.of()),
                Set.of(),
                rows,
                Stream.concat(wire.stream(), hoveredWire.stream()).collect(toSet()),
                findings,
                changes);
    }
}
