package org.vaultwright.core.run.update;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.EnumSpelling;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Correction;
import org.vaultwright.core.plan.LoadSelection;
import org.vaultwright.core.plan.MissingDdl;
import org.vaultwright.core.plan.Plan;
import org.vaultwright.core.plan.PlanRequest;
import org.vaultwright.core.plan.RunDetail;
import org.vaultwright.core.plan.SchemaState;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.plan.UpdateOptions;
import org.vaultwright.core.resolved.DeliveryRule;
import org.vaultwright.core.resolved.ResolvedConnection;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.run.Database;
import org.vaultwright.core.run.DatabaseAccess;
import org.vaultwright.core.run.Databases;
import org.vaultwright.core.run.Failure;
import org.vaultwright.core.run.SchemaLocks;
import org.vaultwright.core.run.inspect.CheckResult;
import org.vaultwright.core.run.inspect.ModelJob;
import org.vaultwright.core.run.inspect.SchemaReader;

/**
 * Keeps what a later look at a run needs: its tables' rows, its rules' counts, and why it failed. The caller holds the locks.
 * No run fails, and no failure is hidden, for want of this record.
 */
record RunRecorder(ModelJob job, UpdateOptions options) {
    private static final int LONGEST_MESSAGE = 1_000;

    void finished(ModelJob.Planned planned, RunReport report, List<RunEvent> events, Databases databases) {
        PlanRequest request = planned.request();
        for (Plan.ModelPlan plan : planned.plan().models()) {
            ResolvedModel model = request.project().model(plan.file()).orElseThrow();
            Database database = databases.of(model.home().connection()).uncancellable();
            String failure = report.failures().stream()
                    .filter(failed -> failed.step().id().model().equals(plan.file()))
                    .map(failed -> failed.remark().count() > 0
                            ? failed.remark().message()
                            : failed.step().title() + ": " + failed.remark().message())
                    .collect(joining("\n"));
            boolean began = events.stream()
                    .anyMatch(event -> event instanceof RunEvent.Done done
                            && done.step().id().model().equals(plan.file())
                            && done.step().role() == Step.Role.OPENS_THE_RECORD);
            if (began) {
                List<RunDetail> details = new ArrayList<>(
                        List.of(whole(failure.isEmpty() && report.cancelled() ? "Cancelled." : failure)));
                report.tables().stream()
                        .filter(table -> table.table().file().equals(plan.file()))
                        .map(RunRecorder::detail)
                        .forEach(details::add);
                model.all(ResolvedSource.class).forEach(source -> details.addAll(rules(source, events)));
                write(
                        request.project(),
                        model,
                        database,
                        () -> request.inspection().of(model.home()),
                        null,
                        details);
            } else if (!failure.isEmpty()) {
                refused(request.project(), model, database, failure);
            }
        }
    }

    /** Records an update that stopped before its first step, for each model whose database exists and can be reached. */
    void refused(Failure failure) {
        CheckResult offline = job.checkFiles();
        // With a fault in the settings, another database than the one meant might get the record.
        if (offline.findings().stream()
                .anyMatch(finding -> finding.isError() && finding.place().file().equals(Project.SETTINGS_FILE))) {
            return;
        }
        ResolvedProject project = offline.project();
        List<ResolvedModel> targets = job.targets().in(project);
        List<Finding> errors = failure.findings().stream()
                .filter(Finding::isError)
                .map(MissingDdl::withoutScript)
                .toList();
        String reason = errors.isEmpty()
                ? failure.getMessage()
                : errors.stream().map(Finding::message).collect(joining("\n"));
        targets.stream()
                .filter(LoadSelection.of(targets, options)::touches)
                .filter(model -> offline.findings().stream()
                        .noneMatch(finding ->
                                finding.place().equals(Place.of(model.file()).at("schema"))))
                .filter(model -> project.connection(model.home().connection())
                        .filter(RunRecorder::mayExist)
                        .isPresent())
                .forEach(model -> attempt(() -> {
                    Name connection = model.home().connection();
                    try (SchemaLocks locks = SchemaLocks.on(project, List.of(model));
                            Databases databases = Databases.opening(
                                    project, DatabaseAccess.WRITE, List.of(connection), job.cancellation())) {
                        refused(
                                project,
                                model,
                                databases.of(connection).committingAfter(() -> PlanRunner.requireLocks(locks::areHeld)),
                                reason);
                    }
                }));
    }

    private void refused(ResolvedProject project, ResolvedModel model, Database database, String reason) {
        Moment time = requireNonNullElse(options.now(), new Moment(LocalDateTime.now(ZoneOffset.UTC)));
        write(project, model, database, new SchemaReader(database, model.home())::state, time, List.of(whole(reason)));
    }

    private void write(
            ResolvedProject project,
            ResolvedModel model,
            Database database,
            Supplier<SchemaState> look,
            @Nullable Moment refusedAt,
            List<RunDetail> details) {
        attempt(() -> {
            SchemaState state = look.get();
            if (!options.noDdl() || state.table(RunDetail.TABLE).isPresent()) {
                database.run(job.planner().record(project, model, state, refusedAt, details));
            }
        });
    }

    private RunDetail whole(String failure) {
        String message = failure.lines()
                .map(line -> line.replaceAll("\\p{Cc}", "\ufffd"))
                .collect(joining("\n"));
        Correction correction = options.correction();
        String kind =
                correction != null ? EnumSpelling.of(correction.kind()) : options.rebuild() ? "rebuild" : "update";
        return RunDetail.of(RunDetail.Subject.RUN, kind, "")
                .withMessage(StringUtils.abbreviate(message, LONGEST_MESSAGE));
    }

    /** Those that the run got to. */
    private static List<RunDetail> rules(ResolvedSource source, List<RunEvent> events) {
        List<RunDetail> details = new ArrayList<>();
        for (DeliveryRule rule : DeliveryRule.allOf(source.card())) {
            Predicate<Step> counts =
                    step -> source.id().equals(step.card()) && step.title().equals(rule.stepTitle());
            events.stream()
                    .flatMap(event -> rowsFound(event, counts))
                    .reduce(Long::sum)
                    .ifPresent(rows -> details.add(
                            RunDetail.of(RunDetail.Subject.RULE, rule.name(), EnumSpelling.of(rule.severity()))
                                    .withSource(source.name().text())
                                    .withRows(rows)));
        }
        return details;
    }

    private static Stream<Long> rowsFound(RunEvent event, Predicate<Step> isMeant) {
        if (event instanceof RunEvent.Noticed noticed && isMeant.test(noticed.step())) {
            return Stream.of(noticed.remark().count());
        }
        if (event instanceof RunEvent.Failed failed && isMeant.test(failed.step())) {
            return Stream.of(failed.remark().count()).filter(count -> count > 0);
        }
        return event instanceof RunEvent.Done done && isMeant.test(done.step()) ? Stream.of(0L) : Stream.empty();
    }

    private static RunDetail detail(RunReport.TableResult table) {
        return RunDetail.of(RunDetail.Subject.TABLE, table.table().key().text(), EnumSpelling.of(table.outcome()))
                .withAdded(table.rows().added())
                .withChanged(table.rows().changed())
                .withRemoved(table.rows().removed())
                .withMilliseconds(table.time().toMillis());
    }

    /** Opening a database's file to write would create it. */
    private static boolean mayExist(ResolvedConnection connection) {
        return connection.settings().file().isEmpty()
                || Files.exists(Path.of(connection.settings().file()));
    }

    @SuppressWarnings("EmptyCatch")
    private static void attempt(Runnable recording) {
        try {
            recording.run();
        } catch (Failure unrecorded) {
            // The database is out of reach, in use, or not ours to write. The run's own outcome is what the user must
            // see.
        }
    }
}
