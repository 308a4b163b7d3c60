package org.vaultwright.codegen.plan;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.core.model.StandardColumns;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.EnumSpelling;
import org.vaultwright.core.model.value.ModelPaths;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.RunStatus;
import org.vaultwright.core.plan.SchemaState;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedVault;

/** The table {@code vw_runs}, with one row for each run of a model in the schema. */
public record RunLog(ModelPlanning planning) {
    public static final List<Column> COLUMNS = List.of(
            Column.of(StandardColumns.RUN_ID, DataType.INTEGER, Column.Role.RUN_ID),
            column("model", DataType.TEXT),
            column("run_time", DataType.TIMESTAMP),
            column("status", DataType.TEXT),
            column("is_whole", DataType.BOOLEAN),
            column("began_loading", DataType.BOOLEAN),
            column("started_at", DataType.TIMESTAMP),
            column("ended_at", DataType.TIMESTAMP));

    static Column column(String name, DataType type) {
        return Column.of(Name.of(name), type, Column.Role.ATTRIBUTE);
    }

    /**
     * A query, for the vault's connection, of the runs ({@code run_id, status}) that leave it half
     * loaded: one under way, or one that failed after rows had changed and that no whole run has made
     * good. Empty for an external vault, which has no record.
     */
    public static Optional<String> brokenLoads(ModelPlanning planning, ResolvedVault vault) {
        if (!vault.isLoaded()) {
            return Optional.empty();
        }
        Dialect dialect = planning.dialect(vault.home().connection());
        return Optional.of(Sql.of("""
                select run_id, status from {runs}
                where model = {model} and status not in ({succeeded}, {undone}) and (began_loading or status = {running})
                  and run_id > (select coalesce(max(run_id), 0) from {runs}
                                where model = {model} and status = {succeeded} and is_whole)
                """)
                .with("runs", planning.table(vault.home(), SchemaState.RUNS))
                .with("model", model(dialect, vault))
                .with("succeeded", status(RunStatus.SUCCEEDED))
                .with("undone", status(RunStatus.UNDONE))
                .with("running", status(RunStatus.RUNNING))
                .toString());
    }

    /** Whoever holds the schema's lock knows that no other run in it is alive. */
    StepAction open(boolean isWhole) {
        Sql sweep = sql("update {runs} set status = {abandoned} where status = {running}")
                .with("abandoned", status(RunStatus.ABANDONED));
        Sql entry = sql("""
                insert into {runs} (run_id, model, run_time, status, is_whole, began_loading, started_at)
                select {id}, {model}, {time}, {running}, {whole}, false, {clock}
                """)
                .with("model", model(planning.dialect(), planning.model()))
                .with("time", planning.run().time())
                .with("whole", isWhole);
        return planning.run().isScripted() || planning.state().hasOpenRuns() ? execute(sweep, entry) : execute(entry);
    }

    /** A query for the runs of these models that wrote rows at a later time than this run's. */
    String laterRunsOf(List<String> models) {
        return sql("select model, run_time from {runs}\nwhere model in ({models}) and began_loading and run_time > {time}")
                .with("models", Sql.list(models.stream().map(planning.dialect()::text)))
                .with("time", planning.run().time())
                .toString();
    }

    /** A query for this model's runs that had begun to write rows, and never ended. */
    public String cutOffWhileLoading() {
        return sql("select run_id, started_at from {runs}\nwhere model = {model} and status = {running} and began_loading")
                .with("model", model(planning.dialect(), planning.model()))
                .toString();
    }

    /** The condition that a run's number is one of this model's. */
    public String isOwn(String run) {
        return sql("{number} in (select run_id from {runs} where model = {model})")
                .with("number", run)
                .with("model", model(planning.dialect(), planning.model()))
                .toString();
    }

    /** For a later layer, whose runs came with those of the vault that are undone. */
    StepAction undoLaterRuns() {
        return execute(sql("update {runs} set status = {undone} where model = {model} and run_time > {time}")
                .with("undone", status(RunStatus.UNDONE))
                .with("model", model(planning.dialect(), planning.model()))
                .with("time", planning.run().time()));
    }

    /** Records which updates and restatements a vault is made of after an undo. */
    public List<Statement> keepOnly(List<Long> inEffect) {
        String kept = Stream.concat(Stream.of(0L), inEffect.stream())
                .map(String::valueOf)
                .collect(joining(", ", "run_id in (", ")"));
        UnaryOperator<String> filled = pattern -> sql(pattern)
                .with("kept", kept)
                .with("succeeded", status(RunStatus.SUCCEEDED))
                .with("undone", status(RunStatus.UNDONE))
                .with("corrections", RecordTable.CORRECTIONS.in(planning))
                .with("model", model(planning.dialect(), planning.model()))
                .toString();
        return List.of(
                new Statement.Update(
                        "",
                        new Statement.Selection(
                                planning.table(SchemaState.RUNS), "", List.of("run_id"), filled.apply("""
                                model = {model} and status in ({succeeded}, {undone})
                                  and run_id not in (select run_id from {corrections} where kind <> 'restate')
                                """)),
                        List.of(new Statement.Assignment(
                                "status", filled.apply("case when {kept} then {succeeded} else {undone} end"))),
                        "",
                        Statement.Effect.NONE),
                Statement.of(filled.apply("""
                        -- A failed run that is undone has left no rows
                        update {runs} set began_loading = false
                        where model = {model} and status not in ({succeeded}, {undone}) and run_id <> {id} and not {kept}
                        """)));
    }

    StepAction beginLoading() {
        return update("run_id = {id}", List.of(new Statement.Assignment("began_loading", "true")));
    }

    /** Does nothing to a run that has ended already. */
    public StepAction.Execute end(RunStatus status) {
        return update(
                "run_id = {id} and status = {running}",
                List.of(
                        new Statement.Assignment("status", status(status)),
                        new Statement.Assignment("ended_at", planning.dialect().clock())));
    }

    /** In a script, the run's number is a subquery. */
    private StepAction.Execute update(String condition, List<Statement.Assignment> assignments) {
        Statement.Selection run = new Statement.Selection(
                planning.table(SchemaState.RUNS),
                "",
                List.of("run_id"),
                sql(condition).toString());
        return new StepAction.Execute(List.of(new Statement.Update("", run, assignments, "", Statement.Effect.NONE)));
    }

    public static String model(Dialect dialect, ResolvedModel model) {
        return dialect.text(ModelPaths.between(Project.SETTINGS_FILE, model.file()));
    }

    private static String status(RunStatus status) {
        return "'" + EnumSpelling.of(status) + "'";
    }

    private Sql sql(String pattern) {
        return Sql.of(pattern)
                .with("runs", planning.table(SchemaState.RUNS))
                .with("id", planning.run().id())
                .with("running", status(RunStatus.RUNNING))
                .with("clock", planning.dialect().clock());
    }

    private static StepAction.Execute execute(Sql... statements) {
        return new StepAction.Execute(
                Stream.of(statements).map(sql -> Statement.of(sql.toString())).toList());
    }
}
