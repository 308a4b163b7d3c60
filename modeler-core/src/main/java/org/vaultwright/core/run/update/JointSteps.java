package org.vaultwright.core.run.update;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.run.Database;

/** Does the work of many steps at once, where statements are costly. Each method gives the steps that needn't run any more. */
record JointSteps(Database database, Runnable requireLocks) {
    private static final int CREATIONS_AT_ONCE = 20;

    /** Asks all guards and notices. Nearly always they find nothing. */
    List<Step> probe(List<Step> steps) {
        List<Step> probes = steps.stream()
                .filter(step -> step.action() instanceof StepAction.Probe
                        && step.after().isEmpty())
                .toList();
        return jointly(probes, () -> {
            List<Long> counts = database.counts(probes.stream()
                    .map(step -> ((StepAction.Probe) step.action()).query())
                    .toList());
            return IntStream.range(0, probes.size())
                    .filter(index -> counts.get(index) == 0)
                    .mapToObj(probes::get)
                    .toList();
        });
    }

    /** Carries out the first steps, as far as they only create tables and views. */
    List<Step> create(List<Step> steps) {
        List<Step> creations = steps.stream()
                .takeWhile(step -> step.action() instanceof StepAction.Execute execute
                        && execute.statements().stream().allMatch(Statement.Creation.class::isInstance))
                .limit(CREATIONS_AT_ONCE)
                .toList();
        return jointly(creations, () -> {
            database.run(creations.stream()
                    .flatMap(step -> step.action().all(Statement.class).stream())
                    .toList());
            return creations;
        });
    }

    private List<Step> jointly(List<Step> steps, Supplier<List<Step>> work) {
        if (steps.size() < 2 || !database.backend().hasCostlyStatements()) {
            return List.of();
        }
        requireLocks.run();
        return work.get();
    }
}
