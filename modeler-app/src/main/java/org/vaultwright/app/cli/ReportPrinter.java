package org.vaultwright.app.cli;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.app.text.Wording;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.value.EnumSpelling;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.run.RowCounts;
import org.vaultwright.core.run.update.RunEvent;
import org.vaultwright.core.run.update.RunReport;

/** Tells how an update or a correction went. */
record ReportPrinter(Subcommand command) {
    record Result(
            boolean ok,
            String runTime,
            long milliseconds,
            List<TableEntry> tables,
            List<FindingPrinter.Entry> findings,
            List<JsonPrinter.Said> failures,
            List<JsonPrinter.Said> notices) {}

    record TableEntry(
            String model,
            String table,
            String outcome,
            long added,
            long changed,
            long removed,
            @Nullable Long rows,
            long milliseconds) {}

    /** {@code run} is what to call it. Says whether it succeeded. */
    boolean print(RunReport report, String run) {
        if (command.json) {
            JsonPrinter.print(command.out(), result(report));
        } else if (!command.printDdl(
                report.failures().stream().flatMap(ReportPrinter::errors).toList())) {
            print(report);
        }
        if (!report.succeeded()) {
            command.out().flush();
            report.failures().forEach(this::tell);
            command.terminal()
                    .err()
                    .println((report.cancelled() ? "\nThe " + run + " was cancelled. " : "\nThe " + run + " failed. ")
                            + (loaded(report) == 0
                                    ? "No table was loaded."
                                    : Wording.count(loaded(report), "table")
                                            + " loaded before that; the next update finishes the job."));
        }
        return report.succeeded();
    }

    private void tell(RunEvent.Failed failed) {
        command.terminal().err().println();
        if (failed.step().action() instanceof StepAction.Refusal refusal) {
            command.warn(refusal.errors());
        } else {
            command.terminal()
                    .err()
                    .println(JsonPrinter.file(failed.step().id().model()) + ": "
                            + failed.step().title() + ": " + failed.remark().text());
        }
    }

    private static Stream<Finding> errors(RunEvent.Failed failed) {
        return failed.step().action() instanceof StepAction.Refusal refusal
                ? refusal.errors().stream()
                : Stream.empty();
    }

    private void print(RunReport report) {
        if (loaded(report) > 0) {
            TextTable table = new TextTable(
                    command.out(), List.of("model", "table", "added", "changed", "removed", "rows", "time"));
            report.tables().stream().map(ReportPrinter::cells).forEach(table::add);
            table.flush();
        }
        if (report.succeeded()) {
            command.out()
                    .println("Updated %s in %s, with the run time %s UTC."
                            .formatted(
                                    Wording.count(loaded(report), "table"),
                                    Wording.seconds(report.time()),
                                    report.runTime().inFull()));
        }
    }

    private static long loaded(RunReport report) {
        return report.tables().stream()
                .filter(table -> table.outcome() == RunReport.Outcome.LOADED)
                .count();
    }

    private static List<String> cells(RunReport.TableResult result) {
        String model = JsonPrinter.file(result.table().file());
        String name = result.table().key().text();
        if (result.outcome() != RunReport.Outcome.LOADED) {
            return List.of(model, name + " (" + EnumSpelling.of(result.outcome()) + ")", "", "", "", "", "");
        }
        RowCounts rows = result.rows();
        Long total = result.total();
        return total == null
                ? List.of(model, name + " (view)", "", "", "", "", Wording.seconds(result.time()))
                : List.of(
                        model,
                        name,
                        Wording.number(rows.added()),
                        Wording.number(rows.changed()),
                        Wording.number(rows.removed()),
                        Wording.number(total),
                        Wording.seconds(result.time()));
    }

    private static Result result(RunReport report) {
        List<TableEntry> tables = report.tables().stream()
                .map(each -> new TableEntry(
                        JsonPrinter.file(each.table().file()),
                        each.table().key().text(),
                        EnumSpelling.of(each.outcome()),
                        each.rows().added(),
                        each.rows().changed(),
                        each.rows().removed(),
                        each.total(),
                        each.time().toMillis()))
                .toList();
        return new Result(
                report.succeeded(),
                report.runTime().inFull(),
                report.time().toMillis(),
                tables,
                FindingPrinter.json(report.findings()),
                report.failures().stream()
                        .map(failed -> JsonPrinter.Said.of(failed.step(), failed.remark()))
                        .toList(),
                report.notices().stream()
                        .map(noticed -> JsonPrinter.Said.of(noticed.step(), noticed.remark()))
                        .toList());
    }
}
