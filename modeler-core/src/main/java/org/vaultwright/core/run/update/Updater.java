package org.vaultwright.core.run.update;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.vaultwright.core.model.Name;
import org.vaultwright.core.plan.FileScan;
import org.vaultwright.core.plan.Selection;
import org.vaultwright.core.plan.UpdateOptions;
import org.vaultwright.core.resolve.CardId;
import org.vaultwright.core.resolve.ResolvedModel;
import org.vaultwright.core.resolve.ResolvedProject;
import org.vaultwright.core.resolve.Table;
import org.vaultwright.core.run.Access;
import org.vaultwright.core.run.Cancellation;
import org.vaultwright.core.run.Databases;
import org.vaultwright.core.run.Failure;
import org.vaultwright.core.run.Locks;
import org.vaultwright.core.run.browse.Browser;
import org.vaultwright.core.run.inspect.Checked;
import org.vaultwright.core.run.inspect.Job;

/** Takes a job from its check to its report. */
public record Updater(Job job, Consumer<RunEvent> listener) {
    public RunReport update(UpdateOptions options) {
        long start = System.nanoTime();
        job.cancellation().onWait(message -> listener.accept(new RunEvent.Waiting(message)));
        // The look comes after the lock, so that no other run can change what the plan rests on.
        try (Locks locks = lock(options);
                Job.Look look = job.lookForUpdate(options)) {
            Job.Planned planned = job.plan(
                    look,
                    options,
                    request -> new Obstacles(job, request).confine(job.planner().update(request)));
            job.refuseErrors(Readiness.forUpdate(planned.request()));
            try (Databases databases = open(planned, Access.WRITE, job.cancellation())) {
                Tally tally = run(planned, new Runner(databases, job.cancellation(), locks::areHeld, listener));
                List<Table> tables = Readiness.tables(planned.request());
                List<Table> loaded = tables.stream()
                        .filter(table -> tally.outcome(table) == RunReport.Outcome.LOADED)
                        .toList();
                return tally.report(planned, tables, totals(databases, loaded), Runner.since(start));
            }
        }
    }

    public RunReport verify() {
        long start = System.nanoTime();
        try (Job.Look look = job.lookForVerify();
                Databases databases = Databases.reading(look.project(), job.cancellation())) {
            Job.Planned planned = job.plan(look, UpdateOptions.DEFAULT, request -> {
                job.refuseErrors(Readiness.forVerify(request));
                return job.planner().verify(request);
            });
            Tally tally = run(planned, new Runner(databases, job.cancellation(), () -> true, listener));
            return tally.report(planned, List.of(), Map.of(), Runner.since(start));
        }
    }

    private Tally run(Job.Planned planned, Runner runner) {
        listener.accept(new RunEvent.Planned(planned.plan(), planned.findings()));
        return new Tally(runner.run(planned.plan()));
    }

    private Locks lock(UpdateOptions options) {
        Checked offline = job.checkFiles();
        if (offline.hasErrors()) {
            job.refuseErrors(job.check().findings());
        }
        job.targets().admit(offline.project(), options);
        List<ResolvedModel> models = job.targets().in(offline.project());
        try {
            return Locks.on(
                    offline.project(),
                    models.stream()
                            .filter(Selection.of(models, options)::touches)
                            .toList());
        } catch (Failure failure) {
            job.refuseErrors(failure.findings());
            throw failure;
        }
    }

    /** Opens the databases of the planned models at once, so that one in use stops the run before it begins. */
    static Databases open(Job.Planned planned, Access access, Cancellation cancellation) {
        ResolvedProject project = planned.request().project();
        List<Name> written = planned.plan().models().stream()
                .map(model -> project.model(model.file()).orElseThrow().home().connection())
                .toList();
        List<Path> files = planned.request().inspection().sources().values().stream()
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
            return new Browser(databases).rowCounts(tables);
        } catch (Failure failure) {
            return Map.of();
        }
    }
}
