package org.vaultwright.codegen.export.script;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.vaultwright.codegen.SqlPlanner;
import org.vaultwright.codegen.dialect.Dialects;
import org.vaultwright.codegen.export.client.EngineCli;
import org.vaultwright.codegen.plan.LoadMetadata;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.plan.ModelVersion;
import org.vaultwright.codegen.plan.RunBookkeeping;
import org.vaultwright.codegen.plan.RunValues;
import org.vaultwright.codegen.vault.define.AddedColumnHistory;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.ModelPaths;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Inspection;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.Plan;
import org.vaultwright.core.plan.PlanRequest;
import org.vaultwright.core.plan.SchemaState;
import org.vaultwright.core.plan.SourceShape;
import org.vaultwright.core.plan.SpellingRules;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.plan.UpdateOptions;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.HubTable;
import org.vaultwright.core.resolved.ModelLocation;
import org.vaultwright.core.resolved.PersonalColumns;
import org.vaultwright.core.resolved.PersonalData;
import org.vaultwright.core.resolved.ResolvedConnection;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.TableLists;
import org.vaultwright.core.resolved.VaultTable;
import org.vaultwright.core.run.Connectors;
import org.vaultwright.core.run.Failure;

/**
 * The plan of an update, made to be right on every run: as if the database were empty, with the run's number and
 * time looked up, and with files read by their pattern. All its models lie in one database.
 */
public final class RepeatablePlan {
    private final ResolvedProject project;
    private final List<ResolvedModel> models;
    private final EngineCli client;
    private final List<String> notes = new ArrayList<>();
    private final List<ScriptedRun> runs = new ArrayList<>();

    /** {@code today} is what an update would be planned from. Throws a {@link Failure} that names what can't be exported. */
    public RepeatablePlan(PlanRequest today) {
        project = today.project();
        models = today.targets().stream().filter(ResolvedModel::isLoaded).toList();
        if (models.isEmpty()) {
            throw new Failure("There is nothing to export: none of these models is loaded by an update.");
        }
        client = EngineCli.of(project, models.get(0).home().connection());
        notes.addAll(client.limits());
        models.forEach(this::admit);

        Map<CardId, SourceShape> sources = laterSources(today.inspection());
        PlanRequest creating = requestOn(today, new Inspection(Map.of(), sources));
        PlanRequest running = requestOn(today, new Inspection(evolved(today.inspection()), sources));
        RunValues noRun = new RunValues("0", client.dialect().clock(), true);
        Plan creation = new SqlPlanner().update(creating, model -> noRun);
        Plan update = new SqlPlanner().update(running, this::lookUps);
        for (int index = 0; index < models.size(); index++) {
            ResolvedModel model = models.get(index);
            ModelPlanning planning = new ModelPlanning(running, model, Dialects.in(project), lookUps(model));
            runs.add(new ScriptedRun(
                    planning,
                    row(model),
                    creationOf(
                            creation.models().get(index).steps(),
                            new VersionGuards(new ModelPlanning(creating, model, Dialects.in(project), noRun), client)),
                    new VersionGuards(planning, client).beforeRun(),
                    update.models().get(index).steps()));
        }
    }

    public ResolvedProject project() {
        return project;
    }

    public EngineCli client() {
        return client;
    }

    public List<ScriptedRun> runs() {
        return runs;
    }

    public List<String> notes() {
        return notes;
    }

    public static Failure refusal(String fault, String advice) {
        return new Failure(
                "Nothing was exported: %s. %s, or schedule 'vaultwright update' instead.".formatted(fault, advice));
    }

    private PlanRequest requestOn(PlanRequest today, Inspection inspection) {
        return new PlanRequest(project, models, UpdateOptions.DEFAULT, today.runTime(), inspection);
    }

    private void admit(ResolvedModel model) {
        ResolvedConnection own = connection(model);
        for (ResolvedModel below : model.upstream()) {
            if (!own.isSameDatabaseAs(connection(below))) {
                throw refusal(
                        "%s reads %s from another database, and a script can't copy only what is new"
                                .formatted(model.file(), below.file()),
                        "Leave it out of the targets, give both the same database");
            }
        }
        if (model instanceof ResolvedVault vault) {
            new PersonalData(vault)
                    .marks().stream()
                            .filter(mark -> mark.route() instanceof PersonalColumns.LinkEnd
                                    && TableLists.subjectOf(mark.table()).orElseThrow() instanceof HubTable)
                            .findFirst()
                            .ifPresent(mark -> {
                                throw refusal(
                                        "%s describes persons of %s, one link away, and a script can't erase what a new link row brings within reach"
                                                .formatted(
                                                        mark.table().name(),
                                                        mark.hub().name()),
                                        "Keep those attributes in a satellite of the link");
                            });
        }
        ResolvedConnection first = connection(models.get(0));
        if (!own.isSameDatabaseAs(first)) {
            throw refusal(
                    "%s and %s lie in different databases"
                            .formatted(models.get(0).file(), model.file()),
                    "Export each to a folder of its own");
        }
        if (!own.settings()
                .withName(first.name())
                .withDescription("")
                .equals(first.settings().withDescription(""))) {
            notes.add("%s runs on the connection %s, not on %s.".formatted(model.file(), first.name(), own.name()));
        }
    }

    private ResolvedConnection connection(ResolvedModel model) {
        return project.connection(model.home().connection()).orElseThrow();
    }

    private Map<CardId, SourceShape> laterSources(Inspection today) {
        Map<CardId, SourceShape> shapes = new HashMap<>();
        for (ResolvedModel model : models) {
            Set<Name> read = model.all(VaultTable.class).stream()
                    .flatMap(table -> table.sources().stream())
                    .collect(toSet());
            model.all(ResolvedSource.class).stream()
                    .filter(source -> read.contains(source.name()))
                    .forEach(source -> shapes.put(source.id(), laterShape(source, today)));
        }
        return shapes;
    }

    private SourceShape laterShape(ResolvedSource source, Inspection today) {
        if (source.card().unnests() || Connectors.needsExtraction(project, source)) {
            throw refusal(
                    "the source %s of %s %s, which only Vaultwright can read"
                            .formatted(
                                    source.name(),
                                    source.home().file(),
                                    source.card().unnests()
                                            ? "has 'path', 'each' or 'cdc'"
                                            : "lies on the connection "
                                                    + source.connection().orElseThrow()),
                    "Bring its rows into a flat table of the vault's database");
        }
        SourceShape shape = today.of(source)
                .orElseThrow(() -> refusal(
                        "the source %s of %s can't be read, so its columns aren't known"
                                .formatted(source.name(), source.home().file()),
                        "See what 'vaultwright check' says of it"));
        if (!(source.location() instanceof ResolvedSource.InFiles files)) {
            // What today's update may leave out, a script must still read.
            return shape.withPast(Optional.empty());
        }
        if (source.card().optional()) {
            notes.add("The source %s is optional, but a run stops while no file matches it.".formatted(source.name()));
        }
        return new FutureFileLayout(source, files, shape, SpellingRules.of(project, source, shape.memory())).shape();
    }

    /** The states of the vaults whose loads depend on their past. */
    private Map<ModelLocation, SchemaState> evolved(Inspection today) {
        Map<ModelLocation, SchemaState> states = new HashMap<>();
        for (ResolvedModel model : models) {
            SchemaState state = today.of(model.home());
            if (model instanceof ResolvedVault vault
                    && !new AddedColumnHistory(vault, state).facts().isEmpty()) {
                if (!new ModelVersion(model).isIn(state)) {
                    throw new Failure(
                            "Nothing was exported: the database is behind %s. Run 'vaultwright update' once, and export again."
                                    .formatted(model.file()));
                }
                states.put(model.home(), state.withDeliveries(Map.of()));
                notes.add(
                        "Tables of %s gained columns after they were first loaded, so this export fits only the database that it was made from."
                                .formatted(model.file()));
            }
        }
        return states;
    }

    private String row(ResolvedModel model) {
        Name file = Name.of(LoadMetadata.fingerprint(ModelPaths.between(Project.SETTINGS_FILE, model.file()))
                .substring(0, 6));
        return client.dialect().table(model.home().schema(), ModelPlanning.ownName("run", file));
    }

    private RunValues lookUps(ResolvedModel model) {
        return new RunValues(
                "(select run_id from " + row(model) + ")", "(select run_time from " + row(model) + ")", true);
    }

    private static List<ScriptedRun.Task> creationOf(List<Step> steps, VersionGuards fit) {
        return Stream.of(
                        steps.stream().filter(RunBookkeeping::readiesSchema).map(ScriptedRun.Task::of),
                        Stream.of(fit.noOtherOwner(), fit.beforeCreation()),
                        steps.stream()
                                .filter(step -> step.phase() == Phase.DEFINE || ScriptedRun.definesItself(step))
                                .map(ScriptedRun.Task::of),
                        Stream.of(fit.afterCreation()))
                .flatMap(tasks -> tasks)
                .toList();
    }
}
