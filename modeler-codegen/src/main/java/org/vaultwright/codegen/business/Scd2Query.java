package org.vaultwright.codegen.business;

import java.util.ArrayList;
import java.util.List;
import org.vaultwright.codegen.derived.CalculationSteps;
import org.vaultwright.codegen.derived.InputRows;
import org.vaultwright.codegen.derived.KeyFilter;
import org.vaultwright.codegen.derived.TableLocator;
import org.vaultwright.codegen.derived.TimelineQuery;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.Scd2Table;

/** The rows of an SCD2 table: its timeline's versions, with business keys and calculations. */
record Scd2Query(Dialect dialect, TableLocator locator, Scd2Table table, KeyFilter keys) {
    TimelineQuery timeline() {
        return new TimelineQuery(
                dialect, locator, table.timeline(), table.span().openEnd(), keys);
    }

    String sql() {
        With with = timeline().steps();
        String hashKey = name(table.hashKey());
        List<String> columns = new ArrayList<>(List.of("v.vw_key as " + hashKey));
        table.businessKeys()
                .forEach(key -> columns.add(
                        InputRows.typed(dialect, table.timeline().parent(), "h", key) + " as " + name(key)));
        table.timeline().targets().forEach(target -> columns.add("v." + name(target.column())));
        columns.add("v.vw_from as " + name(table.span().from()));
        columns.add("v.vw_to as " + name(table.span().to()));
        columns.add("v.vw_source as " + name(table.recordSource()));
        with.step(
                "finished",
                "the versions under the table's own names",
                Sql.of("""
                select {columns}
                from versions v
                {hub}
                """)
                        .with("columns", Sql.list(columns))
                        .with("hub", table.businessKeys().isEmpty() ? "" : joinHub(hashKey)));
        String rows = CalculationSteps.addTo(with, dialect, "finished", table.calculations());
        return with.select("select " + dialect.names(table.columns()) + "\nfrom " + rows);
    }

    private String joinHub(String hashKey) {
        return "left join " + locator.table(table.timeline().parent()) + " h on h." + hashKey + " = v.vw_key";
    }

    private String name(Column column) {
        return dialect.name(column.name());
    }
}
