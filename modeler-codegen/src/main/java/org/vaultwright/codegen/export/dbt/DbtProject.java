package org.vaultwright.codegen.export.dbt;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.export.Export;
import org.vaultwright.codegen.export.Jinja;
import org.vaultwright.codegen.export.Template;
import org.vaultwright.codegen.export.client.EngineCli;
import org.vaultwright.codegen.export.script.CsvTransfers;
import org.vaultwright.codegen.export.script.RepeatablePlan;
import org.vaultwright.codegen.export.script.ScriptText;
import org.vaultwright.codegen.export.script.ScriptedRun;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.PlanRequest;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.ResolvedCardTest;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.SnapshotTable;
import org.vaultwright.core.source.TableName;

/** The files of a dbt project that loads some models. */
public final class DbtProject {
    private final RepeatablePlan plan;
    private final EngineCli client;
    private final Dialect dialect;
    private final DbtReferences relations;
    private final DbtPropertyFiles properties;
    private final Export export = new Export();
    private final Map<Path, String> ends = new HashMap<>();

    private DbtProject(RepeatablePlan plan) {
        this.plan = plan;
        this.client = plan.client();
        this.dialect = client.dialect();
        this.relations = new DbtReferences(dialect);
        this.properties = new DbtPropertyFiles(dialect, relations);
    }

    public static Export of(PlanRequest request) {
        return new DbtProject(new RepeatablePlan(request)).build();
    }

    private Export build() {
        plan.notes().forEach(export::note);
        plan.runs().forEach(this::addRun);
        if (!relations.sources().isEmpty()) {
            export.add("models/staging/_sources.yml", properties.ofSources());
        }
        DbtHook hook = new DbtHook(client, relations);
        List<ScriptedRun.Task> creation =
                plan.runs().stream().flatMap(run -> run.creation().stream()).toList();
        ScriptedRun.Task session =
                new ScriptedRun.Task("As an update reads values", StepAction.Execute.of(client.session()));
        export.add(
                "macros/vw_create.sql",
                template("vw_create.sql")
                        .with("statements", hook.operation(creation))
                        .toString());
        export.add(
                "macros/vaultwright.sql",
                template("vaultwright.sql")
                        .with("session", hook.statements(session))
                        .toString());
        export.add(
                "macros/materializations.sql", template("materializations.sql").toString());
        String name = projectName();
        export.add(
                "dbt_project.yml",
                template("dbt_project.yml").with("name", name).toString());
        export.add("profiles.yml", profile(name));
        String landing = addLanding();
        return export.add(
                "README.md",
                template("README.md")
                        .with("name", name)
                        .with("landing", landing)
                        .with("notes", export.notesAsList())
                        .toString());
    }

    private void addRun(ScriptedRun run) {
        ResolvedModel model = run.model();
        DbtRunModels nodes = new DbtRunModels(run, client, relations, this::addNode);
        addSources(run);
        ends.put(
                model.file(),
                nodes.add(model.upstream().stream()
                        .flatMap(below -> Stream.ofNullable(ends.get(below.file())))
                        .toList()));
        if (!model.tables().isEmpty()) {
            export.add(
                    "models/%s/_%s.yml"
                            .formatted(
                                    DbtRunModels.folderOf(model),
                                    relations.newName(model.file().toString())),
                    properties.ofModels(model.tables(), nodes.names()));
        }
        for (ResolvedCardTest test : model.tests()) {
            String query = "select * from "
                    + Sql.bracketed(test.sql()
                            .render(relation ->
                                    dialect.table(relation.table().home().schema(), relation.name())))
                    + " as failing";
            export.add("tests/" + relations.newName(test.name().text()) + ".sql", relations.referring(query, ""));
        }
        for (SnapshotTable snapshot : model.all(SnapshotTable.class)) {
            ResolvedSource source =
                    ((ResolvedVault) model).source(snapshot.sources().get(0));
            String name = relations.newName(snapshot.name() + "_native");
            export.add(
                    "snapshots/" + name + ".sql",
                    new NativeSnapshot(snapshot, source, dialect)
                            .text(name, requireNonNull(nodes.names().get(source.id()))));
            export.note(
                    "The snapshot %s is an incremental model, since dbt's own kind would keep another history. That kind is in snapshots/%s.sql, and is off unless native_snapshots is set."
                            .formatted(snapshot.name(), name));
        }
        noteWarnings(run);
    }

    private void addSources(ScriptedRun run) {
        ResolvedModel model = run.model();
        model.upstream().stream()
                .filter(below -> !ends.containsKey(below.file()))
                .flatMap(below -> below.tables().stream())
                .forEach(table -> table.relations()
                        .forEach(name -> relations.addSource(table.home().schema(), name)));
        for (ResolvedSource source : model.all(ResolvedSource.class)) {
            if (source.location() instanceof ResolvedSource.InTable table
                    && run.planning().reaches(table.connection())) {
                List<String> parts = client.partsOf(table.table());
                if (parts.size() == 2
                        && parts.stream().allMatch(part -> Jinja.text(part).equals(part))) {
                    relations.addSource(
                            TableName.sql(table.table(), dialect::name, dialect::quoted), parts.get(0), parts.get(1));
                } else {
                    export.note("The source %s is read by its name, not as a dbt source: write it as schema.table."
                            .formatted(source.name()));
                }
            }
        }
        copies(run)
                .forEach(copy -> relations.addSource(
                        model.home().schema(), relations.moveInto(model.home().schema(), copy.into())));
    }

    private static Stream<StepAction.Copy> copies(ScriptedRun run) {
        return run.steps().stream()
                .map(Step::action)
                .filter(StepAction.Copy.class::isInstance)
                .map(StepAction.Copy.class::cast);
    }

    private void noteWarnings(ScriptedRun run) {
        String cards = run.steps().stream()
                .filter(DbtRunModels::warns)
                .map(step -> step.card() == null
                        ? run.model().file().toString()
                        : step.card().key().text())
                .distinct()
                .collect(joining(", "));
        if (!cards.isEmpty()) {
            export.note(
                    "An update may warn of rejected or left-out rows and of conflicts in %s. dbt loads the same rows, but gives no warning."
                            .formatted(cards));
        }
    }

    private void addNode(DbtModel node) {
        List<String> config = new ArrayList<>(List.of(
                "materialized='" + node.materialized().name().toLowerCase(Locale.ROOT) + "'",
                "schema=" + Jinja.string(dialect.stored(node.schema())),
                "alias=" + Jinja.string(dialect.stored(node.alias()))));
        if (node.materialized() == DbtModel.Materialization.INCREMENTAL) {
            config.addAll(List.of("incremental_strategy='append'", "full_refresh=false"));
        }
        if (node.materialized() != DbtModel.Materialization.VW_VIEW) {
            config.addAll(client.dbtStorage());
        }
        List<String> macros = new ArrayList<>();
        BiConsumer<String, String> hook = (when, sql) -> {
            if (!sql.isEmpty()) {
                config.add("%s_hook='{{ %1$s_%s() }}'".formatted(when, node.name()));
                macros.add("{%% macro %s_%s() %%}\n%s\n{%% endmacro %%}".formatted(when, node.name(), sql));
            }
        };
        hook.accept("pre", new DbtHook(client, relations).of(node.before()));
        hook.accept("post", new DbtHook(client, relations).of(node.after()));
        if (!macros.isEmpty()) {
            export.add("macros/hooks/" + node.name() + ".sql", String.join("\n\n", macros));
        }
        export.add(
                "models/%s/%s.sql".formatted(node.folder(), node.name()),
                "{{ config(\n    %s\n) }}\n%s\n%s\n"
                        .formatted(
                                String.join(",\n    ", config),
                                node.waitsFor().stream()
                                        .map(name -> "-- depends_on: {{ ref('" + name + "') }}\n")
                                        .collect(joining()),
                                relations.referring(node.query(), dialect.table(node.schema(), node.alias()))
                                        + (node.materialized() == DbtModel.Materialization.VW_VIEW
                                                ? ""
                                                : "\n{{ vw_limit() }}")));
    }

    /** dbt moves no rows between databases. Gives the README's line for the script that does. */
    private String addLanding() {
        CsvTransfers handovers = new CsvTransfers(plan);
        if (handovers.isEmpty()) {
            return "";
        }
        ScriptText script = ScriptText.starting(client, "Fills the landing tables that dbt reads as sources.");
        for (ScriptedRun run : plan.runs()) {
            for (Step step : run.in(Phase.STAGE)) {
                if (step.action() instanceof StepAction.Copy copy) {
                    Name schema = run.model().home().schema();
                    String table = dialect.table(schema, relations.moveInto(schema, copy.into()));
                    List<Column> columns =
                            copy.columns().stream().map(Column::attribute).toList();
                    script.statements(
                                    "Create the table for its rows",
                                    Stream.concat(
                                                    Stream.of("begin", "drop table if exists " + table),
                                                    dialect.createTable(table, columns).stream()
                                                            .map(Statement::sql))
                                            .toList())
                            .lines(step.title(), handovers.loading(step, table) + "\ncommit;");
                    export.note(
                            "dbt can't reach the source %s. Run landing/land.sh before each run: it copies its rows into %s."
                                    .formatted(
                                            plan.project()
                                                    .card(requireNonNull(step.card()))
                                                    .orElseThrow()
                                                    .name(),
                                            table));
                }
            }
        }
        String reading = handovers.export(export, "landing/", "read-");
        export.add("landing/land.sql", script.toString())
                .add(
                        "landing/land.sh",
                        template("land.sh")
                                .with("reading", reading)
                                .with("client", client.command(false))
                                .toString());
        return "sh landing/land.sh            # before each run: copy the sources that dbt can't reach";
    }

    private String profile(String name) {
        Map<String, Object> output = new TreeMap<>(client.dbtOutput());
        output.put("schema", dialect.stored(plan.runs().get(0).model().home().schema()));
        output.put("threads", 1);
        return DbtPropertyFiles.yaml(DbtPropertyFiles.mapping(
                name, DbtPropertyFiles.mapping("target", "main", "outputs", DbtPropertyFiles.mapping("main", output))));
    }

    private String projectName() {
        String name = plan.project()
                .project()
                .settings()
                .name()
                .toLowerCase(Locale.ROOT)
                .replaceAll("\\W+", "_");
        return (name.matches("[a-z].*") ? name : "my") + "_vault";
    }

    private static Template template(String name) {
        return Template.of(DbtProject.class, name);
    }
}
