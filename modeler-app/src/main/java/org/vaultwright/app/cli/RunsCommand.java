package org.vaultwright.app.cli;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.vaultwright.app.text.Wording;
import org.vaultwright.core.model.value.EnumSpelling;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.plan.RunDetail;
import org.vaultwright.core.run.Failure;
import org.vaultwright.core.run.inspect.LoggedRun;
import org.vaultwright.core.run.inspect.PastRun;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "runs",
        description = "List the latest runs of all layers, or show the tables, deliveries and rules of one.",
        footer = {"  vaultwright runs --env prod", "  vaultwright runs retail.hdv --run 12"})
final class RunsCommand extends TargetCommand {
    private static final int RUNS_OF_A_MODEL = 30;

    @Option(names = "--run", paramLabel = "N", description = "Show this run. Each schema numbers its own.")
    @Nullable
    Long number;

    /** {@code ok} says that the record could be read, and nothing of how the runs went. */
    record Result(boolean ok, List<Entry> runs) {}

    record Entry(
            String model,
            long run,
            String started,
            String runTime,
            String kind,
            String status,
            @Nullable Long milliseconds,
            @Nullable Long rows,
            String message,
            List<TableEntry> tables,
            List<LoggedRun.Delivery> deliveries,
            List<RuleEntry> rules) {}

    record TableEntry(String table, String outcome, long added, long changed, long removed, long milliseconds) {}

    record RuleEntry(String source, String rule, String severity, long rows) {}

    @Override
    boolean run() {
        Long id = number;
        List<LoggedRun> runs = workspace()
                .loggedRuns(targets, history -> id == null ? history.latest(RUNS_OF_A_MODEL) : history.numbered(id));
        if (id != null && runs.isEmpty()) {
            throw new Failure("There is no run " + id + ". 'vaultwright runs' lists them.");
        }
        List<Entry> entries = runs.stream().map(RunsCommand::entry).toList();
        if (json) {
            JsonPrinter.print(out(), new Result(true, entries));
        } else if (runs.isEmpty()) {
            out().println("Nothing has run yet.");
        } else if (id == null) {
            list(entries);
        } else {
            entries.forEach(this::show);
        }
        return true;
    }

    private void list(List<Entry> runs) {
        TextTable table = new TextTable(
                out(), List.of("started (UTC)", "model", "run", "kind", "status", "took", "rows", "message"));
        runs.forEach(run -> table.add(List.of(
                run.started(),
                run.model(),
                String.valueOf(run.run()),
                run.kind(),
                run.status(),
                seconds(run.milliseconds()),
                run.rows() == null ? "" : Wording.number(run.rows()),
                run.message().lines().findFirst().orElse(""))));
        table.flush();
    }

    private void show(Entry run) {
        out().println(Terminal.printable("%s, run %d: %s, %s. Started %s UTC, with the run time %s."
                .formatted(run.model(), run.run(), run.kind(), run.status(), run.started(), run.runTime())));
        run.message().lines().map(Terminal::printable).forEach(out()::println);
        section(
                List.of("table", "outcome", "added", "changed", "removed", "time"),
                run.tables(),
                table -> List.of(
                        table.table(),
                        table.outcome(),
                        Wording.number(table.added()),
                        Wording.number(table.changed()),
                        Wording.number(table.removed()),
                        seconds(table.milliseconds())));
        section(
                List.of("source", "delivery", "rows", "rejected"),
                run.deliveries(),
                delivery -> List.of(
                        delivery.source(),
                        delivery.name(),
                        Wording.number(delivery.rows()),
                        Wording.number(delivery.rejected())));
        section(
                List.of("source", "rule", "severity", "broken by"),
                run.rules(),
                rule -> List.of(rule.source(), rule.rule(), rule.severity(), Wording.number(rule.rows())));
        out().println();
    }

    private <T> void section(List<String> header, List<T> items, Function<T, List<String>> cells) {
        if (!items.isEmpty()) {
            out().println();
            TextTable table = new TextTable(out(), header);
            items.stream().map(cells).forEach(table::add);
            table.flush();
        }
    }

    private static String seconds(@Nullable Long milliseconds) {
        return milliseconds == null ? "" : Wording.seconds(Duration.ofMillis(milliseconds));
    }

    private static Entry entry(LoggedRun logged) {
        PastRun run = logged.run();
        return new Entry(
                JsonPrinter.file(logged.model()),
                run.id(),
                new Moment(run.started().time().truncatedTo(ChronoUnit.SECONDS)).inFull(),
                run.runTime().inFull(),
                logged.kind(),
                EnumSpelling.of(run.status()),
                Optional.ofNullable(run.duration()).map(Duration::toMillis).orElse(null),
                logged.rows().orElse(null),
                logged.message(),
                logged.about(RunDetail.Subject.TABLE).stream()
                        .map(table -> new TableEntry(
                                table.name(),
                                table.outcome(),
                                table.added(),
                                table.changed(),
                                table.removed(),
                                table.milliseconds()))
                        .toList(),
                logged.deliveries(),
                logged.about(RunDetail.Subject.RULE).stream()
                        .map(rule -> new RuleEntry(rule.source(), rule.name(), rule.outcome(), rule.rows()))
                        .toList());
    }
}
