package org.vaultwright.core.diff;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.vaultwright.core.check.ModelChecks;
import org.vaultwright.core.file.ProjectFiles;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.plan.Inspection;
import org.vaultwright.core.plan.ModelChange;
import org.vaultwright.core.plan.PlanRequest;
import org.vaultwright.core.plan.UpdateOptions;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.RunContext;
import org.vaultwright.core.resolver.ProjectResolver;
import org.vaultwright.core.resolver.Variables;
import org.vaultwright.core.run.Failure;
import org.vaultwright.core.run.inspect.ModelJob;

/**
 * Compares some models with another version of the project, or with what their databases hold. The planner says what an
 * update would do either way: of another version, it first works out the tables that that one would have left.
 */
public record ProjectDiff(ModelJob job) {
    /** What the next update would do to the databases. It reads no delivery. */
    public List<ModelChange> againstDatabase() {
        List<ModelChange> errors = refusals(job.checkOffline().findings());
        if (!errors.isEmpty()) {
            return errors;
        }
        try (ModelJob.Look look = job.lookForDiff()) {
            job.refuseErrors(Stream.concat(job.inFiles(look.project()).stream(), look.findings().stream())
                    .filter(finding -> finding.place().file().equals(Project.SETTINGS_FILE))
                    .toList());
            List<ModelChange> found =
                    refusals(Stream.concat(job.inFiles(look.project()).stream(), look.findings().stream())
                            .toList());
            return found.isEmpty()
                    ? job.planner()
                            .traced(look.project(), job.planner().changes(request(look.project(), look.inspection())))
                    : found;
        }
    }

    /** The same for a database that the earlier files have loaded. It opens no connection. */
    public List<ModelChange> against(ProjectFiles earlier) {
        List<ModelChange> errors = refusals(job.checkOffline().findings());
        if (!errors.isEmpty()) {
            return errors;
        }
        RunContext context =
                job.surroundings().knowing(declaredTypes(job.files().project(), earlier.project()));
        boolean hadEnvironment = Named.find(earlier.project().settings().environments(), context.environment())
                .isPresent();
        ResolvedProject before =
                ProjectResolver.resolve(earlier.project(), hadEnvironment ? context : context.in(null));
        requireSound(earlier, before);
        ResolvedProject after = ProjectResolver.resolve(job.files().project(), context);
        List<ModelChange> ofTables =
                job.planner().changes(request(after, job.planner().loadedBy(before, after)));
        return job.planner()
                .traced(
                        after,
                        new SettingsDiff(before.project(), after.project(), ofTables)
                                .of(job.targets().files()));
    }

    private PlanRequest request(ResolvedProject project, Inspection inspection) {
        return new PlanRequest(
                project,
                job.targets().in(project),
                UpdateOptions.DEFAULT,
                new Moment(LocalDateTime.now(ZoneOffset.UTC)),
                inspection);
    }

    private static List<ModelChange> refusals(List<Finding> findings) {
        return findings.stream()
                .filter(Finding::isError)
                .map(ModelChange::refusal)
                .toList();
    }

    private static void requireSound(ProjectFiles earlier, ResolvedProject resolved) {
        Stream.concat(earlier.findings().stream(), ModelChecks.of(resolved).stream())
                .filter(finding -> finding.isError() && !Variables.isNeededOnlyToConnect(finding))
                .findFirst()
                .ifPresent(error -> {
                    throw new Failure(
                            "The version to compare with has an error, so no update could have loaded it. Choose another.\n%s: %s"
                                    .formatted(error.place().file(), error.message()));
                });
    }

    /** A database's column has the type that either version declares. Without a connection, nothing says otherwise. */
    private static Map<CardId, List<TypedColumn>> declaredTypes(Project... versions) {
        Map<CardId, List<TypedColumn>> types = new HashMap<>();
        for (Project version : versions) {
            for (Project.ModelFile file : version.files()) {
                for (Card card : file.model().cards()) {
                    if (card instanceof Source source && source.file().isEmpty()) {
                        types.computeIfAbsent(CardId.of(file.path(), source), id -> new ArrayList<>())
                                .addAll(source.typedColumns());
                    }
                }
            }
        }
        return types;
    }
}
