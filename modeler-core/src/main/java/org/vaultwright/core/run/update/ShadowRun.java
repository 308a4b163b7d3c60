package org.vaultwright.core.run.update;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.vaultwright.core.model.Model;
import org.vaultwright.core.model.TableCard;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.plan.Inspection;
import org.vaultwright.core.plan.Plan;
import org.vaultwright.core.plan.PlanRequest;
import org.vaultwright.core.plan.SchemaState;
import org.vaultwright.core.plan.UpdateOptions;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.ModelLocation;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.Table;
import org.vaultwright.core.resolver.ProjectResolver;
import org.vaultwright.core.run.Cancellation;
import org.vaultwright.core.run.Database;
import org.vaultwright.core.run.DatabaseAccess;
import org.vaultwright.core.run.Databases;
import org.vaultwright.core.run.Failure;
import org.vaultwright.core.run.inspect.ModelJob;
import org.vaultwright.core.run.inspect.SchemaReader;

/** Runs an update on shadow copies of its tables, compares them with the real ones, and discards them. */
public record ShadowRun(ModelJob job) {
    /** The plan for the real tables, and what it would do to them. */
    public record Result(ModelJob.Planned planned, List<TableChange> changes) {}

    public Result run(UpdateOptions options) {
        try (ModelJob.Look look = job.look(options)) {
            ModelJob.Planned real = job.plan(look, options, job.planner()::update);
            job.refuseErrors(Stream.concat(
                            RunPreconditions.forUpdate(real.request()).stream(),
                            RunPreconditions.runTimesGoBack(real.request()).stream())
                    .toList());
            try (Databases databases = Updater.open(real, DatabaseAccess.TRIAL, job.cancellation())) {
                PlanRequest request = shadowed(real, databases);
                Plan plan = job.planner().update(request);
                job.refuseErrors(plan.findings());
                run(plan, databases, job.cancellation()).ifPresent(failure -> {
                    throw new Failure(
                            (options.correction() == null ? "The update would fail. " : "Nothing was changed. ")
                                    + failure);
                });
                return new Result(real, compared(real.request(), request, databases));
            }
        }
    }

    /** Runs a plan on shadow schemas up to its first failure, and says what that was. */
    public static Optional<String> run(Plan plan, Databases databases, Cancellation cancellation) {
        Cancellation stop = new Cancellation();
        List<RunEvent> events = new PlanRunner(databases, stop, () -> true, event -> {
                    // The copies may not outlast a failed statement.
                    if (event instanceof RunEvent.Failed) {
                        stop.cancel();
                    }
                })
                .run(plan);
        cancellation.check();
        return events.stream()
                .flatMap(event -> event instanceof RunEvent.Failed failed
                        ? Stream.of(
                                failed.step().title() + ": " + failed.remark().text())
                        : Stream.empty())
                .findFirst();
    }

    /** The same request, with each model that it writes moved to a copy of its schema. */
    private static PlanRequest shadowed(ModelJob.Planned real, Databases databases) {
        PlanRequest request = real.request();
        String tag = "vw_trial_" + Long.toHexString(new Random().nextLong()) + "_";
        Project edited = request.project().project();
        Map<ModelLocation, SchemaState> schemas =
                new HashMap<>(request.inspection().schemas());
        for (List<ResolvedModel> together : bySchema(real)) {
            ResolvedModel first = together.get(0);
            Name schema = Name.of(tag + schemas.size());
            Database database = databases.of(first.home().connection());
            Map<Name, SchemaState.StoredTable> tables =
                    copy(together, request.inspection().of(first.home()), schema, database);
            for (ResolvedModel model : together) {
                schemas.put(
                        new ModelLocation(model.file(), model.home().connection(), schema),
                        request.inspection()
                                .of(model.home())
                                .withExists(true)
                                .withTables(tables)
                                .withReplicatedWithoutIdentity(Set.of()));
                edited = edited.withModel(
                        model.file(), withoutAfterCreate(model.model()).inSchema(schema.text()));
            }
        }
        ResolvedProject project =
                ProjectResolver.resolve(edited, request.project().surroundings());
        return new PlanRequest(
                project,
                request.targets().stream()
                        .flatMap(model -> project.model(model.file()).stream())
                        .toList(),
                request.options().withNoDdl(false).withPublish(false),
                request.runTime(),
                new Inspection(schemas, request.inspection().sources()));
    }

    /** The models whose tables the plan writes, those of one schema together. A vault writes to those that it uses. */
    private static Collection<List<ResolvedModel>> bySchema(ModelJob.Planned real) {
        ResolvedProject project = real.request().project();
        return real.plan().models().stream()
                .map(planned -> project.model(planned.file()).orElseThrow())
                .flatMap(model -> model instanceof ResolvedVault ? model.withUpstream().stream() : Stream.of(model))
                .flatMap(model ->
                        real.request().options().correction() == null ? Stream.of(model) : withItsUsers(project, model))
                .collect(groupingBy(
                        model -> List.of(
                                project.database(model.home().connection()),
                                model.home().schema()),
                        LinkedHashMap::new,
                        toList()))
                .values();
    }

    /** A correction asks which keys the other vaults still refer to. */
    private static Stream<ResolvedModel> withItsUsers(ResolvedProject project, ResolvedModel model) {
        return Stream.concat(
                Stream.of(model),
                project.models().stream()
                        .filter(other -> other instanceof ResolvedVault
                                && other.upstream().stream()
                                        .anyMatch(used -> used.file().equals(model.file()))));
    }

    private static Map<Name, SchemaState.StoredTable> copy(
            List<ResolvedModel> models, SchemaState state, Name shadow, Database database) {
        Set<Name> own = models.stream()
                .flatMap(model -> model.tables().stream())
                .flatMap(table -> table.claimedNames().stream())
                .collect(toSet());
        Map<Name, SchemaState.StoredTable> tables = new LinkedHashMap<>();
        state.tables().values().stream()
                .filter(table -> !table.isView()
                        && (own.contains(table.name()) || table.name().folded().startsWith("vw_")))
                .forEach(table -> tables.put(
                        table.name(), new SchemaState.StoredTable(table.name(), false, table.columns(), List.of())));
        database.backend()
                .shadow(
                        database,
                        database.name(models.get(0).home().schema()),
                        database.name(shadow),
                        tables.keySet().stream().map(database::name).toList());
        return tables;
    }

    /** A user's statements name the real tables. */
    public static Model withoutAfterCreate(Model model) {
        return model.withCards(model.cards().stream()
                .map(card -> card instanceof TableCard table
                        ? table.storedAs(table.options().withAfterCreate(List.of()))
                        : card)
                .toList());
    }

    private static List<TableChange> compared(PlanRequest real, PlanRequest trial, Databases databases) {
        Map<ModelLocation, Map<Name, SchemaState.StoredTable>> after = new HashMap<>();
        List<TableChange> changes = new ArrayList<>();
        for (Table table : RunPreconditions.tables(real)) {
            Database database = databases.of(table.home().connection());
            ModelLocation shadow =
                    trial.project().model(table.home().file()).orElseThrow().home();
            SchemaState.StoredTable loaded = after.computeIfAbsent(
                            shadow, home -> new SchemaReader(database, home).tables())
                    .get(table.name());
            Optional<SchemaState.StoredTable> stored = table.card().names().stream()
                    .flatMap(name -> real.inspection().of(table.home()).table(name).stream())
                    .reduce((older, newer) -> newer);
            if (loaded != null) {
                changes.add(change(table, stored, loaded, shadow, database));
            }
        }
        return changes;
    }

    /** Rows are compared in the columns that both have, so a new column alone changes none, nor does another run's number. */
    private static TableChange change(
            Table table,
            Optional<SchemaState.StoredTable> stored,
            SchemaState.StoredTable loaded,
            ModelLocation shadow,
            Database database) {
        String copy = database.table(shadow.schema(), loaded.name());
        long after = database.number("select count(*) from " + copy);
        if (stored.isEmpty()) {
            return new TableChange(table.id(), 0, after, 0);
        }
        String original = database.table(table.home().schema(), stored.get().name());
        long before = database.number("select count(*) from " + original);
        String values = loaded.columns().stream()
                .filter(column ->
                        column.type() != null && stored.get().columns().contains(column))
                .filter(column -> Named.find(table.columns(), column.name())
                        .filter(own -> own.role() == Column.Role.RUN_ID)
                        .isEmpty())
                .map(column -> ", " + column.inSql(database::name))
                .collect(joining());
        long gained = database.number("""
                select sum(vw_gain) from (
                  select sum(vw_side) as vw_gain
                  from (select 1 as vw_row%1$s, 1 as vw_side from %2$s union all select 1%1$s, -1 from %3$s) as sides
                  group by vw_row%1$s) as gains
                where vw_gain > 0""".formatted(values, copy, original));
        return new TableChange(table.id(), before, gained, before + gained - after);
    }
}
