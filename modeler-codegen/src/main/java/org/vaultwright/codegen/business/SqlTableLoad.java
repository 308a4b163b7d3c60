package org.vaultwright.codegen.business;

import java.util.List;
import java.util.stream.Stream;
import org.vaultwright.codegen.derived.DefinitionFingerprint;
import org.vaultwright.codegen.derived.DerivedQuery;
import org.vaultwright.codegen.derived.InputTables;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.core.model.Materialize;
import org.vaultwright.core.model.SqlText;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.resolved.ResolvedSqlTable;
import org.vaultwright.core.resolved.Table;
import org.vaultwright.core.resolved.TableLists;
import org.vaultwright.core.resolved.VaultTable;

/** Keeps an SQL table, as a view or as a table that every run fills anew. */
record SqlTableLoad(ModelPlanning planning, InputTables inputs, ResolvedSqlTable table) {
    /** Gives the steps that its readers must wait for. */
    List<Step.Id> plan(List<Step.Id> after) {
        String query = "select * from " + Sql.bracketed(inputs.render(table.sql())) + " q";
        DerivedQuery kept = new DerivedQuery(planning, table, query, definition());
        return table.card().materialize() == Materialize.VIEW ? kept.asView(after) : kept.asTable(after);
    }

    /** Rows are inserted by position, so it must be made again whenever a {@code select *} could mean other columns. */
    private DefinitionFingerprint definition() {
        List<Table> read = withThoseNamed(TableLists.withUpstream(List.of(table)));
        DefinitionFingerprint definition = new DefinitionFingerprint().shapesOf(read);
        table.sql().refs().forEach(ref -> definition.and(inputs.storedName(ref)));
        // Another tool's table has columns that the model doesn't name.
        TableLists.ofType(VaultTable.class, read).stream()
                .filter(each -> each.conventions().external())
                .flatMap(each -> planning.request().inspection().of(each.home()).table(each.name()).stream())
                .flatMap(stored -> stored.columns().stream())
                .forEach(column -> definition.and(column.name(), column.type()));
        return definition;
    }

    /** Adds the tables that the queries among these name without {@code ref()}. */
    private List<Table> withThoseNamed(List<Table> referred) {
        List<ResolvedSqlTable> queries = TableLists.ofType(ResolvedSqlTable.class, referred);
        Stream<Table> named = planning.model().withUpstream().stream()
                .<Table>flatMap(model -> model.tables().stream())
                .filter(other -> other.relations().stream()
                        .anyMatch(name -> queries.stream()
                                .anyMatch(query -> SqlText.names(query.sql().text(), name))));
        return TableLists.distinct(Stream.concat(referred.stream(), named));
    }
}
