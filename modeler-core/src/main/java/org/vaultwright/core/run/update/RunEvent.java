package org.vaultwright.core.run.update;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.plan.Plan;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.run.RowCounts;

/** What a run tells its listener, one event at a time but from any thread. */
public sealed interface RunEvent {
    /** It is held up by someone else's lock. This can come at any time. */
    record Waiting(String message) implements RunEvent {}

    /** Comes before any event of a step. The findings are the check's warnings. */
    record Planned(Plan plan, List<Finding> findings) implements RunEvent {}

    record Started(Step step) implements RunEvent {}

    /** A warning from a step, which then goes on to be done. */
    record Noticed(Step step, StepMessage remark) implements RunEvent {}

    /** {@code byTable} is what a step wrote to several tables in one transaction. */
    record Done(Step step, RowCounts rows, Map<CardId, RowCounts> byTable, Duration time) implements RunEvent {
        public Done(Step step, RowCounts rows, Duration time) {
            this(step, rows, Map.of(), time);
        }
    }

    record Failed(Step step, StepMessage remark, Duration time) implements RunEvent {}

    /** It didn't run, or was cancelled and undone. */
    record Skipped(Step step) implements RunEvent {}
}
