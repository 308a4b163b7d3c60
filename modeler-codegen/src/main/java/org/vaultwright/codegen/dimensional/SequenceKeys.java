package org.vaultwright.codegen.dimensional;

import java.util.List;
import java.util.stream.Stream;
import org.vaultwright.codegen.derived.SideTable;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.DimensionTable;
import org.vaultwright.core.resolved.ValidityColumns;

/** The table that gives each row of a dimension its number, once and for good. */
record SequenceKeys(ModelPlanning planning, DimensionTable dimension) {
    private static final Name HASH_KEY = Name.of("hash_key");

    /** A type 1 dimension's rows are valid from the ghost date, so a change of type reuses no number. */
    private static final List<Column> COLUMNS = List.of(
            Column.of(HASH_KEY, DataType.TEXT, Column.Role.HASH_KEY),
            ValidityColumns.DEFAULT.from(),
            Column.of(Name.of("sequence_key"), DataType.INTEGER, Column.Role.KEY));

    String table() {
        return planning.table(dimension.home(), nameFor(dimension.name()));
    }

    /** Adds the steps that create it and number the new rows, and gives the last. */
    Step.Id plan(With members) {
        SideTable.define(planning, dimension, SequenceKeys::nameFor, COLUMNS, HASH_KEY);
        Dialect dialect = planning.dialect();
        Stream<String> businessKeys = dimension.businessKeys().stream()
                .map(key -> key.type().equals(DataType.TEXT)
                        ? dialect.byCodePoint("coalesce(m." + dialect.name(key.name()) + ", '')")
                        : "m." + dialect.name(key.name()) + " nulls first");
        Sql numbered = Sql.of("""
                select m.vw_key, m.vw_from,
                  (select coalesce(max(sequence_key), 0) from {keys})
                    + row_number() over (order by m.vw_since, {businessKeys}, m.vw_key)
                from members m
                where not exists (select 1 from {keys} k where k.hash_key = m.vw_key and k.valid_from = m.vw_from)
                """).with("keys", table()).with("businessKeys", Sql.list(businessKeys));
        String insert = "insert into " + table() + " (hash_key, valid_from, sequence_key)\n" + members.select(numbered);
        List<Statement> statements = Stream.concat(
                        Stream.of(insert), dialect.analyze(table(), List.of(HASH_KEY)).stream())
                .map(Statement::of)
                .toList();
        return planning.add(
                Phase.LOAD,
                "Number the new rows of " + dimension.name(),
                dimension,
                new StepAction.Execute(statements),
                List.of());
    }

    private static Name nameFor(Name dimension) {
        return ModelPlanning.ownName("keys", dimension);
    }
}
