package org.vaultwright.core.run.update;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.project.ModelGraph;
import org.vaultwright.core.plan.Correction;
import org.vaultwright.core.plan.PlanRequest;
import org.vaultwright.core.plan.UpdateOptions;
import org.vaultwright.core.resolved.HubTable;
import org.vaultwright.core.resolved.PersonalData;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.run.Failure;
import org.vaultwright.core.run.inspect.ModelJob;
import org.vaultwright.core.run.inspect.TargetModels;

/** Tries a correction out, and makes it. */
public record Corrector(ModelJob job, UpdateOptions options) {
    /** The most persons in one erasure. Their hash keys are part of its SQL. */
    public static final int MOST_KEYS = 100_000;

    /**
     * What a correction would do.
     *
     * @param correction with all that it left open filled in
     * @param notes what else the user should know first
     * @param lastRun the vault's schema had no later one then
     */
    public record Trial(Correction correction, List<TableChange> changes, List<Finding> notes, long lastRun) {}

    /** The files of the vaults that it changes, and of the later layers that read these. Throws if the correction names what the model lacks. */
    public static List<Path> modelsOf(ResolvedProject project, Correction correction) {
        if (!(project.model(correction.vault()).orElse(null) instanceof ResolvedVault vault)) {
            return List.of(correction.vault());
        }
        List<ResolvedVault> corrected = project.models().stream()
                .filter(model -> model.file().equals(vault.file())
                        || (correction instanceof Correction.Erase && reads(model, Set.of(vault.file()))))
                .flatMap(model -> model instanceof ResolvedVault each ? Stream.of(each) : Stream.empty())
                .toList();
        admit(vault, correction, corrected);
        // A vault's keys are in the hubs and links that it uses too.
        Set<Path> changed = corrected.stream()
                .flatMap(each -> each.withUpstream().stream())
                .map(ResolvedModel::file)
                .collect(toSet());
        Stream<ResolvedModel> later =
                project.models().stream().filter(model -> !(model instanceof ResolvedVault) && reads(model, changed));
        return new ModelGraph(project.project())
                .inRunOrder(Stream.concat(corrected.stream(), later)
                        .map(ResolvedModel::file)
                        .toList());
    }

    private static boolean reads(ResolvedModel model, Set<Path> files) {
        return model.upstream().stream().anyMatch(below -> files.contains(below.file()));
    }

    public Trial tryOut() {
        ShadowRun.Result result = new ShadowRun(job).run(options);
        PlanRequest request = result.planned().request();
        return new Trial(
                requireNonNull(request.options().correction()),
                result.changes(),
                result.planned().findings(),
                request.inspection().of(request.correctedVault().home()).lastRunId());
    }

    /** With a trial, it is refused if the vault is no longer as that found it. */
    public RunReport run(@Nullable Trial confirmed, Consumer<RunEvent> listener) {
        return new Updater(job, listener).update(options, request -> {
            ResolvedVault vault = request.correctedVault();
            if (confirmed != null && request.inspection().of(vault.home()).lastRunId() != confirmed.lastRun()) {
                throw new Failure(
                        "Another run has come since this correction was tried out. Nothing was changed; look at it again.");
            }
            return job.planner().update(request);
        });
    }

    private static void admit(ResolvedVault vault, Correction correction, List<ResolvedVault> corrected) {
        if (!vault.isLoaded()) {
            throw new Failure("%s is external. Correct it in the tool that loads it.".formatted(vault.file()));
        }
        if (correction instanceof Correction.Restate restate) {
            TargetModels.require(
                    "source that feeds a table",
                    restate.source(),
                    vault.sources().stream()
                            .filter(source -> !vault.readersOf(source).isEmpty()));
            TargetModels.require(
                    "table of that source", restate.table(), vault.readersOf(vault.source(restate.source())).stream());
        } else if (correction instanceof Correction.Erase erase) {
            TargetModels.require("hub", erase.hub(), vault.all(HubTable.class).stream());
            if (erase.keys().isEmpty() || erase.keys().size() > MOST_KEYS) {
                throw new Failure("An erasure takes from 1 to %s keys, and this one has %s."
                        .formatted(MOST_KEYS, erase.keys().isEmpty() ? "none" : "more"));
            }
            if (corrected.stream()
                    .map(PersonalData::new)
                    .allMatch(personal -> personal.findings().isEmpty()
                            && personal.marks().stream()
                                    .noneMatch(mark -> mark.hub().name().equals(erase.hub())))) {
                throw new Failure(
                        "Nothing is marked as describing %s, so nothing would be erased. Set 'personal' on what does."
                                .formatted(erase.hub()));
            }
        }
    }
}
