package org.vaultwright.codegen.dimensional;

import java.util.ArrayList;
import java.util.List;
import org.vaultwright.codegen.derived.TableLocator;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;
import org.vaultwright.codegen.vault.GhostKeys;
import org.vaultwright.core.resolved.FactTable;

/** All the rows of a fact: one for each key of its grain that isn't deleted, whatever its joins find. */
record FactQuery(ModelPlanning planning, TableLocator locator, FactTable fact) {
    String sql() {
        Dialect dialect = planning.dialect();
        With with = new With();
        RowJoins joins = new RowJoins(with, dialect, locator, fact.grain(), fact.measures());
        String hashKey = "p." + dialect.name(fact.hashKey().name());
        List<String> columns = new ArrayList<>(List.of(hashKey));
        fact.measures().forEach(measure -> columns.add(joins.select(measure)));
        List<String> conditions =
                new ArrayList<>(List.of(GhostKeys.isReal(fact.grain().conventions(), hashKey)));
        if (fact.card().keepDeleted()) {
            columns.add(joins.isDeleted(fact.deletions()) + " as is_deleted");
        } else if (!fact.deletions().isEmpty()) {
            conditions.add("not " + joins.isDeleted(fact.deletions()));
        }
        for (int index = 0; index < fact.pointers().size(); index++) {
            columns.add(new DimensionLookup(
                            planning, locator, with, joins, fact.pointers().get(index), index + 1)
                    .select());
        }
        String rows = with.step(
                "keyed",
                "a row for each key of " + fact.grain().name()
                        + "; what a dimension doesn't hold is its unknown member",
                Sql.of("""
                select {columns}
                from {grain} p
                {joins}
                where {conditions}
                """)
                        .with("columns", Sql.list(columns))
                        .with("grain", locator.table(fact.grain()))
                        .with("joins", joins.sql())
                        .with("conditions", Sql.and(conditions)));
        return with.select(CalculatedRows.select(with, dialect, rows, fact, fact.where()));
    }
}
