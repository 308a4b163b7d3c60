package org.vaultwright.codegen.export.script;

import java.util.List;
import org.vaultwright.codegen.export.client.EngineCli;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.plan.RunBookkeeping;
import org.vaultwright.codegen.plan.RunLog;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.SchemaState;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.resolved.ResolvedModel;

/**
 * One model's part of a repeated plan.
 *
 * @param planning for more SQL about this model; it holds no steps
 * @param row the one-row table that holds the run's number and time
 * @param creation makes the tables in a new database
 * @param admission guards that must pass before the row is made
 * @param steps everything after that, as planned for an update
 */
public record ScriptedRun(
        ModelPlanning planning, String row, List<Task> creation, List<Task> admission, List<Step> steps) {
    /** A step that no plan holds. */
    public record Task(String title, StepAction action) {
        public static Task of(Step step) {
            return new Task(step.title(), step.action());
        }

        /** What a client is sent for it. */
        public List<String> statements(EngineCli client) {
            if (action instanceof StepAction.Probe probe) {
                return List.of(client.probing(probe));
            }
            if (action instanceof StepAction.Execute) {
                return action.sql();
            }
            throw new IllegalStateException("A script has no way to carry out the step '" + title + "'");
        }
    }

    public ScriptedRun {
        steps.stream().filter(step -> step.phase() == Phase.MEND).findFirst().ifPresent(step -> {
            throw new IllegalStateException("A script has no place for the step '" + step.title() + "'");
        });
    }

    public ResolvedModel model() {
        return planning.model();
    }

    /** The content of its row. */
    public String rowQuery(String time) {
        return "select coalesce(max(run_id), 0) + 1 as run_id,\n  %s as run_time\nfrom %s"
                .formatted(time, planning.table(SchemaState.RUNS));
    }

    /** To be run once its row is there. */
    public Task timeCheck() {
        String query = Sql.of("""
                select run_time from {row}
                where run_time > {clock} + interval '1 day'
                  or run_time < (select max(run_time) from {runs} where model = {model} and began_loading)
                """)
                .with("row", row)
                .with("clock", planning.dialect().clock())
                .with("runs", planning.table(SchemaState.RUNS))
                .with("model", RunLog.model(planning.dialect(), model()))
                .toString();
        return new Task(
                "Check the run time",
                new StepAction.Guard(
                        query,
                        "The run time is earlier than the last run of " + model().file()
                                + ", or more than a day ahead of the clock.",
                        "Give another one, or none."));
    }

    public List<Step> in(Phase... phases) {
        return steps.stream()
                .filter(step -> List.of(phases).contains(step.phase()))
                .toList();
    }

    /** The steps that open the run, without those that belong to the creation. */
    public List<Step> opening() {
        return in(Phase.OPEN).stream()
                .filter(step -> planning.knowsState() || !RunBookkeeping.readiesSchema(step))
                .toList();
    }

    /** The statements that drop all that it made for itself, or only one kind of that. */
    public <T extends Statement.Temporary> List<T> closing(Class<T> kind) {
        return in(Phase.CLOSE).stream()
                .flatMap(step -> step.action().all(kind).stream())
                .toList();
    }

    /** Whether a load also creates its view or table, because only its query knows the columns. */
    public static boolean definesItself(Step step) {
        return step.phase() == Phase.LOAD
                && !(step.action().all(Statement.CreateView.class).isEmpty()
                        && step.action().all(Statement.CreateLike.class).isEmpty());
    }
}
