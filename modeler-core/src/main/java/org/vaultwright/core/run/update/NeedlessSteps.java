package org.vaultwright.core.run.update;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.plan.StepAction;

/** What a run has found that it needn't do. Steps on several threads may ask at once. */
final class NeedlessSteps {

    private final Set<Step.Id> doneJointly = ConcurrentHashMap.newKeySet();
    private final Set<Step.Id> closedGates = ConcurrentHashMap.newKeySet();
    private final Set<String> unmadeStaging = ConcurrentHashMap.newKeySet();

    /** {@link JointSteps} has done their work. */
    void done(List<Step> steps) {
        steps.forEach(step -> doneJointly.add(step.id()));
    }

    boolean isDone(Step step) {
        return doneJointly.contains(step.id());
    }

    void closed(Step gate) {
        closedGates.add(gate.id());
    }

    /** What is left to do of a step whose turn has come. Empty if nothing is. */
    Optional<Step> remainderOf(Step step) {
        if (isDone(step) || step.after().stream().anyMatch(closedGates::contains)) {
            step.action().all(Statement.Stage.class).forEach(stage -> unmadeStaging.add(stage.table()));
            return Optional.empty();
        }
        if (step.phase() == Phase.CLOSE && step.action() instanceof StepAction.Execute execute) {
            return Optional.of(step.doing(new StepAction.Execute(execute.statements().stream()
                    .filter(each -> !(each instanceof Statement.DropStaging drop && unmadeStaging.remove(drop.table())))
                    .toList())));
        }
        return Optional.of(step);
    }
}
