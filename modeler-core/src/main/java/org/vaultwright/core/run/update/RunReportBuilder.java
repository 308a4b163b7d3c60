package org.vaultwright.core.run.update;

import static java.util.Comparator.comparing;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.ObjectUtils;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.Table;
import org.vaultwright.core.run.RowCounts;
import org.vaultwright.core.run.inspect.ModelJob;

/** Sums a run's events up. */
final class RunReportBuilder {
    private final Map<CardId, RowCounts> rows = new HashMap<>();
    private final Map<SideBySide, Duration> longest = new HashMap<>();
    private final Set<CardId> failed = new HashSet<>();
    private final Set<CardId> skipped = new HashSet<>();
    private final List<RunEvent.Failed> failures = new ArrayList<>();
    private final List<RunEvent.Noticed> notices = new ArrayList<>();
    private final Set<Path> unopened = new HashSet<>();
    private boolean complete = true;

    private final List<RunEvent> events;

    /** A table's steps that wait for the same others. They run at the same time, so their times don't add up. */
    private record SideBySide(CardId card, Phase phase, List<Step.Id> after) {
        static SideBySide of(CardId card, Step step) {
            return new SideBySide(card, step.phase(), step.phase().isParallel() ? step.after() : List.of(step.id()));
        }
    }

    RunReportBuilder(List<RunEvent> events) {
        this.events = events;
        events.forEach(this::count);
        failures.sort(comparing(
                failure -> failure.step().id(), comparing(Step.Id::model).thenComparingInt(Step.Id::number)));
    }

    private void count(RunEvent event) {
        if (event instanceof RunEvent.Done done) {
            ownCard(done.step())
                    .ifPresent(card -> longest.merge(SideBySide.of(card, done.step()), done.time(), ObjectUtils::max));
            done.byTable().forEach((table, written) -> rows.merge(table, written, RowCounts::plus));
            // A vault's load adds keys to the hubs that it uses too.
            if (done.step().phase() == Phase.LOAD && done.step().card() != null) {
                rows.merge(done.step().card(), done.rows(), RowCounts::plus);
            }
        } else if (event instanceof RunEvent.Failed failure) {
            failures.add(failure);
            ownCard(failure.step()).ifPresent(failed::add);
        } else if (event instanceof RunEvent.Skipped skip && skip.step().phase() != Phase.CLOSE) {
            complete = false;
            ownCard(skip.step()).ifPresent(skipped::add);
            if (skip.step().phase() == Phase.BEGIN) {
                unopened.add(skip.step().id().model());
            }
        } else if (event instanceof RunEvent.Noticed notice) {
            notices.add(notice);
        }
    }

    /** A step that copies another model's table says nothing about how that table was loaded. */
    private static Optional<CardId> ownCard(Step step) {
        return Optional.ofNullable(step.card())
                .filter(card -> card.file().equals(step.id().model()));
    }

    List<RunEvent> events() {
        return events;
    }

    RunReport.Outcome outcome(Table table) {
        if (failed.contains(table.id())) {
            return RunReport.Outcome.FAILED;
        }
        return skipped.contains(table.id()) || unopened.contains(table.home().file())
                ? RunReport.Outcome.SKIPPED
                : RunReport.Outcome.LOADED;
    }

    RunReport report(ModelJob.Planned planned, List<Table> tables, Map<CardId, Long> totals, Duration time) {
        Map<CardId, Duration> times = new HashMap<>();
        longest.forEach((steps, taken) -> times.merge(steps.card(), taken, Duration::plus));
        List<RunReport.TableResult> results = tables.stream()
                .map(table -> new RunReport.TableResult(
                        table.id(),
                        outcome(table),
                        rows.getOrDefault(table.id(), RowCounts.NONE),
                        totals.get(table.id()),
                        times.getOrDefault(table.id(), Duration.ZERO)))
                .toList();
        return new RunReport(
                planned.request().runTime(),
                planned.findings(),
                results,
                List.copyOf(failures),
                List.copyOf(notices),
                (int) planned.plan().steps().stream()
                        .filter(step -> !(step.action() instanceof StepAction.Share))
                        .count(),
                !complete && failures.isEmpty(),
                time);
    }
}
