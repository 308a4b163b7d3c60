package org.vaultwright.app.designer.panel.run;

import java.util.List;
import java.util.function.Predicate;
import org.vaultwright.app.text.Wording;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.run.RowCounts;
import org.vaultwright.core.run.update.RunReport;

/** How a run stands, in a headline and a few sentences that say what was and wasn't written. */
record RunSummary(String headline, String detail, boolean isBad) {

    static RunSummary of(RunState run) {
        RunState.Outcome outcome = run.outcomeProperty().getValue();
        if (outcome instanceof RunState.Reported reported) {
            return run.writes() ? ofUpdate(run.title(), reported.report()) : ofVerify(reported.report());
        }
        if (outcome instanceof RunState.Refused refused) {
            return run.rows().isEmpty()
                    ? new RunSummary(
                            run.title() + " didn't start",
                            "Nothing was written. " + refused.failure().getMessage(),
                            true)
                    : new RunSummary(
                            run.title() + " broke off",
                            "Only the steps marked as done were written. "
                                    + refused.failure().getMessage(),
                            true);
        }
        RunState.UnderWay underWay = (RunState.UnderWay) outcome;
        if (!underWay.waiting().isEmpty()) {
            return new RunSummary(run.title() + "…", underWay.waiting(), false);
        }
        int ended = underWay.stepsEnded();
        return new RunSummary(
                run.title() + "…",
                run.rows().isEmpty()
                        ? "Checking the models and their connections."
                        : ended + " of " + Wording.count(run.rows().size(), "step"),
                false);
    }

    private static RunSummary ofUpdate(String title, RunReport report) {
        List<Name> written = tables(
                report,
                result -> result.outcome() == RunReport.Outcome.LOADED
                        || !result.rows().equals(RowCounts.NONE));
        if (report.succeeded()) {
            long added = report.tables().stream()
                    .mapToLong(result -> result.rows().added())
                    .sum();
            String warnings = report.notices().isEmpty()
                    ? ""
                    : ", " + Wording.count(report.notices().size(), "warning");
            return new RunSummary(
                    title + " finished",
                    "%s, %s added%s, in %s"
                            .formatted(
                                    Wording.count(written.size(), "table"),
                                    Wording.count(added, "row"),
                                    warnings,
                                    Wording.duration(report.time())),
                    false);
        }
        List<Name> left =
                tables(report, result -> !written.contains(result.table().key()));
        String detail = written.isEmpty()
                ? "No row of any table was changed."
                : "Written: %s. Not written: %s.".formatted(listed(written), listed(left));
        return new RunSummary(title + (report.cancelled() ? " was cancelled" : " failed"), detail, true);
    }

    private static RunSummary ofVerify(RunReport report) {
        if (report.cancelled()) {
            return new RunSummary("Verify was cancelled", "It writes nothing.", true);
        }
        String tests = Wording.count(report.steps(), "test");
        String notes = report.notices().isEmpty()
                ? ""
                : ", " + Wording.count(report.notices().size(), "note") + ",";
        return report.succeeded()
                ? new RunSummary("Verify passed", tests + notes + " in " + Wording.duration(report.time()), false)
                : new RunSummary(
                        "Verify failed",
                        report.failures().size() + " of " + tests + " found rows that shouldn't be there.",
                        true);
    }

    private static List<Name> tables(RunReport report, Predicate<RunReport.TableResult> which) {
        return report.tables().stream()
                .filter(which)
                .map(result -> result.table().key())
                .toList();
    }

    private static String listed(List<Name> tables) {
        return tables.isEmpty() ? "none" : Wording.listed(tables);
    }
}
