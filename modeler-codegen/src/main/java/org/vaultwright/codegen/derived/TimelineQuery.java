package org.vaultwright.codegen.derived;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.OpenEnd;
import org.vaultwright.core.resolved.IdentityMapTable;
import org.vaultwright.core.resolved.Timeline;
import org.vaultwright.core.resolved.Timeline.Input;
import org.vaultwright.core.resolved.Timeline.Target;
import org.vaultwright.core.resolved.VaultConventions;

/**
 * The one pattern that turns a {@link Timeline} into versions. Each input's latest row is carried
 * forward by window functions, so that the work grows with the rows and never with their square.
 */
public final class TimelineQuery {
    private static final Moment LAST_MOMENT =
            new Moment(LocalDate.of(9999, 12, 31).atTime(LocalTime.MAX));

    private final Dialect dialect;
    private final TableLocator locator;
    private final Timeline timeline;
    private final OpenEnd openEnd;
    private final KeyFilter keys;
    private final TimelineColumns columns;

    /** With an identity map, {@code keys} must pass all the raw keys of a durable key or none. */
    public TimelineQuery(Dialect dialect, TableLocator locator, Timeline timeline, OpenEnd openEnd, KeyFilter keys) {
        this.dialect = dialect;
        this.locator = locator;
        this.timeline = timeline;
        this.openEnd = openEnd;
        this.keys = keys;
        this.columns = new TimelineColumns(dialect, timeline);
    }

    public TimelineColumns columns() {
        return columns;
    }

    public InputRows inputRows() {
        return new InputRows(columns, locator, keys);
    }

    /**
     * The steps, of which the last is {@code versions}: {@code vw_key}, the targets under their own
     * names, {@code vw_from}, {@code vw_to} and {@code vw_source}.
     */
    public With steps() {
        return build(false);
    }

    /**
     * The same steps, in which {@code changes} also tells at each moment {@code vw_at} which row of
     * each input is in force, and each target's {@link #winner}.
     */
    public With tracedSteps() {
        return build(true);
    }

    /** The column that holds the place of a target's winner among its candidates, from 1. */
    public String winner(Target target) {
        return dialect.name(ModelPlanning.ownName("won", target.name()));
    }

    /** The steps that end in {@code statuses}: {@code vw_raw, vw_input, vw_at, vw_deleted}. An input must be deletable. */
    public With statusSteps() {
        With with = new With();
        deletions().addStatusesTo(with);
        return with;
    }

    private DeletionEvents deletions() {
        return new DeletionEvents(columns, locator, keys, endOfTime());
    }

    private With build(boolean traced) {
        With with = new With();
        InputRows inputRows = inputRows();
        String rows = inputRows.addTo(with);
        if (inputRows.hasCalendar()) {
            rows = with.step(
                    "in_window",
                    "an input keeps only the rows inside its system's windows",
                    "select * from " + rows + "\nwhere " + inputRows.isInWindow());
        }
        carry(with, withEdges(with, events(with, rows)), traced);
        weigh(with, traced);
        cutIntoVersions(with);
        return with;
    }

    private String events(With with, String rows) {
        String undeleted = columns.deletable().isEmpty() ? null : deletions().addTo(with, rows);
        IdentityMapTable map = timeline.identityMap();
        List<String> events = new ArrayList<>();
        if (map != null) {
            events.addAll(new DurableKeyEvents(columns, map, locator, endOfTime()).addTo(with, rows, undeleted));
        } else {
            if (!columns.lasting().isEmpty()) {
                String lasting = undeleted == null ? rows : rows + " where " + columns.isFrom(columns.lasting());
                events.add(rawEvents("vw_effective as vw_at", lasting));
            }
            if (undeleted != null) {
                events.add(rawEvents("vw_at", undeleted));
            }
        }
        return with.step("events", "the moments at which an input has a new row for a key", Sql.unionAll(events));
    }

    private String rawEvents(String moment, String from) {
        return Sql.of("""
                select vw_raw as vw_key, {moment}, vw_input,
                  {row}
                from {from}
                """)
                .with("moment", moment)
                .with("row", Sql.list(columns.row()))
                .with("from", from)
                .toString();
    }

    /** Only a target with several candidates can change when a window opens or closes. */
    private String withEdges(With with, String events) {
        List<String> edges = timeline.targets().stream()
                .filter(target -> isMerged() && target.isShared())
                .flatMap(target -> target.candidates().stream())
                .flatMap(candidate -> candidate.input().windows().stream())
                .flatMap(window -> Stream.concat(Stream.ofNullable(window.from()), Stream.ofNullable(window.to())))
                .distinct()
                .sorted()
                .map(edge -> "select " + dialect.timestamp(edge) + " as vw_edge")
                .toList();
        if (edges.isEmpty()) {
            return events;
        }
        with.step("edges", "when a window opens or closes", Sql.unionAll(edges));
        String noRawKey = dialect.nullOf(DataType.INTEGER) + ", " + dialect.nullOf(DataType.TEXT) + ",";
        return with.step(
                "moments",
                "an edge is a moment for every key that began before it",
                Sql.of("""
                select * from {events}
                union all
                select vw_key, vw_edge, 0, {noRawKey}
                  {noRow}
                from (select vw_key, min(vw_at) as vw_first from {events} group by vw_key) began
                join edges on vw_edge > vw_first
                """)
                        .with("events", events)
                        .with("noRawKey", timeline.identityMap() == null ? "" : noRawKey)
                        .with("noRow", Sql.list(columns.noRow())));
    }

    private void carry(With with, String events, boolean traced) {
        List<LatestRows.Carried> carried = new ArrayList<>();
        List<String> more = new ArrayList<>();
        for (Input input : timeline.inputs()) {
            carried.add(new LatestRows.Carried(input, "vw_effective", columns.since(input)));
            if (traced && timeline.identityMap() != null) {
                carried.add(new LatestRows.Carried(input, "vw_raw", columns.rawKey(input)));
            } else if (traced) {
                more.add("vw_key as " + columns.rawKey(input));
            }
            if (input.system() != null) {
                more.add(inputRows().isOpen(input, "vw_at") + " as " + columns.isOpen(input));
            }
        }
        for (Target target : timeline.targets()) {
            target.candidates()
                    .forEach(candidate -> carried.add(new LatestRows.Carried(
                            candidate.input(), columns.slot(target, candidate), columns.offer(target, candidate))));
        }
        new LatestRows(columns, order()).addTo(with, events, carried, more);
    }

    private void weigh(With with, boolean traced) {
        List<String> values = new ArrayList<>();
        for (Target target : timeline.targets()) {
            Survivorship survivorship = new Survivorship(columns, target);
            values.add(survivorship.value() + " as " + dialect.name(target.name()));
            if (traced) {
                values.add(survivorship.winner() + " as " + winner(target));
            }
        }
        if (traced) {
            timeline.inputs().forEach(input -> values.add(columns.since(input) + ", " + columns.rawKey(input)));
        }
        values.add(recordSource() + " as vw_source");
        with.step(
                "weighed",
                "the values after a moment's last event",
                Sql.of("""
                select vw_key, vw_at, ({hasRow}) as vw_has_row,
                  {values}
                from carried
                where vw_next is distinct from vw_at and vw_at < {end}
                """)
                        .with(
                                "hasRow",
                                timeline.inputs().stream()
                                        .map(input -> columns.since(input) + " is not null")
                                        .collect(joining(" or ")))
                        .with("values", lines(values.stream()))
                        .with("end", endOfTime()));
    }

    private String recordSource() {
        String indicators = timeline.inputs().stream()
                .map(input -> "case when " + columns.since(input) + " = vw_at then "
                        + dialect.text("," + input.indicator()) + " else '' end")
                .collect(joining("\n  || "));
        return "coalesce(nullif(substr(\n  " + indicators + ", 2), ''), " + dialect.text(VaultConventions.SYSTEM) + ")";
    }

    private void cutIntoVersions(With with) {
        List<String> targets = timeline.targets().stream()
                .map(target -> dialect.name(target.name()))
                .toList();
        List<String> differences = Stream.concat(Stream.of("vw_has_row"), targets.stream())
                .map(name ->
                        "(" + name + " is distinct from lag(" + name + ") over (partition by vw_key order by vw_at))")
                .toList();
        with.step(
                "changes",
                "a version starts when a value changes, and at no other moment",
                Sql.of("""
                select w.*,
                  {differences} as vw_changed
                from weighed w
                """).with("differences", Sql.or(differences)));
        with.step(
                "bounded",
                "a span without any row ends a version too, so it is dropped only afterwards",
                Sql.of("""
                select c.*, coalesce(lead(vw_at) over (partition by vw_key order by vw_at), {openEnd}) as vw_to
                from changes c where vw_changed
                """).with("openEnd", dialect.timestamp(openEnd)));
        with.step(
                "versions",
                "one row for each key and version",
                Sql.of("""
                select {columns}, vw_at as vw_from, vw_to, vw_source
                from bounded where vw_has_row
                """).with("columns", Sql.list(Stream.concat(Stream.of("vw_key"), targets.stream()))));
    }

    private boolean isMerged() {
        return timeline.inputs().size() > 1;
    }

    private String order() {
        return "vw_at, vw_input, " + (timeline.identityMap() == null ? "vw_loaded" : "vw_turn");
    }

    /** Nothing takes effect from here on: such a version would end before it began. */
    private String endOfTime() {
        return dialect.timestamp(requireNonNullElse(openEnd.moment(), LAST_MOMENT));
    }

    private static String lines(Stream<String> columns) {
        return columns.collect(joining(",\n"));
    }
}
