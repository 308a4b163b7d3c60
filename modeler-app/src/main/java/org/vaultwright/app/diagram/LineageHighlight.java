package org.vaultwright.app.diagram;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.vaultwright.codegen.export.lineage.QueryColumns;
import org.vaultwright.core.model.value.ColumnRef;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.Column;

/**
 * What a card or one of its columns comes from, and what is made of it.
 *
 * @param columns each under the layout key of its card
 */
public record LineageHighlight(Set<Name> cards, Set<ColumnRef> columns) {
    private record Flow<T>(T from, T to) {}

    public static LineageHighlight of(ModelCards modelCards, Name card) {
        return new LineageHighlight(
                both(
                        card,
                        modelCards.wires().stream()
                                .map(wire -> new Flow<>(wire.from(), wire.to()))
                                .toList()),
                Set.of());
    }

    public static LineageHighlight of(ModelCards modelCards, ColumnRef column) {
        List<Flow<ColumnRef>> flows = new ArrayList<>();
        QueryColumns queries = new QueryColumns();
        for (CanvasCard canvasCard : modelCards.canvasCards()) {
            for (QueryColumns.Output output : canvasCard.resolved() == null
                    ? List.<QueryColumns.Output>of()
                    : queries.of(canvasCard.resolved())) {
                output.inputs()
                        .forEach(origin -> flows.add(new Flow<>(
                                new ColumnRef(origin.card().key(), origin.column()),
                                new ColumnRef(canvasCard.key(), output.name()))));
            }
            for (Column each : canvasCard.columns()) {
                each.origins()
                        .forEach(origin -> flows.add(new Flow<>(
                                new ColumnRef(origin.card().key(), origin.column()),
                                new ColumnRef(canvasCard.key(), each.name()))));
            }
        }
        Set<ColumnRef> columns = both(column, flows);
        return new LineageHighlight(columns.stream().map(ColumnRef::table).collect(toSet()), columns);
    }

    private static <T> Set<T> both(T start, List<Flow<T>> flows) {
        Set<T> found = downstream(start, flows);
        found.addAll(downstream(
                start,
                flows.stream().map(flow -> new Flow<>(flow.to(), flow.from())).toList()));
        return found;
    }

    private static <T> Set<T> downstream(T start, List<Flow<T>> flows) {
        Map<T, List<Flow<T>>> leaving = flows.stream().collect(groupingBy(Flow::from));
        Set<T> found = new HashSet<>(Set.of(start));
        Deque<T> open = new ArrayDeque<>(found);
        while (!open.isEmpty()) {
            leaving.getOrDefault(open.pop(), List.of()).stream()
                    .map(Flow::to)
                    .filter(found::add)
                    .forEach(open::push);
        }
        return found;
    }
}
