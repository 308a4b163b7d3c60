package org.vaultwright.core.run.update;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Correction;
import org.vaultwright.core.plan.FileScan;
import org.vaultwright.core.plan.LoadSelection;
import org.vaultwright.core.plan.Plan;
import org.vaultwright.core.plan.PlanRequest;
import org.vaultwright.core.plan.SourceShape;
import org.vaultwright.core.plan.UpdateOptions;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.ResolvedConnection;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.Table;
import org.vaultwright.core.run.Cancellation;
import org.vaultwright.core.run.DatabaseAccess;
import org.vaultwright.core.run.Databases;
import org.vaultwright.core.run.Failure;
import org.vaultwright.core.run.SchemaLocks;
import org.vaultwright.core.run.inspect.CheckResult;
import org.vaultwright.core.run.inspect.ModelJob;
import org.vaultwright.core.run.inspect.TableBrowser;

/** Takes a job from its check to its report. */
public record Updater(ModelJob job, Consumer<RunEvent> listener) {
    public RunReport update(UpdateOptions options) {
        try {
            return update(
                    options,
                    request -> new BlockedModels(job, request)
                            .confine(job.planner().update(request)));
        } catch (Failure refusal) {
            if (!job.cancellation().isCancelled()) {
                new RunRecorder(job, options).refused(refusal);
            }
            throw refusal;
        }
    }

    RunReport update(UpdateOptions options, Function<PlanRequest, Plan> planning) {
        long start = System.nanoTime();
        job.cancellation().onWait(message -> listener.accept(new RunEvent.Waiting(message)));
        // The look comes after the lock, so that no other run can change what the plan rests on.
        try (SchemaLocks locks = lock(options);
                ModelJob.Look look = job.lookForUpdate(options)) {
            ModelJob.Planned planned = job.plan(look, options, planning);
            job.refuseErrors(RunPreconditions.forUpdate(planned.request()));
            if (options.correction() != null) {
                job.refuseErrors(RunPreconditions.runTimesGoBack(planned.request()));
            }
            RunReport report;
            try (Databases databases = open(planned, DatabaseAccess.WRITE, job.cancellation())) {
                RunReportBuilder tally =
                        run(planned, new PlanRunner(databases, job.cancellation(), locks::areHeld, listener));
                List<Table> tables = RunPreconditions.tables(planned.request());
                List<Table> loaded = tables.stream()
                        .filter(table -> tally.outcome(table) == RunReport.Outcome.LOADED)
                        .toList();
                report = tally.report(planned, tables, totals(databases, loaded), PlanRunner.since(start));
                if (locks.areHeld()) {
                    new RunRecorder(job, options).finished(planned, report, tally.events(), databases);
                }
            }
            if (options.correction() instanceof Correction.Erase erase && !erase.lift() && report.succeeded()) {
                purge(planned.request());
            }
            return report;
        }
    }

    private void purge(PlanRequest request) {
        List<ResolvedConnection> purged = new ArrayList<>();
        try (Databases databases = Databases.reading(request.project(), job.cancellation())) {
            for (ResolvedModel model : request.targets()) {
                ResolvedConnection connection =
                        request.project().connection(model.home().connection()).orElseThrow();
                if (purged.stream().noneMatch(connection::isSameDatabaseAs)) {
                    databases.purge(connection.name());
                    purged.add(connection);
                }
            }
        }
    }

    public RunReport verify() {
        long start = System.nanoTime();
        try (ModelJob.Look look = job.lookForVerify();
                Databases databases = Databases.reading(look.project(), job.cancellation())) {
            ModelJob.Planned planned = job.plan(look, UpdateOptions.DEFAULT, request -> {
                job.refuseErrors(RunPreconditions.forVerify(request));
                return job.planner().verify(request);
            });
            RunReportBuilder tally = run(planned, new PlanRunner(databases, job.cancellation(), () -> true, listener));
            return tally.report(planned, List.of(), Map.of(), PlanRunner.since(start));
        }
    }

    private RunReportBuilder run(ModelJob.Planned planned, PlanRunner runner) {
        listener.accept(new RunEvent.Planned(planned.plan(), planned.findings()));
        return new RunReportBuilder(runner.run(planned.plan()));
    }

    private SchemaLocks lock(UpdateOptions options) {
        CheckResult offline = job.checkFiles();
        if (offline.hasErrors()) {
            job.refuseErrors(job.check().findings());
        }
        job.targets().admit(offline.project(), options);
        List<ResolvedModel> models = job.targets().in(offline.project());
        try {
            return SchemaLocks.on(
                    offline.project(),
                    models.stream()
                            .filter(LoadSelection.of(models, options)::touches)
                            .toList());
        } catch (Failure failure) {
            job.refuseErrors(failure.findings());
            throw failure;
        }
    }

    /** Opens the databases of the planned models at once, so that one in use stops the run before it begins. */
    static Databases open(ModelJob.Planned planned, DatabaseAccess access, Cancellation cancellation) {
        ResolvedProject project = planned.request().project();
        List<Name> written = planned.plan().models().stream()
                .map(model -> project.model(model.file()).orElseThrow().home().connection())
                .toList();
        List<Path> files = planned.request().inspection().sources().values().stream()
                .flatMap(shape ->
                        Stream.concat(Stream.of(shape), shape.archived().map(SourceShape.Archived::shape).stream()))
                .flatMap(shape -> shape.files().stream())
                .map(FileScan.DataFile::path)
                .toList();
        Databases databases = Databases.opening(project, access, written, files, cancellation);
        try {
            written.forEach(databases::of);
            return databases;
        } catch (Failure failure) {
            databases.close();
            throw failure;
        }
    }

    /** A run that has done its work isn't failed for want of its totals. */
    private static Map<CardId, Long> totals(Databases databases, List<Table> tables) {
        try {
            return new TableBrowser(databases).rowCounts(tables);
        } catch (Failure failure) {
            return Map.of();
        }
    }
}
