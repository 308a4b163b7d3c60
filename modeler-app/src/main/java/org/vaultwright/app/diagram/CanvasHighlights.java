package org.vaultwright.app.diagram;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.value.ColumnRef;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.ModelChange;

/**
 * What the window draws on top of a model.
 *
 * @param lit if any cards are, all others fade
 * @param targets the cards that would take what is being dragged
 * @param columns the rows to highlight, each under the layout key of its card
 * @param wires those that are selected or pointed at
 * @param findings by layout key
 * @param changes those under review, by layout key
 */
public record CanvasHighlights(
        Set<Name> selected,
        @Nullable Name hovered,
        Set<Name> lit,
        Set<Name> targets,
        Set<ColumnRef> columns,
        Set<Wire> wires,
        Map<Name, List<Finding>> findings,
        Map<Name, List<ModelChange>> changes) {
    public static final CanvasHighlights NONE =
            new CanvasHighlights(Set.of(), null, Set.of(), Set.of(), Set.of(), Set.of(), Map.of(), Map.of());

    boolean fades(Name card) {
        return !lit.isEmpty() && !lit.contains(card);
    }

    boolean attends(Name card) {
        return selected.contains(card) || card.equals(hovered);
    }
}
