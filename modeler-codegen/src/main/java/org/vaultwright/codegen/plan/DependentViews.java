package org.vaultwright.codegen.plan;

import static java.util.function.Predicate.not;

import java.util.List;
import java.util.Optional;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.SchemaState;
import org.vaultwright.core.resolved.ResolvedCard;

/** Gets views out of the way of a change, on an engine that needs it. Only the project's own are touched. */
public record DependentViews(ModelPlanning planning) {
    /**
     * The statements, for one transaction, that drop, swap or alter a table or a view of this model. A
     * view of someone else's that would stand in their way is reported.
     */
    public List<String> around(ResolvedCard card, Name relation, List<String> statements) {
        return around(card, relation, relation, statements);
    }

    /** The same for a relation that an earlier step of this run renames from {@code storedAs}. */
    public List<String> around(ResolvedCard card, Name storedAs, Name relation, List<String> statements) {
        Optional<SchemaState.StoredTable> stored = planning.state().table(storedAs);
        if (stored.isEmpty()) {
            return statements;
        }
        List<String> foreign = othersReading(stored.get());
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

    /** The views that aren't the project's, and would keep a relation from being changed. */
    public List<String> othersReading(SchemaState.StoredTable relation) {
        return relation.readers().stream()
                .filter(not(this::isOurs))
                .map(view -> view.schema() + "." + view.name())
                .toList();
    }

    /** A view that a model defines, or that one defined before it was removed. */
    private boolean isOurs(SchemaState.View view) {
        return planning.request().project().models().stream()
                .filter(model -> model.home().schema().equals(view.schema())
                        && planning.reaches(model.home().connection()))
                .anyMatch(model -> planning.ownership().isProjectsView(model, view.name()));
    }
}
