package org.vaultwright.codegen.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Correction;
import org.vaultwright.core.plan.LoadSelection;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.RunStatus;
import org.vaultwright.core.plan.SchemaState;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.plan.Step.Role;
import org.vaultwright.core.plan.StepAction;

/** The steps that every model's run has around its loads: the schema, the run's record and the staging. */
public record RunBookkeeping(ModelPlanning planning, LoadSelection selection) {

    public static boolean opensStaging(Step step) {
        return step.role() == Role.OPENS_STAGING;
    }

    /** Whether it is one of the steps that ready a schema for a model's tables. */
    public static boolean readiesSchema(Step step) {
        return step.role() == Role.SETS_UP_THE_SCHEMA || step.role() == Role.NOTES_THE_OWNERS;
    }

    /** Whether it creates or changes a table or a view that outlasts the run. */
    public static boolean isDdl(Step step) {
        return step.phase() == Phase.DEFINE
                ? step.action() instanceof StepAction.Execute
                : step.role() == Role.SETS_UP_THE_SCHEMA;
    }

    /** To be called once the loads are planned, when the staging tables are known. */
    public void add() {
        if (planning.request().options().publish()) {
            new CatalogPublisher(planning, selection).add();
        }
        tellWhatAnErasureMisses();
        keepAdoptedRunTimes();
        keepAdoptedDeliveries();
        add(Phase.OPEN, Role.SETS_UP_THE_SCHEMA, "Create the schema and its records", new StepAction.Execute(setUp()));
        add(
                Phase.OPEN,
                Role.NOTES_THE_OWNERS,
                "Note which tables are this model's",
                new StepAction.Execute(planning.ownership().notes().stream().toList()));
        RunLog log = new RunLog(planning);
        // A correction finishes no load that a failed run has left half done.
        boolean isWhole = selection.isWhole() && planning.correction().isEmpty();
        add(Phase.OPEN, Role.OPENS_THE_RECORD, "Record the run", log.open(isWhole));
        if (planning.request().options().correction() instanceof Correction.Undo
                && planning.correction().isEmpty()) {
            add(Phase.BEGIN, "Record that the runs after this one's time are undone", log.undoLaterRuns());
        }
        add(
                Phase.OPEN,
                "Drop what an earlier run left",
                drops(planning.ownership().leftovers().map(planning::table)));
        add(Phase.BEGIN, "Record that rows will change", log.beginLoading());
        new ModelVersion(planning.model()).note(planning, isWhole);
        add(Phase.FINISH, "Record the success", log.end(RunStatus.SUCCEEDED));
        add(Phase.CLOSE, Role.RECORDS_A_FAILURE, "Record a failure, if there was one", log.end(RunStatus.FAILED));
        if (!planning.stagingTables().isEmpty() || planning.upperFunction().isPresent()) {
            add(
                    Phase.OPEN,
                    Role.OPENS_STAGING,
                    "Open the place for staging tables",
                    StepAction.Execute.of(planning.dialect().openStaging()));
            add(Phase.CLOSE, "Drop the staging tables", drops(planning.stagingTables().stream()));
        }
        planning.upperFunction().ifPresent(function -> {
            add(Phase.OPEN, "Define the upper case that is the same on every engine", temporary(function.create()));
            add(Phase.CLOSE, "Drop the run's functions", temporary(function.drop()));
        });
    }

    private List<Statement> setUp() {
        Dialect dialect = planning.dialect();
        SchemaState state = planning.state();
        List<Statement> statements = new ArrayList<>();
        if (!state.exists()) {
            statements.add(Statement.of("create schema if not exists "
                    + dialect.name(planning.model().home().schema())));
        }
        TableOwnership ownership = planning.ownership();
        if (ownership.lacksRecordTable(SchemaState.RUNS, RunLog.COLUMNS)) {
            statements.addAll(dialect.createTable(planning.table(SchemaState.RUNS), RunLog.COLUMNS));
        }
        if (ownership.lacksRecordTable(LoadMetadata.TABLE, LoadMetadata.COLUMNS)) {
            statements.addAll(dialect.createTable(planning.table(LoadMetadata.TABLE), LoadMetadata.COLUMNS));
        }
        ownership.claimed().stream()
                .filter(state.replicatedWithoutIdentity()::contains)
                .forEach(table ->
                        statements.addAll(Statement.allOf(dialect.identifyRowsForReplication(planning.table(table)))));
        return statements;
    }

    /** A model's history only moves forward, under a new name too. */
    private void keepAdoptedRunTimes() {
        List<String> models = planning.ownership().formerModels();
        if (!models.isEmpty()) {
            add(
                    Phase.OPEN,
                    "Check the run time",
                    new StepAction.Guard(
                            new RunLog(planning).laterRunsOf(models),
                            "The run time is earlier than the last run of the model whose tables are adopted",
                            "History only moves forward: choose a later time."));
        }
    }

    private void tellWhatAnErasureMisses() {
        List<Name> leftOver = planning.ownership().unclaimed();
        if (planning.request().options().correction() instanceof Correction.Erase erase
                && !erase.lift()
                && !leftOver.isEmpty()) {
            planning.report(Finding.warning(
                    "DV123",
                    Place.of(planning.model().file()),
                    "The erasure doesn't reach %s in %s, which earlier versions of the model made. Drop those that describe persons.",
                    leftOver,
                    planning.model().home().schema()));
        }
    }

    private void keepAdoptedDeliveries() {
        List<String> models = planning.ownership().formerModels();
        if (!models.isEmpty()
                && planning.state().table(RecordTable.DELIVERIES.name()).isPresent()) {
            Dialect dialect = planning.dialect();
            add(
                    Phase.OPEN,
                    "Take over the record of deliveries",
                    List.of("update %s set model = %s where model in (%s)"
                            .formatted(
                                    planning.table(RecordTable.DELIVERIES.name()),
                                    RunLog.model(dialect, planning.model()),
                                    Sql.list(models.stream().map(dialect::text)))));
        }
    }

    private static StepAction drops(Stream<String> tables) {
        return new StepAction.Execute(
                tables.<Statement>map(Statement.DropStaging::new).toList());
    }

    private static StepAction temporary(List<String> statements) {
        return new StepAction.Execute(
                statements.stream().<Statement>map(Statement.OnStaging::new).toList());
    }

    private void add(Phase phase, String title, StepAction action) {
        add(phase, Role.ORDINARY, title, action);
    }

    private void add(Phase phase, Role role, String title, StepAction action) {
        if (!action.sql().isEmpty()) {
            planning.add(phase, role, title, null, action, List.of());
        }
    }

    private void add(Phase phase, String title, List<String> statements) {
        add(phase, title, StepAction.Execute.of(statements));
    }
}
