package org.vaultwright.codegen.derived;

import java.util.List;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;
import org.vaultwright.core.model.value.DataType;

/** The steps of a timeline that hide a raw key's rows while its status satellite marks it deleted. */
record DeletionEvents(TimelineColumns columns, TableLocator locator, KeyFilter keys, String endOfTime) {

    /** Adds steps that end in the status changes of all inputs: {@code vw_raw, vw_input, vw_at, vw_deleted}. */
    String addStatusesTo(With with) {
        List<String> statuses = columns.deletable().stream()
                .map(input -> "select vw_raw, %d as vw_input, vw_at, vw_deleted\nfrom (\n%s) s"
                        .formatted(
                                columns.number(input),
                                new StatusTimes(columns, locator, keys, endOfTime, input).addTo(with)))
                .toList();
        return with.step(
                "statuses", "when a key is deleted from an input, and when it is back", Sql.unionAll(statuses));
    }
    /**
     * Adds steps that end in one row for each raw key, input and moment: its latest row, or NULLs
     * while it is deleted, from {@code vw_at} to {@code vw_until}.
     */
    String addTo(With with, String rows) {
        String statuses = addStatusesTo(with);
        List<String> row = columns.row();
        with.step(
                "marks",
                "rows that can be deleted, and the status changes beside them",
                Sql.of("""
                select vw_raw, vw_input, vw_effective as vw_at, {noMark} as vw_deleted,
                  {row}
                from {rows} where {deletable}
                union all
                        select vw_raw, vw_input, vw_at, vw_deleted,
                          {noRow}
                        from {statuses}
                """)
                        .with("noMark", columns.dialect().nullOf(DataType.BOOLEAN))
                        .with("row", Sql.list(row))
                        .with("rows", rows)
                        .with("deletable", columns.isFrom(columns.deletable()))
                        .with("noRow", Sql.list(columns.noRow()))
                        .with("statuses", statuses));
        with.step(
                "marks_counted",
                "running counts name the latest row and the latest status",
                Sql.of("""
                select m.*,
                  count(vw_effective) over ({inOrder} rows unbounded preceding) as vw_row_count,
                  count(vw_deleted) over ({inOrder} rows unbounded preceding) as vw_mark_count,
                  lead(vw_at) over ({inOrder}) as vw_next
                from marks m
                """).with("inOrder", "partition by vw_raw, vw_input order by vw_at, vw_loaded"));
        with.step(
                "marks_carried",
                "each of the two is the first of its group",
                Sql.of("""
                select vw_raw, vw_input, vw_at, vw_next,
                  {deleted} as vw_deleted,
                  {row}
                from marks_counted
                """)
                        .with("deleted", "coalesce(" + first("vw_deleted", "vw_mark_count") + ", false)")
                        .with("row", Sql.list(row.stream().map(name -> first(name, "vw_row_count") + " as " + name))));
        return with.step(
                "undeleted",
                "a raw key's row from each moment on: none while it is deleted",
                Sql.of("""
                select vw_raw, vw_input, vw_at, coalesce(vw_next, {end}) as vw_until,
                  {row}
                from marks_carried
                where vw_next is distinct from vw_at
                """)
                        .with("end", endOfTime)
                        .with(
                                "row",
                                Sql.list(row.stream()
                                        .map(name -> "case when not vw_deleted then " + name + " end as " + name))));
    }

    private static String first(String column, String count) {
        return "first_value(" + column + ") over (partition by vw_raw, vw_input, " + count
                + " order by vw_at, vw_loaded)";
    }
}
