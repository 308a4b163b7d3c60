package org.vaultwright.codegen.derived;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;
import org.vaultwright.core.model.IdentityMap;
import org.vaultwright.core.resolved.IdentityMapTable;

/** The steps of a timeline that bring the rows of raw keys together under their durable keys. */
record DurableKeyEvents(TimelineColumns columns, IdentityMapTable map, TableLocator locator, String endOfTime) {
    /**
     * Adds the steps, and gives the queries of the events that they yield. Of an input's events at one
     * moment, the one with the highest {@code vw_turn} counts.
     *
     * @param undeleted the step that holds the inputs which can be deleted, if there are any
     */
    List<String> addTo(With with, String rows, @Nullable String undeleted) {
        String statements = statements(with, rows, undeleted);
        boolean self = map.card().unmapped() == IdentityMap.Unmapped.SELF;
        String placed = self ? placeOrKeep(with, statements) : placeOrLeaveOut(with, statements);
        with.step(
                "ranked",
                "the latest row has the highest turn; ties: later loaded, the key's own, lowest hash",
                Sql.of("""
                select p.*,
                  row_number() over (
                    partition by vw_key, vw_input
                    order by coalesce(vw_effective, vw_at), vw_loaded,
                      case when vw_raw = vw_key then 1 else 0 end, {raw} desc, vw_at) as vw_turn
                from {placed} p
                """).with("raw", columns.dialect().byCodePoint("vw_raw")).with("placed", placed));

        List<String> events = new ArrayList<>();
        if (!columns.lasting().isEmpty()) {
            events.add(lastingEvents(with, self));
        }
        if (undeleted != null) {
            events.add(new MergedKeyResolution(columns).addTo(with, "ranked"));
        }
        return events;
    }

    private String statements(With with, String rows, @Nullable String undeleted) {
        List<String> parts = new ArrayList<>();
        String row = Sql.list(columns.row());
        if (!columns.lasting().isEmpty()) {
            parts.add(Sql.of("""
                    select vw_raw, vw_input, vw_effective as vw_at, {end} as vw_until,
                      {row}
                    from {rows}{lasting}
                    """)
                    .with("end", endOfTime)
                    .with("row", row)
                    .with("rows", rows)
                    .with("lasting", onlyLasting(" where "))
                    .toString());
        }
        if (undeleted != null) {
            parts.add("select * from " + undeleted + " where vw_effective is not null");
        }
        return with.step("statements", "when each row of a raw key may be in force", Sql.unionAll(parts));
    }

    private String placeOrLeaveOut(With with, String statements) {
        return with.step(
                "placed",
                "rows under their durable keys; those that the map doesn't cover are left out",
                Sql.of("""
                select m.hk_durable as vw_key, s.*
                from {statements} s
                join {map} m on m.hk_raw = s.vw_raw and s.vw_effective >= m.valid_from
                """).with("statements", statements).with("map", locator.table(map)));
    }

    private String placeOrKeep(With with, String statements) {
        with.step(
                "mapped",
                "vw_joins: when a row that began under its raw key moves to the durable key",
                Sql.of("""
                select s.*, coalesce(m.hk_durable, s.vw_raw) as vw_durable,
                  case when m.hk_durable <> s.vw_raw and s.vw_at < m.valid_from then m.valid_from end as vw_joins
                from {statements} s
                left join {map} m on m.hk_raw = s.vw_raw
                """).with("statements", statements).with("map", locator.table(map)));
        String endings = columns.lasting().isEmpty()
                ? ""
                : Sql.of("""
                union all
                select distinct vw_raw, vw_raw, vw_input, vw_joins, {end},
                  {noRow}
                from mapped where vw_joins is not null{lasting}
                """)
                        .with("end", endOfTime)
                        .with("noRow", Sql.list(columns.noRow()))
                        .with("lasting", onlyLasting(" and "))
                        .toString();
        return with.step(
                "placed",
                "rows under their durable keys, and under their raw keys until those are merged",
                Sql.of("""
                select vw_durable as vw_key, vw_raw, vw_input, coalesce(vw_joins, vw_at) as vw_at, vw_until,
                  {row}
                from mapped where vw_joins is null or vw_joins < vw_until
                union all
                select vw_raw, vw_raw, vw_input, vw_at, least(vw_until, vw_joins),
                  {row}
                from mapped where vw_joins is not null
                {endings}
                """).with("row", Sql.list(columns.row())).with("endings", endings));
    }

    private String lastingEvents(With with, boolean rowsMayJoinLate) {
        String from = "ranked" + onlyLasting(" where ");
        if (rowsMayJoinLate) {
            with.step(
                    "contested",
                    "a row that joins late counts only if no later row is there before it",
                    Sql.of("""
                    select r.*,
                      max(vw_turn) over (
                        partition by vw_key, vw_input order by vw_at, vw_turn rows unbounded preceding) as vw_best
                    from ranked r{lasting}
                    """).with("lasting", onlyLasting(" where ")));
            from = "contested where vw_turn = vw_best";
        }
        return Sql.of("""
                select vw_key, vw_at, vw_input, vw_turn, vw_raw,
                  {row}
                from {from}
                """)
                .with("row", Sql.list(columns.row()))
                .with("from", from)
                .toString();
    }

    private String onlyLasting(String joiner) {
        return columns.deletable().isEmpty() ? "" : joiner + columns.isFrom(columns.lasting());
    }
}
