package org.vaultwright.codegen.plan;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.plan.Action;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.RunStatus;
import org.vaultwright.core.plan.SchemaState;
import org.vaultwright.core.plan.Selection;
import org.vaultwright.core.plan.Statement;

/** The steps that every model's run has around its loads: the schema, the run's record and the staging. */
public record Frame(Planning planning, Selection selection) {
    private static final String STAGING_PREFIX = "vw_stg_";

    /** To be called once the loads are planned, when the staging tables are known. */
    public void add() {
        List<String> setUp = setUp();
        if (planning.request().options().publish()) {
            new Catalog(planning, selection).add();
        }
        if (planning.request().options().noDdl()) {
            refuseDdl(setUp);
        }
        RunLog log = new RunLog(planning);
        add(Phase.OPEN, "Create the schema and its records", setUp);
        add(Phase.OPEN, "Record the run", log.open(selection.isWhole()));
        add(Phase.OPEN, "Sweep up after an earlier run", drops(leftovers()));
        add(Phase.BEGIN, "Record that rows will change", log.beginLoading());
        new ModelVersion(planning.model()).note(planning, selection.isWhole());
        add(Phase.FINISH, "Record the success", log.end(RunStatus.SUCCEEDED));
        add(Phase.CLOSE, "Record a failure, if there was one", log.end(RunStatus.FAILED));
        if (!planning.stagingTables().isEmpty()) {
            add(Phase.OPEN, "Make room for staging", planning.dialect().openStaging());
            add(Phase.CLOSE, "Drop the staging tables", drops(planning.stagingTables().stream()));
        }
        planning.upperFunction().ifPresent(function -> {
            add(Phase.OPEN, "Define the upper case that is the same on every engine", function.create());
            add(Phase.CLOSE, "Drop the run's functions", function.drop());
        });
    }

    private List<String> setUp() {
        Dialect dialect = planning.dialect();
        SchemaState state = planning.state();
        List<String> statements = new ArrayList<>();
        if (!state.exists()) {
            statements.add("create schema if not exists "
                    + dialect.name(planning.model().home().schema()));
        }
        if (state.table(SchemaState.RUNS).isEmpty()) {
            statements.add(dialect.createTable(planning.table(SchemaState.RUNS), RunLog.COLUMNS));
        }
        if (state.table(Facts.TABLE).isEmpty()) {
            statements.add(dialect.createTable(planning.table(Facts.TABLE), Facts.COLUMNS));
        }
        return statements;
    }

    private void refuseDdl(List<String> setUp) {
        Stream<String> defining = planning.steps().stream()
                .filter(step -> step.phase() == Phase.DEFINE && step.action() instanceof Action.Execute)
                .flatMap(step -> step.action().sql().stream());
        String script =
                Stream.concat(setUp.stream(), defining).map(sql -> sql + ";").collect(joining("\n"));
        if (!script.isEmpty()) {
            planning.report(Finding.error(
                    "CO023",
                    Place.of(planning.model().file()),
                    "The database doesn't fit the model, and --no-ddl forbids changing it. Have this run on the connection %s:\n%s",
                    planning.connection(),
                    script));
        }
    }

    private Stream<String> leftovers() {
        return planning.state().tables().values().stream()
                .filter(table -> !table.isView() && table.name().folded().startsWith(STAGING_PREFIX))
                .map(table -> planning.table(table.name()));
    }

    private static List<String> drops(Stream<String> tables) {
        return tables.map(table -> "drop table if exists " + table).toList();
    }

    private void add(Phase phase, String title, Action action) {
        planning.add(phase, title, null, action, List.of());
    }

    private void add(Phase phase, String title, List<String> statements) {
        if (!statements.isEmpty()) {
            Action action =
                    new Action.Execute(statements.stream().map(Statement::of).toList());
            add(phase, title, action);
        }
    }
}
