package org.vaultwright.core.run.update;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.Plan;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.run.Cancellation;
import org.vaultwright.core.run.Databases;
import org.vaultwright.core.run.Failure;
import org.vaultwright.core.run.RowCounts;

/** Runs a plan: models in turn, phases in turn, and within some phases independent steps side by side. */
final class PlanRunner {
    private final Databases databases;
    private final Cancellation cancellation;
    private final BooleanSupplier locksHeld;
    private final Consumer<RunEvent> listener;
    private final List<RunEvent> events = new ArrayList<>();

    private final NeedlessSteps needless = new NeedlessSteps();

    PlanRunner(Databases databases, Cancellation cancellation, BooleanSupplier locksHeld, Consumer<RunEvent> listener) {
        this.databases = databases;
        this.cancellation = cancellation;
        this.locksHeld = locksHeld;
        this.listener = listener;
    }

    /** Gives all that it told the listener. */
    List<RunEvent> run(Plan plan) {
        Set<Path> failed = new HashSet<>();
        for (Plan.ModelPlan model : plan.models()) {
            if (cancellation.isCancelled() || model.reads().stream().anyMatch(failed::contains)) {
                model.steps().forEach(this::skip);
                failed.add(model.file());
            } else if (!run(model)) {
                failed.add(model.file());
            }
        }
        return List.copyOf(events);
    }

    private boolean run(Plan.ModelPlan model) {
        Map<Phase, List<Step>> phases = model.steps().stream().collect(groupingBy(Step::phase, TreeMap::new, toList()));
        List<Step> closing = requireNonNullElse(phases.remove(Phase.CLOSE), List.of());
        boolean succeeded = true;
        try {
            for (Map.Entry<Phase, List<Step>> phase : phases.entrySet()) {
                if (!succeeded) {
                    phase.getValue().forEach(this::skip);
                } else {
                    succeeded = phase.getKey().isParallel() ? sideBySide(phase.getValue()) : inTurn(phase.getValue());
                }
            }
        } finally {
            for (Step step : closing) {
                tidy(step, succeeded);
            }
        }
        return succeeded;
    }

    private boolean inTurn(List<Step> steps) {
        boolean succeeded = true;
        for (int index = 0; index < steps.size(); index++) {
            Step step = steps.get(index);
            if (succeeded && step.phase() == Phase.DEFINE && !needless.isDone(step)) {
                doJointly(steps.subList(index, steps.size()), JointSteps::create);
            }
            succeeded = succeeded ? perform(step) : skip(step);
        }
        return succeeded;
    }

    @SuppressWarnings("EmptyCatch")
    private void doJointly(List<Step> steps, BiFunction<JointSteps, List<Step>, List<Step>> work) {
        try {
            JointSteps joint = new JointSteps(databases.of(steps.get(0).connection()), this::requireLocks);
            needless.done(work.apply(joint, steps));
        } catch (Failure failure) {
            // Run one by one, the step that fails is named.
        }
    }

    private boolean sideBySide(List<Step> steps) {
        if (steps.get(0).phase() == Phase.VET) {
            doJointly(steps, JointSteps::probe);
        }
        ExecutorService workers = Executors.newFixedThreadPool(parallelism(steps));
        try {
            Map<Step.Id, CompletableFuture<Boolean>> outcomes = new HashMap<>();
            for (List<Step> wave : steps.stream()
                    .collect(groupingBy(Step::wave, TreeMap::new, toList()))
                    .values()) {
                allTrue(outcomes.values()).join();
                for (Step step : wave) {
                    List<CompletableFuture<Boolean>> awaited = step.after().stream()
                            .map(outcomes::get)
                            .filter(Objects::nonNull)
                            .toList();
                    outcomes.put(
                            step.id(),
                            allTrue(awaited).thenApplyAsync(ready -> ready ? perform(step) : skip(step), workers));
                }
            }
            return allTrue(outcomes.values()).join();
        } finally {
            workers.shutdown();
        }
    }

    private int parallelism(List<Step> steps) {
        return databases.parallelism(steps.get(steps.size() - 1).connection());
    }

    private static CompletableFuture<Boolean> allTrue(Collection<CompletableFuture<Boolean>> outcomes) {
        return CompletableFuture.allOf(outcomes.toArray(CompletableFuture<?>[]::new))
                .thenApply(done -> outcomes.stream().allMatch(CompletableFuture::join));
    }

    private boolean perform(Step step) {
        if (cancellation.isCancelled()) {
            return skip(step);
        }
        tell(new RunEvent.Started(step));
        long start = System.nanoTime();
        try {
            requireLocks();
            StepExecutor.Result result = execute(step);
            if (result.found().isPresent() && step.action() instanceof StepAction.Guard) {
                tell(new RunEvent.Failed(step, result.found().get(), since(start)));
                return false;
            }
            result.found().ifPresent(remark -> tell(new RunEvent.Noticed(step, remark)));
            tell(new RunEvent.Done(step, result.rows(), result.byTable(), since(start)));
            return true;
        } catch (Failure failure) {
            tell(
                    cancellation.isCancelled()
                            ? new RunEvent.Skipped(step)
                            : new RunEvent.Failed(step, StepMessage.of(failure.getMessage()), since(start)));
            return false;
        }
    }

    private StepExecutor.Result execute(Step step) {
        return needless.remainderOf(step)
                .map(new StepExecutor(databases, this::requireLocks, needless)::perform)
                .orElse(StepExecutor.Result.NOTHING);
    }

    /** Asked before a step and again before it commits, since another run may have begun in between. */
    private void requireLocks() {
        requireLocks(locksHeld);
    }

    static void requireLocks(BooleanSupplier locksHeld) {
        if (!locksHeld.getAsBoolean()) {
            throw new Failure("The connection that held this run's lock was lost. Update again to finish the job.");
        }
    }

    /** Whatever is left undone here, the next run does. Without the lock, that run may be under way already. */
    private void tidy(Step step, boolean succeeded) {
        long start = System.nanoTime();
        try {
            if (locksHeld.getAsBoolean()) {
                tell(new RunEvent.Started(step));
                if (!(succeeded && step.role() == Step.Role.RECORDS_A_FAILURE)) {
                    execute(step);
                }
                tell(new RunEvent.Done(step, RowCounts.NONE, since(start)));
                return;
            }
        } catch (Failure failure) {
            if (succeeded) {
                tell(new RunEvent.Noticed(
                        step,
                        StepMessage.of(
                                "The next update will tidy up, since this one couldn't: " + failure.getMessage())));
            }
        }
        skip(step);
    }

    private boolean skip(Step step) {
        tell(new RunEvent.Skipped(step));
        return false;
    }

    private synchronized void tell(RunEvent event) {
        events.add(event);
        listener.accept(event);
    }

    static Duration since(long start) {
        return Duration.ofNanos(System.nanoTime() - start);
    }
}
