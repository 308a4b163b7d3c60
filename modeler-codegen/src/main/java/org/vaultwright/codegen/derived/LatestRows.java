package org.vaultwright.codegen.derived;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;
import org.vaultwright.core.resolved.Timeline.Input;

/**
 * The step of a timeline that gives each event the latest row of every input, its NULLs included. All its windows share
 * one order, so that the events are sorted once.
 *
 * @param order that of a key's events
 */
record LatestRows(TimelineColumns columns, String order) {

    /** A column of an input's latest row, and the name that it gets. */
    record Carried(Input input, String column, String name) {}

    private static final String ABOUT = "each input's latest row at every event, its NULLs included";

    /**
     * Adds steps that end in {@code carried}, with {@code vw_key}, {@code vw_at}, and the next event's time {@code vw_next}.
     *
     * @param more further items of its select list
     */
    void addTo(With with, String events, List<Carried> carried, List<String> more) {
        if (columns.timeline().inputs().size() == 1) {
            carry(with, events, carried, Carried::column, more);
        } else if (columns.dialect().lastKnown("").isPresent()) {
            carry(with, events, carried, this::byLastKnown, more);
        } else {
            carry(with, addDistances(with, events), carried, this::byDistance, more);
        }
    }

    private void carry(
            With with, String rows, List<Carried> carried, Function<Carried, String> value, List<String> more) {
        Stream<String> values = carried.stream().map(each -> value.apply(each) + " as " + each.name());
        with.step(
                "carried",
                ABOUT,
                Sql.of("""
                select vw_key, vw_at, lead(vw_at) over ({inOrder}) as vw_next,
                  {values}
                from {rows} e
                """)
                        .with("inOrder", inOrder())
                        .with("values", Stream.concat(values, more.stream()).collect(joining(",\n")))
                        .with("rows", rows));
    }

    /** The last known value is the latest row's, unless that row has none. */
    private String byLastKnown(Carried carried) {
        return "case when " + lastKnown(carried.input(), carried.column() + " is not null") + "\n  then "
                + lastKnown(carried.input(), carried.column()) + " end";
    }

    private String lastKnown(Input input, String value) {
        return columns.dialect().lastKnown(ofInput(input, value)).orElseThrow() + "\n    " + soFar();
    }

    private String addDistances(With with, String events) {
        with.step(
                "numbered",
                "each key's events, in their order",
                "select e.*, row_number() over (" + inOrder() + ") as vw_place\nfrom " + events + " e");
        Stream<String> distances = columns.timeline().inputs().stream()
                .map(input -> "cast(vw_place - max(%s) %s as integer) as %s"
                        .formatted(ofInput(input, "vw_place"), soFar(), distance(input)));
        return with.step(
                "measured",
                "how many events ago each input had its latest row",
                Sql.of("""
                select n.*,
                  {distances}
                from numbered n
                """).with("distances", distances.collect(joining(",\n"))));
    }

    private String byDistance(Carried carried) {
        return "lag(%s, %s) over (%s)".formatted(carried.column(), distance(carried.input()), inOrder());
    }

    private String distance(Input input) {
        return "vw_ago_" + columns.number(input);
    }

    private String ofInput(Input input, String value) {
        return "case when vw_input = " + columns.number(input) + " then " + value + " end";
    }

    private String soFar() {
        return "over (" + inOrder() + " rows between unbounded preceding and current row)";
    }

    private String inOrder() {
        return "partition by vw_key order by " + order;
    }
}
