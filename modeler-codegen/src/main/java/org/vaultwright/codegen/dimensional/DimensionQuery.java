package org.vaultwright.codegen.dimensional;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.vaultwright.codegen.derived.Calculations;
import org.vaultwright.codegen.derived.Locator;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.Planning;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;
import org.vaultwright.core.model.OpenEnd;
import org.vaultwright.core.resolve.Column;
import org.vaultwright.core.resolve.Conventions;
import org.vaultwright.core.resolve.DimensionTable;
import org.vaultwright.core.resolve.Span;

/** All the rows of a dimension: its members with their keys and calculations, and the unknown member. */
record DimensionQuery(Planning planning, Locator locator, DimensionTable dimension) {
    Members members() {
        return new Members(planning.dialect(), locator, dimension);
    }

    String sql() {
        Dialect dialect = planning.dialect();
        With with = members().steps();
        String rows = Calculations.addTo(
                with, dialect, with.step("keyed", "each row under its key", keyed()), dimension.calculations());
        List<Column> columns = dimension.columns();
        List<String> parts = new ArrayList<>(List.of("select " + dialect.names(columns) + "\nfrom " + rows));
        if (dimension.card().unknownMember()) {
            parts.add(Sql.comment("the unknown member") + "\nselect "
                    + Sql.list(columns.stream().map(this::unknown)));
        }
        return with.select(Sql.unionAll(parts));
    }

    private Sql keyed() {
        Dialect dialect = planning.dialect();
        boolean numbered = dimension.hasSequenceKeys();
        String history = """
                row_number() over (partition by m.vw_key order by m.vw_from) as version,
                m.vw_from as valid_from, m.vw_to as valid_to, m.vw_to = %s as is_current,""".formatted(dialect.timestamp(OpenEnd.DEFAULT));
        return Sql.of("""
                select {key} as {name},
                  {history}
                  m.*
                from members m
                {numbers}
                """)
                .with(
                        "key",
                        numbered
                                ? "k.sequence_key"
                                : new DimensionKeys(planning, dimension).hashOf("m.vw_key", "m.vw_from"))
                .with("name", dialect.name(dimension.key().name()))
                .with("history", dimension.keepsHistory() ? history : "")
                .with(
                        "numbers",
                        numbered
                                ? "join " + new SequenceKeys(planning, dimension).table()
                                        + " k on k.hash_key = m.vw_key and k.valid_from = m.vw_from"
                                : "");
    }

    /** It is always current, so that a join which asks for current rows loses no fact. */
    private String unknown(Column column) {
        Dialect dialect = planning.dialect();
        if (column.equals(dimension.key())) {
            return new DimensionKeys(planning, dimension).unknown();
        }
        Map<Column, String> history = Map.of(
                DimensionTable.VERSION,
                "1",
                Span.DEFAULT.from(),
                dialect.timestamp(Conventions.GHOST_DATE),
                Span.DEFAULT.to(),
                dialect.timestamp(OpenEnd.DEFAULT),
                DimensionTable.IS_CURRENT,
                "true");
        return dimension.keepsHistory() && history.containsKey(column)
                ? requireNonNull(history.get(column))
                : dialect.nullOf(column.type());
    }
}
