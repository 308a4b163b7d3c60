package org.vaultwright.codegen.plan;

import static java.util.function.Predicate.not;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.Name;
import org.vaultwright.core.plan.SchemaState;
import org.vaultwright.core.resolve.Resolved;
import org.vaultwright.core.resolve.Table;

/** Gets views out of the way of a change, on an engine that needs it. Only the project's own are touched. */
public record Views(Planning planning) {
    /**
     * The statements, for one transaction, that drop, swap or alter a table or a view of this model. A
     * view of someone else's that would stand in their way is reported.
     */
    public List<String> around(Resolved card, Name relation, List<String> statements) {
        return around(card, relation, relation, statements);
    }

    /** The same for a relation that an earlier step of this run renames from {@code storedAs}. */
    public List<String> around(Resolved card, Name storedAs, Name relation, List<String> statements) {
        Optional<SchemaState.StoredTable> stored = planning.state().table(storedAs);
        if (stored.isEmpty()) {
            return statements;
        }
        List<String> foreign = stored.get().readers().stream()
                .filter(not(this::isOurs))
                .map(view -> view.schema() + "." + view.name())
                .toList();
        if (!foreign.isEmpty()) {
            planning.report(Finding.error(
                    "CO020",
                    card.place(),
                    "%s must change its shape, and views that aren't part of this project read it: %s. Drop them, update, and make them again.",
                    relation,
                    String.join(", ", foreign)));
        }
        return planning.dialect().aroundViews(planning.table(relation), statements);
    }

    /** A view that a model defines, or that one defined before it was removed. */
    private boolean isOurs(SchemaState.View view) {
        return planning.request().project().models().stream()
                .filter(model -> model.home().schema().equals(view.schema())
                        && planning.reaches(model.home().connection()))
                .anyMatch(model -> Stream.concat(
                                model.tables().stream().flatMap(Views::names),
                                planning.request().inspection().of(model.home()).facts().keySet().stream()
                                        .map(SchemaState.FactKey::table))
                        .anyMatch(view.name()::equals));
    }

    private static Stream<Name> names(Table table) {
        List<String> suffixes = table.relations().stream()
                .map(name -> name.without(table.name().folded()).text())
                .toList();
        return table.card().names().stream().flatMap(name -> suffixes.stream().map(name::plus));
    }
}
