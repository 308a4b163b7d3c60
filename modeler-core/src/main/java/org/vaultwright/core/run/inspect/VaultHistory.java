package org.vaultwright.core.run.inspect;

import static java.util.stream.Collectors.toMap;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.vaultwright.core.plan.Correction;
import org.vaultwright.core.plan.LoadedDelivery;
import org.vaultwright.core.plan.RecordedCorrection;

/**
 * What has happened to a vault.
 *
 * @param runs the newest first
 * @param deliveries those that are in effect or were left out
 */
public record VaultHistory(List<PastRun> runs, List<RecordedCorrection> corrections, List<LoadedDelivery> deliveries) {
    public static VaultHistory of(SchemaReader schema) {
        return new VaultHistory(
                schema.runs(Integer.MAX_VALUE),
                schema.corrections(),
                schema.state().allDeliveries());
    }

    /** Empty for an update. */
    public Optional<RecordedCorrection> correctionOf(long run) {
        return corrections.stream()
                .filter(correction -> correction.run() == run)
                .findFirst();
    }

    /** The updates and restatements that make up the vault as it was after a run, the newest first. */
    public List<PastRun> inEffectAfter(long run) {
        Map<Long, RecordedCorrection> byRun =
                corrections.stream().collect(toMap(RecordedCorrection::run, each -> each));
        List<PastRun> inEffect = new ArrayList<>();
        long latest = run;
        for (PastRun past : runs) {
            RecordedCorrection correction = byRun.get(past.id());
            if (past.id() <= latest && (correction == null || correction.kind() == Correction.Kind.RESTATE)) {
                inEffect.add(past);
            } else if (past.id() <= latest && correction != null && correction.kind() == Correction.Kind.UNDO) {
                latest = correction.returnedTo();
            }
        }
        return inEffect;
    }
}
