package org.vaultwright.codegen;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.vaultwright.codegen.business.BusinessExplanationQueries;
import org.vaultwright.codegen.business.BusinessPlanner;
import org.vaultwright.codegen.derived.InputTables;
import org.vaultwright.codegen.derived.TrialQueries;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.dialect.Dialects;
import org.vaultwright.codegen.diff.AssumedSchemas;
import org.vaultwright.codegen.diff.Downstream;
import org.vaultwright.codegen.diff.StoredTablesDiff;
import org.vaultwright.codegen.dimensional.DimensionalPlanner;
import org.vaultwright.codegen.export.client.DdlScript;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.plan.RunBookkeeping;
import org.vaultwright.codegen.plan.RunDetails;
import org.vaultwright.codegen.plan.RunValues;
import org.vaultwright.codegen.source.SourceReading;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.vault.correct.CorrectionPlanner;
import org.vaultwright.codegen.vault.correct.VaultCorrectionQueries;
import org.vaultwright.codegen.vault.define.OldSpellings;
import org.vaultwright.codegen.vault.delivery.PastDeliveries;
import org.vaultwright.codegen.vault.load.GivenRowsLoad;
import org.vaultwright.codegen.vault.staging.LoadedFiles;
import org.vaultwright.codegen.vault.staging.LoadedRows;
import org.vaultwright.codegen.vault.staging.SourceTraitNotes;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.plan.CorrectionQueries;
import org.vaultwright.core.plan.ExplanationQueries;
import org.vaultwright.core.plan.FileScan;
import org.vaultwright.core.plan.Inspection;
import org.vaultwright.core.plan.LoadSelection;
import org.vaultwright.core.plan.LoadedSourceTraits;
import org.vaultwright.core.plan.MissingDdl;
import org.vaultwright.core.plan.ModelChange;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.Plan;
import org.vaultwright.core.plan.PlanRequest;
import org.vaultwright.core.plan.Planner;
import org.vaultwright.core.plan.RunDetail;
import org.vaultwright.core.plan.SchemaState;
import org.vaultwright.core.plan.SourceShape;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.plan.TrialQuery;
import org.vaultwright.core.plan.UpdateOptions;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.ModelLocation;
import org.vaultwright.core.resolved.ResolvedBusiness;
import org.vaultwright.core.resolved.ResolvedCardTest;
import org.vaultwright.core.resolved.ResolvedConnection;
import org.vaultwright.core.resolved.ResolvedDimensional;
import org.vaultwright.core.resolved.ResolvedExample;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.Table;

/** Plans each model with the patterns of its layer, in the dialect of its connection. */
public final class SqlPlanner implements Planner {
    @Override
    public Plan update(PlanRequest request) {
        return update(request, model -> literals(request, model), ModelPlanning::foldedSteps);
    }

    /** The same plan for an export: with other SQL for each model's run number and run time, and no statement folded. */
    public Plan update(PlanRequest request, Function<ResolvedModel, RunValues> run) {
        return update(request, run, ModelPlanning::steps);
    }

    private static Plan update(
            PlanRequest request, Function<ResolvedModel, RunValues> run, Function<ModelPlanning, List<Step>> steps) {
        LoadSelection selection = LoadSelection.of(request.targets(), request.options());
        List<ModelPlanning> plannings = new ArrayList<>();
        for (ResolvedModel model : request.targets()) {
            if (selection.touches(model)) {
                ModelPlanning planning =
                        new ModelPlanning(request, model, Dialects.in(request.project()), run.apply(model));
                model.tables().stream().filter(selection::has).forEach(planning.ownership()::claim);
                // Holding someone else's table against the model would only add findings that mislead.
                if (!planning.hasErrors()) {
                    planLoads(planning, selection.cards());
                }
                new RunBookkeeping(planning, selection).add();
                plannings.add(planning);
            }
        }
        if (request.options().noDdl()) {
            refuseDdl(plannings);
        }
        return plan(
                plannings,
                steps,
                model -> model.upstream().stream().map(ResolvedModel::file).toList());
    }

    @Override
    public Set<FileScan.DataFile> loaded(
            ResolvedVault vault, SchemaState state, ResolvedSource source, List<FileScan.DataFile> files) {
        Set<String> unneeded = new LoadedFiles(state, vault, source, files).unneeded();
        return files.stream().filter(file -> unneeded.contains(file.label())).collect(toSet());
    }

    @Override
    public LoadedSourceTraits memory(ResolvedVault vault, SchemaState state, ResolvedSource source) {
        return new SourceTraitNotes(state, source).memory(vault.readersOf(source));
    }

    @Override
    public List<String> unnotedFactsQueries(ResolvedProject project, ResolvedVault vault, SchemaState state) {
        Dialect dialect = Dialects.in(project).apply(vault.home().connection());
        return vault.tables().stream()
                .flatMap(table -> new OldSpellings(state, table).search(vault, dialect).stream())
                .toList();
    }

    @Override
    public Optional<String> pastQuery(
            ResolvedProject project, ResolvedVault vault, SchemaState state, ResolvedSource source, SourceShape shape) {
        return new LoadedRows(state, source, vault.readersOf(source))
                .loadedThrough()
                .map(through -> SourceReading.pastQuery(project, source, shape, through));
    }

    @Override
    public List<TrialQuery> drafts(ResolvedProject project, ResolvedModel model) {
        return new TrialQueries(Dialects.in(project), project.surroundings()).of(model);
    }

    @Override
    public Plan verify(PlanRequest request) {
        List<ModelPlanning> plannings = new ArrayList<>();
        for (ResolvedModel model : request.targets()) {
            ModelPlanning planning = planning(request, model);
            planGuards(planning);
            model.tests().forEach(test -> planTest(planning, test));
            plannings.add(planning);
        }
        return plan(plannings, ModelPlanning::foldedSteps, model -> List.of());
    }

    @Override
    public ExplanationQueries questions(PlanRequest request) {
        return new BusinessExplanationQueries(
                planning(request, request.targets().get(0)));
    }

    @Override
    public Optional<ArchiveExport> archiveExport(PlanRequest request, ResolvedSource source) {
        ResolvedVault vault =
                (ResolvedVault) request.project().model(source.home().file()).orElseThrow();
        return source.card().isArchived()
                ? new PastDeliveries(planning(request, vault), source).export()
                : Optional.empty();
    }

    @Override
    public CorrectionQueries correctionQueries(PlanRequest request) {
        return new VaultCorrectionQueries(planning(request, request.correctedVault()));
    }

    private static ModelPlanning planning(PlanRequest request, ResolvedModel model) {
        return new ModelPlanning(request, model, Dialects.in(request.project()), literals(request, model));
    }

    @Override
    public List<ModelChange> changes(PlanRequest request) {
        return StoredTablesDiff.of(request);
    }

    @Override
    public Inspection loadedBy(ResolvedProject earlier, ResolvedProject project) {
        return AssumedSchemas.of(earlier, project);
    }

    @Override
    public List<ModelChange> traced(ResolvedProject project, List<ModelChange> changes) {
        return Downstream.addedTo(changes, project);
    }

    @Override
    public Plan example(ResolvedProject project, ResolvedExample example) {
        List<Table> needed = example.tables();
        Set<CardId> selected = needed.stream().map(Table::id).collect(toSet());
        List<ResolvedModel> models = project.models().stream()
                .filter(model -> needed.stream().anyMatch(table -> table.home().equals(model.home())))
                .toList();
        Inspection emptySchemas = new Inspection(
                models.stream().collect(toMap(ResolvedModel::home, model -> SchemaState.EMPTY.withExists(true))),
                Map.of());
        PlanRequest request = new PlanRequest(project, models, UpdateOptions.DEFAULT, example.runTime(), emptySchemas);
        List<ModelPlanning> plannings = new ArrayList<>();
        for (ResolvedModel model : models) {
            ModelPlanning planning = new ModelPlanning(request, model, Dialects.in(project), literals(request, model));
            if (model instanceof ResolvedVault vault) {
                new GivenRowsLoad(planning, example).plan(vault);
            } else {
                planLoads(planning, selected);
            }
            new RunBookkeeping(planning, new LoadSelection(selected, true)).add();
            plannings.add(planning);
        }
        return plan(
                plannings,
                ModelPlanning::foldedSteps,
                model -> model.upstream().stream().map(ResolvedModel::file).toList());
    }

    @Override
    public List<Statement> record(
            ResolvedProject project,
            ResolvedModel model,
            SchemaState state,
            @Nullable Moment refusedAt,
            List<RunDetail> details) {
        return new RunDetails(Dialects.in(project).apply(model.home().connection()), model, state)
                .statements(refusedAt, details);
    }

    private static void refuseDdl(List<ModelPlanning> plannings) {
        List<ModelPlanning> needing = plannings.stream()
                .filter(planning ->
                        !planning.hasErrors() && planning.steps().stream().anyMatch(RunBookkeeping::isDdl))
                .toList();
        for (ModelPlanning planning : needing) {
            planning.report(
                    planning.reaches(needing.get(0).connection())
                            ? MissingDdl.withScript(planning.model(), DdlScript.of(planning))
                            : MissingDdl.inAnotherDatabase(planning.model()));
        }
    }

    private static void planLoads(ModelPlanning planning, Set<CardId> selected) {
        if (planning.correction().isPresent()) {
            CorrectionPlanner.plan(planning, planning.correction().get());
        } else if (planning.model() instanceof ResolvedVault vault) {
            VaultPlanner.plan(planning, vault, selected);
        } else if (planning.model() instanceof ResolvedBusiness business) {
            BusinessPlanner.plan(planning, business, selected);
        } else if (planning.model() instanceof ResolvedDimensional marts) {
            DimensionalPlanner.plan(planning, marts, selected);
        }
    }

    private static void planGuards(ModelPlanning planning) {
        if (planning.model() instanceof ResolvedVault vault) {
            VaultPlanner.verify(planning, vault);
        } else if (planning.model() instanceof ResolvedBusiness business) {
            BusinessPlanner.verify(planning, business);
        } else if (planning.model() instanceof ResolvedDimensional marts) {
            DimensionalPlanner.verify(planning, marts);
        }
    }

    private static void planTest(ModelPlanning planning, ResolvedCardTest test) {
        String query = InputTables.asStored(planning).render(test.sql());
        StepAction guard = new StepAction.Guard(
                "select * from " + Sql.bracketed(query) + " as failing",
                "The test " + test.name() + " must return no row",
                "Mend the data, or the test in " + planning.model().file() + ".");
        planning.add(Phase.VET, "Test " + test.name(), null, guard, List.of());
    }

    /** Models that share a schema share its run numbers. */
    private static RunValues literals(PlanRequest request, ResolvedModel model) {
        ModelLocation home = model.home();
        ResolvedConnection connection =
                request.project().connection(home.connection()).orElseThrow();
        long ahead = request.targets().stream()
                .map(ResolvedModel::home)
                .takeWhile(not(home::equals))
                .filter(other -> other.schema().equals(home.schema()))
                .filter(other -> request.project()
                        .connection(other.connection())
                        .orElseThrow()
                        .isSameDatabaseAs(connection))
                .count();
        return new RunValues(
                String.valueOf(request.inspection().of(home).lastRunId() + ahead + 1),
                Dialects.of(connection.engine()).timestamp(request.runTime()),
                false);
    }

    private static Plan plan(
            List<ModelPlanning> plannings,
            Function<ModelPlanning, List<Step>> steps,
            Function<ResolvedModel, List<Path>> awaited) {
        return new Plan(plannings.stream()
                .map(each -> new Plan.ModelPlan(
                        each.model().file(), awaited.apply(each.model()), steps.apply(each), each.findings()))
                .toList());
    }
}
