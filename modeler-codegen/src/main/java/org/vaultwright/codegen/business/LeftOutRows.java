package org.vaultwright.codegen.business;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.vaultwright.codegen.derived.InputRows;
import org.vaultwright.codegen.derived.InputTables;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;
import org.vaultwright.core.model.IdentityMap;
import org.vaultwright.core.model.SourceCalendar;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.resolved.HubOrLink;
import org.vaultwright.core.resolved.IdentityMapTable;
import org.vaultwright.core.resolved.Scd2Table;

/** The rows that a calendar or an identity map keeps out of an SCD2 table, among the keys that a run works on. */
record LeftOutRows(ModelPlanning planning, InputTables inputs, Scd2Query query) {
    /** Adds the steps that tell of them. */
    void report(Step.Id after) {
        Scd2Table table = query.table();
        InputRows rows = query.timeline().inputRows();
        SourceCalendar calendar = table.calendar();
        if (calendar != null && rows.hasCalendar()) {
            With with = new With();
            String outside = with.step(
                    "outside",
                    "rows that take effect in none of their system's windows",
                    "select * from " + rows.addTo(with) + "\nwhere not " + rows.isInWindow());
            notice(
                    "calendar",
                    with.select(listing(outside)),
                    "The calendar " + calendar.name() + " left rows out of " + table.name(),
                    "They take effect outside their system's windows. If they should count, move the windows.",
                    after);
        }
        IdentityMapTable map = table.timeline().identityMap();
        if (map != null && map.card().unmapped() != IdentityMap.Unmapped.SELF) {
            With with = new With();
            String unmapped = addUnmapped(with);
            notice(
                    "identity map",
                    with.select(listing(unmapped)),
                    "The identity map " + map.name() + " left unmapped rows out of " + table.name(),
                    table.quarantine()
                            .map(name -> "They are listed in " + name + " until the map covers them.")
                            .orElse("To keep such rows, set the map's policy to self or quarantine."),
                    after);
        }
    }

    /** Adds steps that end in the rows, inside their windows, which the identity map doesn't cover. */
    String addUnmapped(With with) {
        InputRows rows = query.timeline().inputRows();
        return with.step(
                "unmapped",
                "rows whose key isn't in the map when they take effect",
                Sql.of("""
                select r.* from {rows} r
                left join {map} m on m.hk_raw = r.vw_raw
                where (m.hk_raw is null or r.vw_effective < m.valid_from)
                  {inWindow}
                """)
                        .with("rows", rows.addTo(with))
                        .with(
                                "map",
                                inputs.table(
                                        requireNonNull(query.table().timeline().identityMap())))
                        .with("inWindow", rows.hasCalendar() ? "and " + rows.isInWindow() : ""));
    }

    private String listing(String rows) {
        HubOrLink parent = query.table().timeline().parent();
        Dialect dialect = planning.dialect();
        return Sql.of("""
                select {key} as key_value, {input} as input_name, vw_effective as effective_ts
                from {rows} r
                left join {parent} p on p.{hashKey} = r.vw_raw
                """)
                .with("key", KeyLabels.of(dialect, parent, "p", "r.vw_raw"))
                .with("input", query.timeline().inputRows().inputName())
                .with("rows", rows)
                .with("parent", inputs.table(parent))
                .with("hashKey", dialect.name(parent.hashKey().name()))
                .toString();
    }

    private void notice(String cause, String sql, String message, String advice, Step.Id after) {
        planning.add(
                Phase.LOAD,
                "Count the rows that the " + cause + " leaves out of "
                        + query.table().name(),
                query.table(),
                new StepAction.Notice(sql, message, advice),
                List.of(after));
    }
}
