package org.vaultwright.codegen.derived;

import java.util.ArrayList;
import java.util.List;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.resolved.ResolvedCard;

/** The staging tables of one step, each made from a query that may read those before it. */
public final class StagingStep {
    private final ModelPlanning planning;
    private final ResolvedCard owner;
    private final List<Statement> statements = new ArrayList<>();

    public StagingStep(ModelPlanning planning, ResolvedCard owner) {
        this.planning = planning;
        this.owner = owner;
    }

    /** Gives the table's name in SQL. */
    public String table(String purpose, Object query) {
        String table = planning.staging(purpose, owner.name());
        statements.addAll(planning.dialect().stage(table, query.toString(), List.of()));
        return table;
    }

    /** The same for a table's rows of some keys, on an engine that can find them in an index. */
    public String lookUp(String purpose, String table, String key, String keys) {
        String found = planning.staging(purpose, owner.name());
        statements.addAll(planning.dialect().stageByKeys(found, table, key, keys));
        return found;
    }

    public void add(Statement.Round round) {
        statements.add(round);
    }

    /** Adds the step. */
    public Step.Id add(Phase phase, String title, List<Step.Id> after) {
        return planning.add(phase, title, owner, new StepAction.Execute(List.copyOf(statements)), after);
    }
}
