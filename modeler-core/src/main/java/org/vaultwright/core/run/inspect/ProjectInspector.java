package org.vaultwright.core.run.inspect;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.plan.Correction;
import org.vaultwright.core.plan.DeliveriesAtHand;
import org.vaultwright.core.plan.Inspection;
import org.vaultwright.core.plan.LoadSelection;
import org.vaultwright.core.plan.LoadedSourceTraits;
import org.vaultwright.core.plan.PlanRequest;
import org.vaultwright.core.plan.Planner;
import org.vaultwright.core.plan.SchemaState;
import org.vaultwright.core.plan.SourceShape;
import org.vaultwright.core.plan.UpdateOptions;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.ModelLocation;
import org.vaultwright.core.resolved.ResolvedConnection;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.Table;
import org.vaultwright.core.resolved.VaultConventions;
import org.vaultwright.core.resolver.ProjectResolver;
import org.vaultwright.core.run.Cancellation;
import org.vaultwright.core.run.ConnectionSettingsCheck;
import org.vaultwright.core.run.Connectors;
import org.vaultwright.core.run.Database;
import org.vaultwright.core.run.Databases;
import org.vaultwright.core.run.Failure;
import org.vaultwright.core.run.Rows;
import org.vaultwright.core.source.SourceInspector;

/** One read-only look at the databases and the sources of some models. */
final class ProjectInspector {
    private static final String CANNOT_WRITE = "CO012";

    private final ResolvedProject project;
    private final Planner planner;
    private final Databases databases;
    private final Cancellation cancellation;
    private final UpdateOptions options;
    private final Set<Name> reachable = new HashSet<>();
    private final Map<ModelLocation, SchemaState> schemas = new HashMap<>();
    private final Map<CardId, List<TypedColumn>> discovered;
    private final List<Finding> findings = new ArrayList<>();

    ProjectInspector(
            ResolvedProject project,
            Planner planner,
            Databases databases,
            Cancellation cancellation,
            UpdateOptions options) {
        this.options = options;
        this.planner = planner;
        this.project = project;
        this.databases = databases;
        this.cancellation = cancellation;
        this.discovered = new ConcurrentHashMap<>(project.surroundings().discovered());
    }

    /** The project resolved anew with what was found, and that itself. */
    record Result(ResolvedProject project, Inspection inspection, List<Finding> findings) {}

    /** With {@code sparing}, the files that an update wouldn't read are not looked into. */
    Result of(TargetModels targets, LoadSelection selection, SourceInspector inspector, boolean sparing) {
        List<ResolvedModel> models = targets.in(project);

        List<ResolvedModel> seen = withUpstream(models)
                .map(ResolvedModel::file)
                .distinct()
                .flatMap(file -> project.model(file).stream())
                .toList();
        Stream.concat(
                        seen.stream().map(model -> model.home().connection()),
                        sources(models, selection).flatMap(source -> source.connection().stream()))
                .distinct()
                .flatMap(name -> project.connection(name).stream())
                .forEach(this::reach);
        seen.forEach(
                model -> read(model, selection.touches(model) && targets.files().contains(model.file())));

        // What a source is asked for depends on the columns that it turns out to have.
        sources(models, selection).filter(this::isReachable).toList().parallelStream()
                .forEach(source -> inspect(project, source, inspector, sparing)
                        .shape()
                        .filter(shape -> !shape.columns().isEmpty())
                        .ifPresent(shape -> discovered.put(source.id(), shape.columns())));
        ResolvedProject informed = ProjectResolver.resolve(
                project.project(), project.surroundings().knowing(discovered));
        Map<CardId, SourceShape> shapes = new HashMap<>();
        sources(targets.in(informed), selection).filter(this::isReachable).forEach(source -> {
            SourceInspector.Result result = inspect(informed, source, inspector, sparing);
            result.shape().ifPresent(shape -> shapes.put(source.id(), shape));
            findings.addAll(result.findings());
        });
        if (Stream.concat(findings.stream(), informed.findings().stream()).noneMatch(Finding::isError)) {
            PlanRequest request = new PlanRequest(
                    informed,
                    targets.in(informed),
                    options,
                    VaultConventions.GHOST_DATE,
                    new Inspection(schemas, Map.copyOf(shapes)));
            sources(targets.in(informed), selection).forEach(source -> addArchived(request, source, inspector, shapes));
        }
        cancellation.check();
        return new Result(informed, new Inspection(schemas, shapes), findings);
    }

    private void addArchived(
            PlanRequest request, ResolvedSource source, SourceInspector inspector, Map<CardId, SourceShape> shapes) {
        SourceShape shape = shapes.get(source.id());
        if (shape != null) {
            planner.archiveExport(request, source).ifPresent(export -> {
                SourceInspector.Result result =
                        inspector.inspect(export, databases.of(source.home().connection()), shape.memory());
                findings.addAll(result.findings());
                shapes.put(source.id(), shape.withArchived(result.shape().flatMap(SourceShape::archived)));
            });
        }
    }

    static boolean isAboutWriting(Finding finding) {
        return finding.code().equals(CANNOT_WRITE);
    }

    private SourceInspector.Result inspect(
            ResolvedProject resolved, ResolvedSource source, SourceInspector inspector, boolean sparing) {
        ResolvedVault vault = (ResolvedVault) resolved.model(source.id().file()).orElseThrow();
        SchemaState state = schemas.getOrDefault(vault.home(), SchemaState.EMPTY);
        Optional<Correction.Restate> restate = options.restating(source);
        if (restate.isPresent() && source.connection().isEmpty()) {
            // Today's file of an undated source is the next update's business, and a loaded file may be gone.
            LoadedSourceTraits memory = planner.memory(vault, state, source);
            return source.isDated()
                    ? inspector.inspect(
                            source.withCard(source.card().withOptional(true)),
                            memory,
                            files -> Set.copyOf(new DeliveriesAtHand(
                                            source,
                                            state.deliveriesOf(source.name()),
                                            files,
                                            restate.get().without())
                                    .leftOutFiles()))
                    : new SourceInspector.Result(
                            Optional.of(SourceShape.of(List.of()).withMemory(memory)), List.of());
        }
        return inspector.inspect(
                source,
                planner.memory(vault, state, source),
                files -> sparing ? planner.loaded(vault, state, source, files) : Set.of());
    }

    private static Stream<ResolvedSource> sources(List<ResolvedModel> models, LoadSelection selection) {
        return withUpstream(models)
                .flatMap(model -> model.all(ResolvedSource.class).stream())
                .filter(selection::has)
                .distinct();
    }

    private static Stream<ResolvedModel> withUpstream(List<ResolvedModel> models) {
        return models.stream().flatMap(model -> Stream.concat(Stream.of(model), model.upstream().stream()));
    }

    private boolean isReachable(ResolvedSource source) {
        return source.connection().map(reachable::contains).orElse(true);
    }

    private void reach(ResolvedConnection connection) {
        if (ConnectionSettingsCheck.errors(connection).isEmpty()) {
            try {
                databases.of(connection.name()).reach();
                reachable.add(connection.name());
            } catch (Failure failure) {
                cancellation.check();
                findings.add(Finding.error("CO010", connection.place(), "%s", failure.getMessage()));
            }
        }
    }

    private void read(ResolvedModel model, boolean toWrite) {
        ModelLocation home = model.home();
        if (!reachable.contains(home.connection())
                || Connectors.readOnly(project, home.connection()).isPresent()) {
            return;
        }
        Database database = databases.of(home.connection());
        Place place = project.connection(home.connection()).orElseThrow().place();
        try {
            List<Name> tables = Named.names(model.tables());
            List<String> obstacles = database.backend().obstacles(database, home.schema(), tables, toWrite);
            boolean mayRead = obstacles.isEmpty()
                    || (toWrite
                            && database.backend()
                                    .obstacles(database, home.schema(), tables, false)
                                    .isEmpty());
            obstacles.forEach(obstacle -> findings.add(Finding.error(
                    mayRead ? CANNOT_WRITE : "CO011",
                    place,
                    "The connection %s can't %s %s. %s",
                    home.connection(),
                    toWrite ? "load" : "read",
                    home.file(),
                    obstacle)));
            if (mayRead) {
                SchemaState state = new SchemaReader(database, home).state();
                schemas.put(
                        home,
                        toWrite && model instanceof ResolvedVault vault
                                ? withUnnotedFacts(vault, state, database)
                                : state);
                model.tables().forEach(table -> discover(table, state));
            }
        } catch (Failure failure) {
            cancellation.check();
            findings.add(Finding.error(
                    "CO011",
                    place,
                    "The connection %s can't read the schema %s: %s",
                    home.connection(),
                    home.schema(),
                    failure.getMessage()));
        }
    }

    private SchemaState withUnnotedFacts(ResolvedVault vault, SchemaState state, Database database) {
        Map<SchemaState.FactKey, String> facts = new HashMap<>(state.facts());
        for (String query : planner.unnotedFactsQueries(project, vault, state)) {
            database.query(query)
                    .rows()
                    .forEach(row -> facts.put(
                            new SchemaState.FactKey(Name.of(Rows.text(row, 0)), Name.of(Rows.text(row, 1))),
                            Rows.text(row, 2)));
        }
        return state.withFacts(facts);
    }

    private void discover(Table table, SchemaState state) {
        table.card().names().stream()
                .flatMap(name -> state.table(name).stream())
                .forEachOrdered(stored -> discovered.put(
                        table.id(),
                        stored.columns().stream()
                                .map(column ->
                                        TypedColumn.of(column.name(), requireNonNullElse(column.type(), DataType.TEXT)))
                                .toList()));
    }
}
