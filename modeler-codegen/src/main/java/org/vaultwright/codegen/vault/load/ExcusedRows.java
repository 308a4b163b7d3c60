package org.vaultwright.codegen.vault.load;

import static org.vaultwright.codegen.vault.load.SqlFragments.packed;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.RecordTable;
import org.vaultwright.codegen.plan.RunLog;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.plan.Statement;

/**
 * An edit of a source applies from then on, so nothing that was loaded before is late because of it. The first run
 * after an edit notes the old rows that now contradict their history, and no later run that reads them again objects.
 */
record ExcusedRows(HistoryRules rules) {
    /** Stands for a whole delivery in the place of a key. */
    static final String WHOLE_DELIVERY = "''";

    /** The condition that the row with this alias and key may contradict the past. */
    String isExcused(String row, String key) {
        TableLoad load = rules.load();
        return Sql.of("""
                ({old}
                  or exists (select 1 from {excused} x where x.table_name = {table} and x.row_key = {key} and x.row_place = {place}))
                """)
                .with("old", Sql.or(loadedBefore(row)))
                .with("excused", RecordTable.EXCUSED.in(load.planning()))
                .with("table", load.dialect().text(load.definition().firstName()))
                .with("key", key)
                .with("place", place(row, key))
                .toString();
    }

    /** Notes those of a query's rows that this run excuses. It has {@code vw_key} and the rows' dates and order values. */
    void note(String query, String key) {
        TableLoad load = rules.load();
        if (load.isEdited()) {
            load.add(Statement.of(load.sql()
                    .of("""
                    -- Old rows that read differently since the source was edited
                    insert into {excused} (run_id, table_name, row_key, row_place)
                    select distinct {run}, {name}, {row_key}, {place}
                    from ({query}) r
                    where {old}
                    """)
                    .with("excused", RecordTable.EXCUSED.in(load.planning()))
                    .with("name", load.dialect().text(load.definition().firstName()))
                    .with("row_key", key)
                    .with("place", place("r", key))
                    .with("query", query)
                    .with("old", Sql.or(loadedBefore("r")))
                    .toString()));
        }
    }

    /** The condition that a row comes from a delivery that the table has loaded: a file that is dated by its name, or one in the archive. */
    Optional<String> isFromLoadedFile(String row) {
        TableLoad load = rules.load();
        Dialect dialect = load.dialect();
        boolean hasArchived = !load.source().archivedDates().isEmpty();
        if (load.isRestated() || (rules.source().card().loadDate().fileName().isEmpty() && !hasArchived)) {
            return Optional.empty();
        }
        if (load.planning().run().isScripted()) {
            return Optional.of(
                    "%s.vw_load_ts in (select first_load_ts from %s where model = %s and source = %s and checksum <> '')"
                            .formatted(
                                    row,
                                    RecordTable.DELIVERIES.in(load.planning()),
                                    RunLog.model(dialect, load.planning().model()),
                                    dialect.text(rules.source().name().folded())));
        }
        return Optional.of(load.loadedDates())
                .filter(dates -> !dates.isEmpty())
                .map(dates -> row + ".vw_load_ts in ("
                        + packed(dates.stream().map(dialect::timestamp).toList()) + ")");
    }

    private List<String> loadedBefore(String row) {
        TableLoad load = rules.load();
        List<String> conditions = new ArrayList<>(isFromLoadedFile(row).stream().toList());
        boolean knowsFiles = !rules.source().card().loadDate().fileName().isEmpty() && load.hasRecordedDeliveries();
        if (load.isEdited() && !knowsFiles) {
            conditions.add(
                    rules.isDated()
                            ? "coalesce(" + row + ".vw_load_ts <= " + new ReadProgress(rules).newestLoadDate()
                                    + ", false)"
                            : "true");
        }
        return conditions;
    }

    private String place(String row, String key) {
        DataType order = rules.order();
        Dialect dialect = rules.load().dialect();
        return order == null || key.equals(WHOLE_DELIVERY)
                ? dialect.asText(row + ".vw_load_ts", DataType.TIMESTAMP)
                : dialect.asText(row + ".vw_order", order);
    }
}
