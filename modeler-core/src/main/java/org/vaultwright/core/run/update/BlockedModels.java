package org.vaultwright.core.run.update;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toSet;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.Plan;
import org.vaultwright.core.plan.PlanRequest;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.run.inspect.ModelJob;

/** Lets the other models of an update run although one can't, because of what its database holds. */
record BlockedModels(ModelJob job, PlanRequest request) {
    /**
     * The plan in which each such model fails at its first step, so that its readers are skipped. If that would leave
     * nothing to run, the errors stay among the findings, and the update is refused as a whole.
     */
    Plan confine(Plan plan) {
        List<Plan.ModelPlan> models =
                plan.models().stream().map(this::withRunTime).toList();
        Set<Path> stopped = models.stream()
                .filter(model -> model.findings().stream().anyMatch(Finding::isError))
                .map(Plan.ModelPlan::file)
                .collect(toSet());
        boolean anyRuns = models.stream()
                .anyMatch(model -> !stopped.contains(model.file()) && Collections.disjoint(model.reads(), stopped));
        return new Plan(models.stream()
                .map(model -> anyRuns && stopped.contains(model.file()) ? refused(model) : model)
                .toList());
    }

    private Plan.ModelPlan withRunTime(Plan.ModelPlan model) {
        Stream<Finding> backwards = RunPreconditions.runTimeGoesBack(
                request, request.project().model(model.file()).orElseThrow());
        return new Plan.ModelPlan(
                model.file(),
                model.reads(),
                model.steps(),
                Stream.concat(model.findings().stream(), backwards).toList());
    }

    /** It loses its closing steps, which would run whatever had failed. */
    private Plan.ModelPlan refused(Plan.ModelPlan model) {
        Step refusal = new Step(
                new Step.Id(model.file(), 0),
                Phase.OPEN,
                Step.FIRST_WAVE,
                Step.Role.ORDINARY,
                "See that the database fits the model",
                null,
                model.steps().get(0).connection(),
                new StepAction.Refusal(job.located(model.findings().stream().filter(Finding::isError))),
                List.of());
        return new Plan.ModelPlan(
                model.file(),
                model.reads(),
                Stream.concat(Stream.of(refusal), model.steps().stream().filter(step -> step.phase() != Phase.CLOSE))
                        .toList(),
                model.findings().stream().filter(not(Finding::isError)).toList());
    }
}
