package org.vaultwright.core.run.inspect;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.vaultwright.core.plan.Correction;
import org.vaultwright.core.plan.CorrectionQueries;
import org.vaultwright.core.plan.Inspection;
import org.vaultwright.core.plan.PlanRequest;
import org.vaultwright.core.plan.Planner;
import org.vaultwright.core.plan.SchemaState;
import org.vaultwright.core.resolved.ModelLocation;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.run.Database;
import org.vaultwright.core.run.Databases;
import org.vaultwright.core.run.Failure;
import org.vaultwright.core.run.Rows;

/** Works out what a correction leaves open from what the databases hold, and refuses one that names what isn't there. */
record CorrectionScope(PlanRequest request, Planner planner, Databases databases) {
    /** The request with its correction filled in. */
    PlanRequest settled() {
        ResolvedVault vault = request.correctedVault();
        if (!request.inspection().of(vault.home()).hasRuns()
                && !(request.options().correction() instanceof Correction.Restate)) {
            throw new Failure("%s has never been loaded, so there is nothing to correct.".formatted(vault.file()));
        }
        Correction asked = requireNonNull(request.options().correction());
        CorrectionQueries queries = planner.correctionQueries(request);
        if (asked instanceof Correction.Undo undo) {
            return undoing(undo, queries);
        }
        return with(
                asked instanceof Correction.Restate restate
                        ? new RestatedPeriod(request, restate, queries, databases).settled()
                        : new ErasedPersons(request, (Correction.Erase) asked, queries, databases).settled());
    }

    private PlanRequest undoing(Correction.Undo undo, CorrectionQueries queries) {
        ResolvedVault vault = request.correctedVault();
        Database database = databases.of(vault.home().connection());
        VaultHistory history = VaultHistory.of(new SchemaReader(database, vault.home()));
        long to = undo.to() == null ? beforeLatestChange(history, database.query(queries.runsWithRows())) : undo.to();
        if (to != 0 && history.runs().stream().noneMatch(run -> run.id() == to)) {
            throw new Failure("%s has no run %s. Its latest is %s."
                    .formatted(vault.file(), to, history.runs().get(0).id()));
        }
        List<Long> inEffect =
                history.inEffectAfter(to).stream().map(PastRun::id).toList();
        // The runs that are undone don't hold this one back, and neither do those of the later layers that came with
        // them.
        Map<ModelLocation, SchemaState> schemas =
                new HashMap<>(request.inspection().schemas());
        schemas.replaceAll((home, state) -> state.withLastRunTime(null));
        history.runs().stream()
                .filter(run -> run.beganLoading()
                        && (inEffect.contains(run.id())
                                || history.correctionOf(run.id())
                                        .filter(each -> each.kind() != Correction.Kind.RESTATE)
                                        .isPresent()))
                .map(PastRun::runTime)
                .max(Comparator.naturalOrder())
                .ifPresent(time -> schemas.put(
                        vault.home(), request.inspection().of(vault.home()).withLastRunTime(time)));
        return with(new Correction.Undo(undo.vault(), to, inEffect))
                .withInspection(new Inspection(schemas, request.inspection().sources()));
    }

    private long beforeLatestChange(VaultHistory history, Rows runsWithRows) {
        Set<Long> withRows =
                runsWithRows.firstColumn().stream().map(Long::valueOf).collect(toSet());
        long latest = history.inEffectAfter(Long.MAX_VALUE).stream()
                .filter(run -> withRows.contains(run.id())
                        || history.correctionOf(run.id()).isPresent())
                .findFirst()
                .orElseThrow(() -> new Failure("No run has changed rows of %s, so there is nothing to undo."
                        .formatted(request.correctedVault().file())))
                .id();
        return history.runs().stream()
                .mapToLong(PastRun::id)
                .filter(id -> id < latest)
                .max()
                .orElse(0);
    }

    private PlanRequest with(Correction correction) {
        return request.withOptions(request.options().withCorrection(correction));
    }
}
