package org.vaultwright.codegen.vault.load;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.vault.define.Since;
import org.vaultwright.core.model.DataType;

/**
 * Holds each row in the past against the version in force at its place, as the step {@code late}. Versions and rows
 * are sorted into one sequence, since a join on ranges is quadratic.
 */
record LateRows(Rules rules) {

    void addTo(With steps) {
        boolean ordered = rules.isOrdered();
        Optional<Since> since = rules.orderedSince();
        String unwritten = rules.load()
                .dialect()
                .nullOf(rules.load().sql().hashKey().isPresent() ? DataType.INTEGER : DataType.TIMESTAMP);
        // A deletion that no row states has no order value, and no row can contradict it.
        String placeable = " and (vw_order is not null"
                + since.map(point -> " or " + rules.predates("vw_written", point))
                        .orElse("") + ")";
        Sql newVersions = Sql.of("""
                union all
                select {columns}, 0, {unwritten}{place} from dated where vw_is_new and vw_order is not null
                """)
                .with("columns", rules.columns(slot -> slot.name().equals("vw_load_ts") ? "vw_stored_ts" : slot.name()))
                .with("unwritten", unwritten)
                .with("place", ", vw_order");
        steps.step(
                "points",
                "Rows in the past, among the versions of their keys",
                Sql.of("""
                select {columns}, 0 as vw_is_row, vw_written{version_place}
                from stored where vw_key in (select vw_key from placed where vw_past){placeable}
                {new_versions}
                union all
                select {columns}, 1, {unwritten}{row_place} from placed where vw_past
                """)
                        .with("columns", rules.columns())
                        .with("version_place", With.when(ordered, ", vw_order as vw_place"))
                        .with("placeable", With.when(ordered, placeable))
                        .with("new_versions", With.when(ordered, newVersions))
                        .with("unwritten", unwritten)
                        .with(
                                "row_place",
                                With.when(
                                        ordered,
                                        since.isPresent() && rules.isDated()
                                                ? ", case when not vw_unordered then vw_order end"
                                                : ", vw_order")));
        steps.step(
                "spans",
                "Each version with the rows at which it was in force. Span 0 has none",
                Sql.of("""
                select p.*,
                  sum(1 - vw_is_row) over (partition by vw_key order by {sequence}
                    rows between unbounded preceding and current row) as vw_span
                from points p
                """)
                        .with(
                                "sequence",
                                ordered
                                        ? "vw_place nulls first, case when vw_place is null then vw_load_ts end, vw_is_row, vw_load_ts"
                                        : "vw_load_ts, vw_is_row"));
        List<Compared> values = new ArrayList<>(rules.compared());
        if (rules.deletions().tracked()) {
            values.add(0, Compared.GONE);
        }
        steps.step(
                "late",
                "Rows that contradict that version, in the attributes that it had",
                Sql.of("""
                select {columns}, nullif(vw_differing, '') as vw_column
                from (
                  select s.*,
                    {differing} as vw_differing
                  from spans s
                ) held_against
                where vw_is_row = 1 and (vw_span = 0 or vw_differing is not null)
                """)
                        .with("columns", rules.columns())
                        .with(
                                "differing",
                                values.isEmpty() ? "nullif('', '')" : Compared.firstOf(values, this::contradicts)));
    }

    private String contradicts(Compared value) {
        String differs = value.differs("", inForce("%s"));
        return value.since()
                .map(since -> differs + "\n    and " + had(value, since))
                .orElse(differs);
    }

    /**
     * A version from before the attribute was last added may have been followed by rows that were read without it. Only
     * the row that made the version is sure to agree with it, if the version has a value at all.
     */
    private String had(Compared value, Since since) {
        String later = "not coalesce(" + rules.predates(inForce("vw_written"), since) + ", false)";
        String place = rules.isOrdered() ? "vw_order" : "vw_load_ts";
        return value.isNamed()
                ? "(%s\n      or (%s is not null\n        and %s = %s))"
                        .formatted(later, inForce(value.column()), place, inForce(place))
                : later;
    }

    private static String inForce(String value) {
        return "first_value(" + value + ") over (partition by vw_key, vw_span order by vw_is_row)";
    }
}
