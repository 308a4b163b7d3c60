package org.vaultwright.codegen.diff;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.vaultwright.codegen.export.lineage.ColumnLineage;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.ModelChange;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.ResolvedCard;
import org.vaultwright.core.resolved.ResolvedProject;

/** Follows a change through the lineage. */
public final class Downstream {
    private final ColumnLineage lineage;
    private final ResolvedProject project;

    private Downstream(ResolvedProject project) {
        this.project = project;
        this.lineage = new ColumnLineage(project, project.models());
    }

    /** The change of a column reaches the columns that are made of it, and any other the tables that read its card. */
    public static List<ModelChange> addedTo(List<ModelChange> changes, ResolvedProject project) {
        // Whatever reads a new table is new or changed itself, and has a line of its own.
        Predicate<ModelChange> reaches =
                change -> change.kind() != ModelChange.Kind.NEW && change.card().isPresent();
        if (changes.stream().noneMatch(reaches)) {
            return changes;
        }
        Downstream downstream = new Downstream(project);
        return changes.stream()
                .map(change -> reaches.test(change) ? change.withDownstream(downstream.of(change)) : change)
                .toList();
    }

    private List<String> of(ModelChange change) {
        CardId card = change.card().orElseThrow();
        Name column = change.column();
        if (column != null) {
            return reached(new Column.Origin(card, column), lineage::usesOf).stream()
                    .filter(use -> !use.card().equals(card))
                    .map(use -> use.card().key() + "." + use.column())
                    .toList();
        }
        return project.card(card).isEmpty()
                ? List.of()
                : reached(
                                card,
                                id -> lineage.readersOf(lineage.card(id)).stream()
                                        .map(ResolvedCard::id)
                                        .toList())
                        .stream()
                        .map(id -> id.key().text())
                        .toList();
    }

    /** The nearest first, less the start. */
    private static <T> List<T> reached(T start, Function<T, List<T>> next) {
        Set<T> seen = new HashSet<>(Set.of(start));
        List<T> found = new ArrayList<>(List.of(start));
        for (int index = 0; index < found.size(); index++) {
            next.apply(found.get(index)).stream().filter(seen::add).forEachOrdered(found::add);
        }
        return found.subList(1, found.size());
    }
}
