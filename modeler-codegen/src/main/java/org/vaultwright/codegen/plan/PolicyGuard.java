package org.vaultwright.codegen.plan;

import java.util.List;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.SchemaState;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.resolved.ResolvedCard;

/** Keeps a run from making a table or a view anew while policies on it hide rows or values. Its grants would outlive them. */
public record PolicyGuard(ModelPlanning planning) {
    public static final String DROP_IT = "Drop it, update, and attach them again before anyone may read it.";

    /** Stops the run before anything has changed. {@code advice} says how to go on. */
    public void guard(ResolvedCard card, SchemaState.StoredTable stored, String advice) {
        planning.dialect()
                .policiesOn(planning.table(stored.name()), stored.isView())
                .ifPresent(query -> planning.add(
                        Phase.OPEN,
                        "See that " + stored.name() + " would lose no policy",
                        card,
                        new StepAction.Guard(
                                query, stored.name() + " must be made anew, and would lose the policies on it", advice),
                        List.of()));
    }
}
