package org.vaultwright.codegen.vault.load;

import java.util.ArrayList;
import java.util.List;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;
import org.vaultwright.codegen.vault.staging.StagedTable;

/**
 * Most keys of a delivery are new with one row, or unchanged. Only the others, the busy ones, are sorted and compared
 * row by row.
 *
 * @param busy a query for them
 * @param isPlain whether the staged row {@code s} is the only one of a new key
 */
record KeysToCompare(String busy, String isPlain) {

    /** Before its first load a satellite has nothing to compare with, unless another tool has filled it. */
    static KeysToCompare ofFirstLoad(TableLoad load, SatelliteRows rows) {
        StagedTable repeated = load.source().repeated(rows.feed());
        load.waitFor(repeated);
        String busy = load.stage(
                        "busy",
                        title(rows),
                        load.sql().of("""
                select vw_key from {repeated}
                union
                select {key} from {table} where {key} <> {ghost}
                """).with("repeated", repeated.table()).toString())
                .table();
        return new KeysToCompare("select vw_key from " + busy, load.dialect().lacks(busy, "vw_key", "s." + rows.key()));
    }

    /** {@code steps} has {@code delivered} and {@code stored}. */
    static KeysToCompare of(HistoryRules rules, SatelliteRows rows, With steps) {
        TableLoad load = rules.load();
        steps.step(
                "latest", "Each key's latest version", load.dialect().latestOfEach("stored", "vw_key", "vw_load_ts"));
        List<String> unlike = new ArrayList<>(List.of("l.vw_key is null"));
        if (rules.isDated()) {
            unlike.add("d.vw_load_ts < l.vw_load_ts");
        }
        rules.compared().forEach(value -> unlike.add(value.of("d.") + " is distinct from " + value.of("l.")));
        String keys = load.stage("busy", title(rows), steps.select(Sql.of("""
                -- New keys, and known ones with a row unlike their latest version
                select d.vw_key, count(l.vw_key) > 0 or count(*) > 1 as vw_is_busy
                from delivered d
                left join latest l on l.vw_key = d.vw_key
                where {unlike}
                group by d.vw_key
                """).with("unlike", Sql.or(unlike))))
                .table();
        return new KeysToCompare(
                "select vw_key from " + keys + " where vw_is_busy",
                "s." + rows.key() + " in (select vw_key from " + keys + " where not vw_is_busy)");
    }

    private static String title(SatelliteRows rows) {
        return "Find the keys of " + rows.satellite().name() + " that need comparing";
    }
}
