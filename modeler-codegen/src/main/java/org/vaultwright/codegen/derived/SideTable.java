package org.vaultwright.codegen.derived;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.SchemaState;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.Table;

/**
 * A table of fixed columns that belongs to a derived table, and follows it when it is renamed.
 *
 * @param name its name in SQL
 * @param isLate whether this run creates it for a table that exists already, and so must fill it whole
 */
public record SideTable(String name, boolean isLate) {
    /**
     * Adds the step that creates or renames it, if one is needed.
     *
     * @param naming gives its name from its owner's
     */
    public static SideTable define(
            ModelPlanning planning, Table owner, UnaryOperator<Name> naming, List<Column> columns, Name lookUp) {
        Name name = naming.apply(owner.name());
        Name schema = planning.model().home().schema();
        SchemaState state = planning.state();
        planning.ownership().claim(owner, name);
        Optional<Name> former = owner.card().options().formerly().stream()
                .map(naming)
                .filter(each -> planning.ownership().owned(each).isPresent())
                .reduce((older, newer) -> newer);
        Optional<SchemaState.StoredTable> stored =
                planning.ownership().owned(name).or(() -> former.flatMap(state::table));
        if (stored.isPresent() && !Named.names(stored.get().columns()).equals(Named.names(columns))) {
            planning.report(Finding.error(
                    "BV102",
                    owner.place(),
                    "%s needs the name %s.%s, which a table with other columns has. Rename or drop that table.",
                    owner.name(),
                    schema,
                    stored.get().name()));
        }
        // One that has the new name while its owner still has the old was left by another table.
        boolean follows = former.isPresent() && state.table(owner.name()).isEmpty();
        if (state.table(name).isEmpty() || follows) {
            Dialect dialect = planning.dialect();
            Stream<Statement> statements = former.map(each -> Stream.of(
                                    "drop table if exists " + planning.table(name),
                                    dialect.renameTable(schema, each, name))
                            .map(Statement::of))
                    .orElseGet(() -> Stream.concat(
                            dialect.createTable(planning.table(name), columns).stream(),
                            dialect.index(schema, name, List.of(lookUp)).stream()
                                    .map(Statement::of)));
            planning.add(
                    Phase.DEFINE,
                    former.map(each -> "Rename " + each + " to ").orElse("Create ") + name,
                    owner,
                    new StepAction.Execute(statements.toList()),
                    List.of());
        }
        boolean ownerExists =
                owner.card().names().stream().anyMatch(each -> state.table(each).isPresent());
        return new SideTable(planning.table(name), stored.isEmpty() && ownerExists);
    }
}
