package org.vaultwright.core.run.update;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.run.RowCounts;

/**
 * How a run went.
 *
 * @param findings the check's warnings
 * @param tables those that the run was to load
 * @param steps how many the plan had, less those that only report a share
 */
public record RunReport(
        Moment runTime,
        List<Finding> findings,
        List<TableResult> tables,
        List<RunEvent.Failed> failures,
        List<RunEvent.Noticed> notices,
        int steps,
        boolean cancelled,
        Duration time) {
    public enum Outcome {
        LOADED,
        FAILED,
        SKIPPED
    }

    /** {@code total} is all that the table holds now. It is null for a view, and unless the table was loaded. */
    public record TableResult(
            CardId table,
            Outcome outcome,
            RowCounts rows,
            @Nullable Long total,
            Duration time) {}

    public boolean succeeded() {
        return failures.isEmpty() && !cancelled;
    }

    /** The failures as plain text. */
    public String failureText() {
        return failures.stream()
                .map(failed -> failed.step().title() + ": " + failed.remark().text())
                .collect(joining("\n"));
    }
}
