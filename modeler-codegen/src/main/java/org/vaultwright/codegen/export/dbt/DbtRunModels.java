package org.vaultwright.codegen.export.dbt;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.export.client.EngineCli;
import org.vaultwright.codegen.export.dbt.DbtModel.Materialization;
import org.vaultwright.codegen.export.script.ScriptedRun;
import org.vaultwright.codegen.plan.LoadMetadata;
import org.vaultwright.codegen.plan.RunBookkeeping;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.vault.TableSetup;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.SchemaState;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.Table;

/** Turns one model's run into dbt models: begin, staging, the vetting, a model for each table, and end. */
final class DbtRunModels {
    private static final String RUN_FOLDER = "run";
    private static final String STAGING_FOLDER = "staging";
    private static final Name LOADED = Name.of("loaded_by_dbt");

    private final ScriptedRun run;
    private final EngineCli client;
    private final Dialect dialect;
    private final DbtReferences relations;
    private final Consumer<DbtModel> out;
    private final Name schema;
    private final Name row;
    private final Map<CardId, String> names = new LinkedHashMap<>();
    private final Map<String, String> views = new HashMap<>();

    DbtRunModels(ScriptedRun run, EngineCli client, DbtReferences relations, Consumer<DbtModel> out) {
        this.run = run;
        this.client = client;
        this.dialect = client.dialect();
        this.relations = relations;
        this.out = out;
        this.schema = run.model().home().schema();
        this.row = relations.moveInto(schema, run.row());
        run.closing(Statement.DropStaging.class).forEach(drop -> relations.moveInto(schema, drop.table()));
        run.creation().stream()
                .flatMap(task -> task.action().all(Statement.CreateView.class).stream())
                .forEach(view -> views.put(view.view(), view.query()));
        dialect.upperFunction(schema).ifPresent(function -> relations.moveInto(schema, function.name()));
    }

    static String folderOf(ResolvedModel model) {
        return switch (model.model().layer()) {
            case VAULT -> "raw_vault";
            case BUSINESS -> "business_vault";
            case DIMENSIONAL -> "marts";
        };
    }

    /** dbt wouldn't show what such a step says. */
    static boolean warns(Step step) {
        return step.action() instanceof StepAction.Notice;
    }

    /** The name of the model of each table, and of each source's staging. */
    Map<CardId, String> names() {
        return names;
    }

    /** Adds the models, the first of which waits for those named. Gives the name of the last. */
    String add(List<String> upstream) {
        String begin = begin(upstream);
        List<String> staged = new ArrayList<>(List.of(begin));
        for (Step step : run.in(Phase.STAGE)) {
            if (!step.action()
                    .all(Statement.Temporary.class)
                    .equals(step.action().all(Statement.class))) {
                throw new IllegalStateException("dbt has no place for the step '" + step.title() + "'");
            }
            step.action().all(Statement.Stage.class).forEach(stage -> staged.add(stage(step, stage, begin)));
        }
        Set<CardId> tables = run.model().tables().stream().map(Table::id).collect(toSet());
        List<Step> ofSources = run.in(Phase.LOAD).stream()
                .filter(step -> !tables.contains(step.card()) && !warns(step))
                .toList();
        Stream<Step> rejecting = ofSources.stream().filter(step -> step.after().isEmpty());
        Stream<Step> recording = ofSources.stream().filter(step -> !step.after().isEmpty());
        String vetted = milestone(
                "vetted",
                Stream.concat(run.in(Phase.VET, Phase.BEGIN).stream().filter(not(DbtRunModels::warns)), rejecting)
                        .map(ScriptedRun.Task::of),
                staged);
        run.model().tables().forEach(table -> addTable(table, vetted));
        return milestone(
                "end",
                Stream.concat(
                        Stream.concat(recording, run.in(Phase.FINISH).stream()).map(ScriptedRun.Task::of),
                        Stream.of(sweeping())),
                Stream.concat(Stream.of(vetted), names.values().stream()).toList());
    }

    private String begin(List<String> upstream) {
        List<ScriptedRun.Task> after = new ArrayList<>(List.of(run.timeCheck(), sweeping()));
        run.opening().stream()
                .filter(not(RunBookkeeping::opensStaging))
                .map(ScriptedRun.Task::of)
                .forEach(after::add);
        return add(new DbtModel(
                nameOf("begin"),
                RUN_FOLDER,
                Materialization.TABLE,
                schema,
                row,
                run.rowQuery(dialect.cast(DbtReferences.RUN_TIME, DataType.TIMESTAMP)),
                run.admission(),
                after,
                upstream));
    }

    private String milestone(String word, Stream<ScriptedRun.Task> tasks, List<String> waitsFor) {

        return add(new DbtModel(
                nameOf(word),
                RUN_FOLDER,
                Materialization.TABLE,
                schema,
                row.plus("_" + word),
                "select run_id from " + run.row(),
                tasks.toList(),
                List.of(),
                waitsFor));
    }

    private String nameOf(String milestone) {
        return relations.newName(run.model().file() + "_" + milestone);
    }

    private String stage(Step step, Statement.Stage stage, String begin) {
        Name alias = relations.moveInto(schema, stage.table());
        String name = relations.newName("stg_" + alias.without("vw_stg_rows_", "vw_stg_"));
        run.model().all(ResolvedSource.class).stream()
                .filter(source -> source.id().equals(step.card()))
                .forEach(source -> names.putIfAbsent(source.id(), name));
        return add(new DbtModel(
                name,
                STAGING_FOLDER,
                Materialization.TABLE,
                schema,
                alias,
                stage.query(),
                List.of(),
                List.of(),
                List.of(begin)));
    }

    private void addTable(Table table, String vetted) {
        List<Step> loads = run.in(Phase.LOAD).stream()
                .filter(step -> table.id().equals(step.card()) && !warns(step))
                .toList();
        List<String> waitsFor = Stream.concat(
                        Stream.of(vetted),
                        table.reads().stream().flatMap(read -> Stream.ofNullable(names.get(read.id()))))
                .toList();
        String name = relations.newName(table.name().text());
        names.put(table.id(), name);
        add(
                loads.stream().anyMatch(ScriptedRun::definesItself)
                        ? rebuilt(table, name, loads, waitsFor)
                        : incremental(table, name, loads, waitsFor));
        for (Name companion : table.companions()) {
            String query = views.get(dialect.table(schema, companion));
            if (query != null) {
                add(new DbtModel(
                        relations.newName(companion.text()),
                        folderOf(run.model()) + "/views",
                        Materialization.VW_VIEW,
                        schema,
                        companion,
                        query,
                        List.of(),
                        List.of(),
                        List.of(name)));
            }
        }
    }

    /** A view, or a table whose columns only its query knows. Our own materializations keep these. */
    private DbtModel rebuilt(Table table, String name, List<Step> loads, List<String> waitsFor) {
        StepAction defining = loads.stream()
                .filter(ScriptedRun::definesItself)
                .findFirst()
                .orElseThrow()
                .action();
        Optional<Statement.CreateView> view =
                defining.all(Statement.CreateView.class).stream().findFirst();
        String query = view.map(Statement.CreateView::query)
                .orElseGet(() -> defining.all(Statement.CreateLike.class).get(0).query());
        List<ScriptedRun.Task> before = loads.stream()
                .filter(not(ScriptedRun::definesItself))
                .map(ScriptedRun.Task::of)
                .toList();
        List<String> setUp = view.isPresent() ? List.of() : new TableSetup(run.planning(), table).statements();
        return new DbtModel(
                name,
                folderOf(run.model()),
                view.isPresent() ? Materialization.VW_VIEW : Materialization.VW_TABLE,
                schema,
                table.name(),
                query,
                before,
                List.of(new ScriptedRun.Task("Set it up", StepAction.Execute.of(setUp))),
                waitsFor);
    }

    private DbtModel incremental(Table table, String name, List<Step> loads, List<String> waitsFor) {
        IncrementalModelParts load = new IncrementalModelParts(client, table, loads);
        LoadMetadata facts = new LoadMetadata(run.planning());
        String runId = dialect.cast(run.planning().run().id(), DataType.TEXT);
        String stale = Sql.of("""
                select {run} as run_id
                where not exists (
                  select 1 from {runs} where run_id = {run} and status = 'running' and {runText} is distinct from {loaded})
                """)
                .with("runs", dialect.table(schema, SchemaState.RUNS))
                .with("run", run.planning().run().id())
                .with("runText", runId)
                .with("loaded", facts.latest(table.name(), LOADED))
                .toString();
        List<ScriptedRun.Task> before = new ArrayList<>();
        before.add(new ScriptedRun.Task(
                "What is staged may be loaded only once",
                new StepAction.Guard(
                        stale,
                        table.name() + " was selected without its staging, which is that of an earlier run.",
                        "Select it as +" + name + ".")));
        before.addAll(load.before());
        List<ScriptedRun.Task> after = new ArrayList<>(load.after());
        after.add(new ScriptedRun.Task(
                "Note that this run has loaded it",
                new StepAction.Execute(List.of(facts.note(table.name(), LOADED, runId)))));
        return new DbtModel(
                name,
                folderOf(run.model()),
                Materialization.INCREMENTAL,
                schema,
                table.name(),
                load.query(),
                before,
                after,
                waitsFor);
    }

    /** Drops the staging tables that hooks make. The others are models, or are filled before dbt runs. */
    private ScriptedRun.Task sweeping() {
        Set<String> kept = run.in(Phase.STAGE).stream()
                .flatMap(step -> step.action() instanceof StepAction.Copy copy
                        ? Stream.of(copy.into())
                        : step.action().all(Statement.Stage.class).stream().map(Statement.Stage::table))
                .collect(toSet());
        List<Statement> drops = run.closing(Statement.DropStaging.class).stream()
                .filter(drop -> !kept.contains(drop.table()))
                .map(Statement.class::cast)
                .toList();
        return new ScriptedRun.Task("Drop the hooks' staging tables", new StepAction.Execute(drops));
    }

    private String add(DbtModel node) {
        out.accept(node);
        relations.addModel(node);
        return node.name();
    }
}
