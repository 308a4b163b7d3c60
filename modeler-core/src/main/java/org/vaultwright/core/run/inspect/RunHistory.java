package org.vaultwright.core.run.inspect;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.LoadedDelivery;
import org.vaultwright.core.plan.RunDetail;
import org.vaultwright.core.resolved.ModelLocation;
import org.vaultwright.core.run.Database;
import org.vaultwright.core.run.Rows;

/** Reads what one model's schema has recorded of its runs. */
public record RunHistory(Database database, ModelLocation home) {

    /** The newest first. */
    public List<LoggedRun> latest(int limit) {
        return logged(new SchemaReader(database, home).runs(limit));
    }

    public List<LoggedRun> numbered(long id) {
        return logged(new SchemaReader(database, home)
                .runs(Integer.MAX_VALUE).stream().filter(run -> run.id() == id).toList());
    }

    private List<LoggedRun> logged(List<PastRun> runs) {
        if (runs.isEmpty()) {
            return List.of();
        }
        Set<Name> tables = new SchemaReader(database, home).tables().keySet();
        String chosen = runs.stream()
                .map(run -> String.valueOf(run.id()))
                .collect(joining(", ", " where run_id in (", ") order by 2, 3"));
        BiFunction<Name, String, Map<Long, List<List<@Nullable String>>>> read = (table, columns) -> tables.contains(
                        table)
                ? database
                        .query("select run_id, " + columns + " from " + database.table(home.schema(), table) + chosen)
                        .rows()
                        .stream()
                        .collect(groupingBy(row -> Rows.number(row, 0)))
                : Map.of();
        Map<Long, List<List<@Nullable String>>> details = read.apply(
                RunDetail.TABLE,
                "source, name, subject, outcome, added_rows, changed_rows, removed_rows, breaking_rows, duration_ms, message");
        Map<Long, List<List<@Nullable String>>> deliveries =
                read.apply(LoadedDelivery.TABLE, "source, name, row_count, rejected_count");
        return runs.stream()
                .map(run -> new LoggedRun(
                        home.file(),
                        run,
                        details.getOrDefault(run.id(), List.of()).stream()
                                .map(RunHistory::detail)
                                .toList(),
                        deliveries.getOrDefault(run.id(), List.of()).stream()
                                .map(row -> new LoggedRun.Delivery(
                                        Rows.text(row, 1), Rows.text(row, 2), Rows.number(row, 3), Rows.number(row, 4)))
                                .toList()))
                .toList();
    }

    private static RunDetail detail(List<@Nullable String> row) {
        return new RunDetail(
                RunDetail.Subject.valueOf(Rows.text(row, 3).toUpperCase(Locale.ROOT)),
                Rows.text(row, 2),
                Rows.text(row, 1),
                Rows.text(row, 4),
                Rows.number(row, 5),
                Rows.number(row, 6),
                Rows.number(row, 7),
                Rows.number(row, 8),
                Rows.number(row, 9),
                Rows.text(row, 10));
    }
}
