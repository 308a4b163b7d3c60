package org.vaultwright.core.run.update;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.plan.FileScan;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.SourceQuestion;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.run.Database;
import org.vaultwright.core.run.Databases;
import org.vaultwright.core.run.Failure;
import org.vaultwright.core.run.RowCounts;
import org.vaultwright.core.run.Rows;
import org.vaultwright.core.source.Extractor;

/** Carries out the action of one step. */
record StepExecutor(Databases databases, Runnable beforeCommit, NeedlessSteps needless) {
    private static final int SAMPLE_ROWS = 20;

    /** {@code found} is what a probe's rows have to say, if it had any. */
    record Result(RowCounts rows, Map<CardId, RowCounts> byTable, Optional<StepMessage> found) {
        static final Result NOTHING = new Result(RowCounts.NONE, Optional.empty());

        Result(RowCounts rows, Optional<StepMessage> found) {
            this(rows, Map.of(), found);
        }
    }

    Result perform(Step step) {
        if (step.action() instanceof StepAction.Refusal refusal) {
            throw new Failure(refusal.errors().stream().map(Finding::message).collect(joining("\n")));
        }
        if (step.action() instanceof StepAction.FilesUnchanged unchanged) {
            unchanged.files().forEach(StepExecutor::requireUnchanged);
            return Result.NOTHING;
        }
        if (step.action() instanceof StepAction.Extract extract) {
            return new Result(new RowCounts(new Extractor(databases).run(extract), 0, 0), Optional.empty());
        }
        Database database = databases.of(step.connection()).committingAfter(beforeCommit);
        if (step.action() instanceof StepAction.Execute execute) {
            return execute(step.phase() == Phase.CLOSE ? database.uncancellable() : database, execute);
        }
        if (step.action() instanceof StepAction.Copy copy) {
            return new Result(new RowCounts(copy(database, copy), 0, 0), Optional.empty());
        }
        if (step.action() instanceof StepAction.Gate gate) {
            if (database.count(gate.query()) == 0) {
                needless.closed(step);
            }
            return Result.NOTHING;
        }
        if (step.action() instanceof StepAction.Comparison comparison) {
            compare(database, comparison);
            return Result.NOTHING;
        }
        return new Result(
                RowCounts.NONE,
                step.action() instanceof StepAction.Share share
                        ? share(database, share)
                        : probe(database, (StepAction.Probe) step.action()));
    }

    private void compare(Database database, StepAction.Comparison comparison) {
        SourceQuestion source = comparison.expected();

        List<@Nullable String> row = database.query(comparison.query()).rows().get(0);
        BigDecimal found = total(row.get(0));
        BigDecimal expected =
                total(new Extractor(databases).answer(source).rows().get(0).get(0));
        BigDecimal difference = found.subtract(expected);
        if (difference.abs().compareTo(total(row.get(1))) > 0) {
            throw new Failure(
                    "%s sums to %s, but the source %s to %s: a difference of %s.\nIf the source has changed since it was loaded, update first. If not, look for rows that it rejects or repeats, and at the fact's 'where'."
                            .formatted(
                                    comparison.subject(),
                                    found.toPlainString(),
                                    source.source(),
                                    expected.toPlainString(),
                                    difference.toPlainString()));
        }
    }

    /** The sum of no rows is NULL. */
    private static BigDecimal total(@Nullable String value) {
        try {
            return value == null ? BigDecimal.ZERO : new BigDecimal(value);
        } catch (NumberFormatException e) {
            throw new Failure(
                    "One of the totals is no finite number. The SQL under 'reconcile' must give one, as sum(amount) does.");
        }
    }

    private static void requireUnchanged(FileScan.DataFile file) {
        if (!file.state().isStillThatOf(file.path())) {
            throw new Failure(
                    file.label()
                            + " has changed since this run looked at it, so none of it was loaded. Update again once it is complete.");
        }
    }

    private static Result execute(Database database, StepAction.Execute action) {
        List<RowCounts> counts = database.run(action.statements());
        RowCounts all = RowCounts.NONE;
        Map<CardId, RowCounts> byTable = new HashMap<>();
        for (int index = 0; index < counts.size(); index++) {
            Statement statement = action.statements().get(index);
            RowCounts rows = counts.get(index);
            all = all.plus(rows);
            if (statement instanceof Statement.Counted counted) {
                byTable.merge(counted.table(), rows, RowCounts::plus);
            }
        }
        return new Result(all, byTable, Optional.empty());
    }

    private long copy(Database target, StepAction.Copy copy) {
        List<Long> bounds = List.of();
        if (copy.bounds() != null) {
            List<@Nullable String> row = target.query(copy.bounds()).rows().get(0);
            bounds = IntStream.range(0, row.size())
                    .mapToObj(i -> Rows.number(row, i))
                    .toList();
        }
        return target.copy(databases.of(copy.from()), copy.query(), bounds, copy.into(), Named.names(copy.columns()));
    }

    /** Most probes find nothing, and counting spares them the sorting and the spelling out of rows. */
    private static Optional<StepMessage> probe(Database database, StepAction.Probe probe) {
        long count = database.count(probe.query());
        return count == 0
                ? Optional.empty()
                : Optional.of(new StepMessage(
                        probe.message(), count, database.query(probe.query(), SAMPLE_ROWS), probe.advice()));
    }

    private static Optional<StepMessage> share(Database database, StepAction.Share share) {
        List<@Nullable String> row = database.query(share.query()).rows().get(0);
        long part = Rows.number(row, 0);
        if (part == 0) {
            return Optional.empty();
        }
        // Three digits, so that a few rows among millions don't read as none.
        BigDecimal percent =
                BigDecimal.valueOf(100 * part).divide(BigDecimal.valueOf(Rows.number(row, 1)), new MathContext(3));
        return Optional.of(new StepMessage(percent.toPlainString() + "% " + share.message(), part, Rows.NONE, ""));
    }
}
