package org.vaultwright.codegen.business;

import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import org.vaultwright.codegen.derived.InputRows;
import org.vaultwright.codegen.derived.KeyFilter;
import org.vaultwright.codegen.derived.TableLocator;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.RunValues;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;
import org.vaultwright.codegen.vault.GhostKeys;
import org.vaultwright.core.model.Pit;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.resolved.PitTable;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.VaultConventions;
import org.vaultwright.core.resolved.VaultTable;

/** The rows of a PIT table. A running maximum carries each pointer from the day it is seen to the snapshots after it. */
record PitQuery(Dialect dialect, TableLocator locator, PitTable table, RunValues run) {
    /**
     * @param lastTaken the date after which snapshots are wanted, or NULL for all
     * @param allowed the condition without which none is taken
     */
    String sql(String lastTaken, String allowed) {
        return between(dayAfter(lastTaken), lastDay(), allowed, KeyFilter.ALL);
    }

    /** A query for the dates of those snapshots. */
    String dueAfter(String lastTaken) {
        return snapshots(dayAfter(lastTaken), lastDay(), "true").select("select vw_day from snapshots");
    }

    private String dayAfter(String lastTaken) {
        return "coalesce(" + dialect.plusDays(lastTaken, "1") + ",\n" + start() + ")";
    }

    private With snapshots(String first, String last, String allowed) {
        With with = new With();
        with.step(
                "span",
                "the first and the last day that can have a snapshot",
                Sql.of("""
                select {first} as vw_first,
                  {last} as vw_last
                where {allowed}
                """).with("first", first).with("last", last).with("allowed", allowed));
        with.step(
                "snapshots",
                "the dates that are due",
                Sql.of("""
                select vw_day
                from (
                  select {day} as vw_day, vw_last
                  from span cross join ({numbers}) numbers) days
                where vw_day <= vw_last and {due}
                """)
                        .with("day", dialect.plusDays("vw_first", "n"))
                        .with(
                                "numbers",
                                dialect.numbersUpTo("(select coalesce(max(" + dialect.daysBetween("vw_first", "vw_last")
                                        + "), 0) from span)"))
                        .with(
                                "due",
                                isSnapshotDay()
                                        + (retention().thins()
                                                ? "\n  and " + retention().keeps("vw_day")
                                                : "")));
        return with;
    }

    /** The rows of some keys in the snapshots from one day to another. */
    String between(String first, String last, String allowed, KeyFilter keys) {
        With with = snapshots(first, last, allowed);
        with.step(
                "arrivals",
                "every row, and the first day whose cutoff sees it",
                Sql.unionAll(
                        inputs().stream().map(input -> arrivalsOf(input, keys)).toList()));
        with.step(
                "seen",
                "a key's latest rows of each day; all that came before the first snapshot count as one day",
                Sql.of("""
                select vw_key, greatest(vw_day, vw_first) as vw_day,
                  {latest}
                from arrivals
                join (select min(vw_day) as vw_first, max(vw_day) as vw_last from snapshots) due on vw_day <= vw_last
                where exists (select 1 from snapshots)
                group by vw_key, greatest(vw_day, vw_first)
                """).with("latest", Sql.list(pointers().map(name -> "max(" + name + ") as " + name))));
        with.step(
                "days",
                "a key is in every snapshot from its first day on",
                Sql.of("""
                select vw_key, vw_day, 0 as vw_is_snapshot, {pointers} from seen
                union all
                select vw_key, vw_day, 1, {nulls}
                from (select vw_key, min(vw_day) as vw_first from seen group by vw_key) began
                join snapshots on vw_day >= vw_first
                """)
                        .with("pointers", Sql.list(pointers()))
                        .with("nulls", Sql.list(pointers().map(name -> dialect.nullOf(DataType.TIMESTAMP)))));
        with.step(
                "carried",
                "the latest load dates up to each day",
                Sql.of("""
                select vw_key, vw_day, vw_is_snapshot,
                  {carried}
                from days
                """)
                        .with(
                                "carried",
                                Sql.list(pointers()
                                        .map(name -> "max(" + name
                                                + ") over (partition by vw_key order by vw_day, vw_is_snapshot rows unbounded preceding) as "
                                                + name))));
        return with.select(
                Sql.of("""
                select vw_key, vw_day,
                  {pointers}
                from carried where vw_is_snapshot = 1
                """).with("pointers", Sql.list(table.pointers().stream().flatMap(this::finished))));
    }

    PitRetention retention() {
        return new PitRetention(dialect, table.card(), lastDay());
    }

    private Stream<String> finished(PitTable.Pointer pointer) {
        String name = dialect.name(pointer.loadDate().name());
        String ghost = GhostKeys.beside(table.parent().conventions(), "vw_key");
        return Stream.concat(
                Stream.ofNullable(pointer.hashKey())
                        .map(key -> "case when " + name + " is null then " + ghost + " else vw_key end"),
                Stream.of("coalesce(" + name + ", " + dialect.timestamp(VaultConventions.GHOST_DATE) + ")"));
    }

    private Stream<String> pointers() {
        return table.pointers().stream()
                .map(pointer -> dialect.name(pointer.loadDate().name()));
    }

    List<VaultTable> inputs() {
        return Stream.concat(
                        Stream.<VaultTable>of(table.parent()),
                        table.pointers().stream().map(PitTable.Pointer::satellite))
                .toList();
    }

    /** The first day whose snapshot sees a row of an input. */
    String firstDay() {
        return table.card().anchor() == Pit.Anchor.END
                ? dialect.cast(loadDate(), DataType.DATE)
                : dialect.plusDays(dialect.cast(dialect.plusMicroseconds(loadDate(), "-1"), DataType.DATE), "1");
    }

    private String arrivalsOf(VaultTable from, KeyFilter keys) {
        Stream<String> pointers = table.pointers().stream()
                .map(pointer -> (pointer.satellite().name().equals(from.name())
                                ? loadDate()
                                : dialect.nullOf(DataType.TIMESTAMP))
                        + " as " + dialect.name(pointer.loadDate().name()));
        return Sql.of("""
                select {hashKey} as vw_key, {day} as vw_day,
                  {pointers}
                from {table} t where {real}
                """)
                .with("hashKey", dialect.name(table.hashKey().name()))
                .with("day", firstDay())
                .with("pointers", Sql.list(pointers))
                .with("table", locator.table(from))
                .with(
                        "real",
                        keys.realKey(
                                table.parent().conventions(),
                                dialect.name(table.hashKey().name())))
                .toString();
    }

    private String start() {
        LocalDate start = table.card().start();
        if (start != null) {
            return dialect.date(start);
        }
        List<String> earliest = table.pointers().stream()
                .map(pointer -> "select min(" + loadDate() + ") as vw_loaded from " + locator.table(pointer.satellite())
                        + " t where " + isReal())
                .toList();
        return Sql.of("""
                (select {day} from (
                  {earliest}) earliest)
                """)
                .with("day", dialect.cast("min(vw_loaded)", DataType.DATE))
                .with("earliest", Sql.unionAll(earliest))
                .toString();
    }

    /** The end of the run's own day has not come yet. */
    private String lastDay() {
        Pit card = table.card();
        int daysBack = Math.max(card.horizonDays(), card.anchor() == Pit.Anchor.END ? 1 : 0);
        String horizon = dialect.plusDays(dialect.cast(run.time(), DataType.DATE), String.valueOf(-daysBack));
        LocalDate end = card.end();
        return end == null ? horizon : "least(" + dialect.date(end) + ", " + horizon + ")";
    }

    /** A period's last day is the one before another's first. */
    private String isSnapshotDay() {
        String first = table.card().anchor() == Pit.Anchor.END ? dialect.plusDays("vw_day", "1") : "vw_day";
        return switch (table.card().cadence()) {
            case DAILY -> "true";
            case WEEKLY -> "mod(" + dialect.daysBetween(dialect.date(aMonday()), first) + ", 7) = 0";
            case MONTHLY -> starts("month", first);
            case QUARTERLY -> starts("quarter", first);
            case YEARLY -> starts("year", first);
        };
    }

    /** Counting from one depends on no session's first day of the week. */
    static LocalDate aMonday() {
        return LocalDate.of(2001, 1, 1);
    }

    private String starts(String period, String day) {
        String midnight = dialect.cast(day, DataType.TIMESTAMP);
        return "date_trunc('" + period + "', " + midnight + ") = " + midnight;
    }

    private String loadDate() {
        SatelliteTable any = table.pointers().get(0).satellite();
        return InputRows.time(dialect, any, any.loadDate());
    }

    private String isReal() {
        return GhostKeys.isReal(
                table.parent().conventions(), dialect.name(table.hashKey().name()));
    }
}
