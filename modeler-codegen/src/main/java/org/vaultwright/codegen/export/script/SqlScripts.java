package org.vaultwright.codegen.export.script;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.vaultwright.codegen.export.Export;
import org.vaultwright.codegen.export.Template;
import org.vaultwright.codegen.export.client.EngineCli;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.PlanRequest;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.plan.StepAction;

/** Scripts that load models without Vaultwright, and the shell script that runs them in order. */
public final class SqlScripts {
    private final RepeatablePlan plan;
    private final EngineCli client;
    private final CsvTransfers handovers;
    private final Export export = new Export();

    private SqlScripts(RepeatablePlan plan) {
        this.plan = plan;
        this.client = plan.client();
        this.handovers = new CsvTransfers(plan);
    }

    public static Export of(PlanRequest request) {
        return new SqlScripts(new RepeatablePlan(request)).build();
    }

    private Export build() {
        plan.notes().forEach(export::note);
        String reading = handovers.export(export, "", "2-read-");
        export.add("1-create.sql", creation()).add("3-update.sql", update());
        export.add(
                "run.sh",
                Template.of(SqlScripts.class, "run.sh")
                        .with("client", client.command(false))
                        .with("reading", reading)
                        .with("givingTime", client.givingTime())
                        .toString());
        return export.add(
                "README.md",
                Template.of(SqlScripts.class, "README.md")
                        .with(
                                "models",
                                plan.runs().stream()
                                        .map(run -> "`" + run.model().file() + "`")
                                        .collect(joining(", ")))
                        .with(
                                "reading",
                                handovers.isEmpty()
                                        ? ""
                                        : "| `2-read-*.sql` | writes the rows of files and of other databases to CSV files, which the update copies in |")
                        .with("notes", export.notesAsList())
                        .toString());
    }

    private String creation() {
        ScriptText script = ScriptText.starting(client, "Creates the tables and views in a new database.");
        script.statements("All or nothing", client.hasTransactions() ? List.of("begin") : List.of());
        for (ScriptedRun run : plan.runs()) {
            script.heading(run.model().file());
            run.creation().forEach(script::task);
        }
        return script.statements("Done", client.hasTransactions() ? List.of("commit") : List.of())
                .toString();
    }

    private String update() {
        ScriptText script = ScriptText.starting(
                client, "Loads one delivery, and can be run again and again. It must stop at its first error.");
        plan.runs().stream()
                .map(run -> run.model().home().schema())
                .distinct()
                .forEach(schema -> client.lock(schema)
                        .ifPresent(lock -> script.task(new ScriptedRun.Task("Lock " + schema, lock))));
        plan.runs().forEach(run -> run.admission().forEach(script::task));
        String time = "coalesce(%s, %s)"
                .formatted(
                        client.dialect().cast("nullif(" + client.givenTime() + ", '')", DataType.TIMESTAMP),
                        client.dialect().clock());
        for (ScriptedRun run : plan.runs()) {
            addRun(script, run, time);
            time = "(select run_time from " + plan.runs().get(0).row() + ")";
        }
        return script.statements(
                        "Tidy up",
                        plan.runs().stream()
                                .map(run -> "drop table " + run.row())
                                .toList())
                .toString();
    }

    private void addRun(ScriptText script, ScriptedRun run, String time) {
        script.heading(run.model().file())
                .statements(
                        "Number the run",
                        List.of(
                                "drop table if exists " + run.row(),
                                "create table " + run.row() + " as\n" + run.rowQuery(time)))
                .task(run.timeCheck());
        run.opening().forEach(step -> add(script, step));
        script.statements("Drop what a failed run left", sql(run.closing(Statement.DropStaging.class)));
        run.in(Phase.STAGE, Phase.VET, Phase.BEGIN, Phase.LOAD, Phase.FINISH).forEach(step -> add(script, step));
        script.statements("Drop the staging", sql(run.closing(Statement.Temporary.class)));
    }

    private void add(ScriptText script, Step step) {
        if (step.action() instanceof StepAction.Copy copy) {
            script.lines(step.title(), handovers.loading(step, copy.into()));
        } else if (step.action() instanceof StepAction.Execute execute) {
            boolean rowsOnly = ScriptedRun.definesItself(step);
            script.transaction(
                    step.title(),
                    execute.statements().stream()
                            .filter(statement -> !rowsOnly || statement.effect() != Statement.Effect.NONE)
                            .map(Statement::sql)
                            .toList());
        } else {
            script.task(ScriptedRun.Task.of(step));
        }
    }

    private static List<String> sql(List<? extends Statement> statements) {
        return statements.stream().map(Statement::sql).toList();
    }
}
