package org.vaultwright.core.check;

import java.util.function.Consumer;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.Snapshot;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.SnapshotTable;

/** A snapshot has what its strategy and its way with deletions need. */
final class SnapshotCheck implements Check<ResolvedVault> {
    @Override
    public void examine(ResolvedVault vault, Consumer<Finding> found) {
        for (SnapshotTable snapshot : vault.all(SnapshotTable.class)) {
            Snapshot card = snapshot.card();
            Place place = snapshot.place();
            if (card.uniqueKey().isEmpty()) {
                found.accept(
                        Finding.error("DV020", place.at("uniqueKey"), "%s has no key. Set 'uniqueKey'.", card.name()));
            }
            boolean byTimestamp = card.strategy() == Snapshot.Strategy.TIMESTAMP;
            boolean listsChecked = !card.checkColumns().isEmpty();
            boolean listsExcepted = !card.exceptColumns().isEmpty();
            if (byTimestamp
                    ? card.updatedAt() == null || listsChecked || listsExcepted
                    : listsChecked && listsExcepted) {
                found.accept(Finding.error(
                        "DV040",
                        place.at("strategy"),
                        "%s mixes its strategies: timestamp needs 'updatedAt', and check may have either 'checkColumns' or 'exceptColumns'. Keep to one.",
                        card.name()));
            }
            TypedColumn updatedAt = snapshot.updatedAt();
            if (updatedAt != null && !updatedAt.type().isTime()) {
                found.accept(Finding.error(
                        "DV041",
                        place.at("updatedAt"),
                        "%s is dated by %s, which is declared as %s. Make it a timestamp or a date.",
                        card.name(),
                        updatedAt.name(),
                        updatedAt.type()));
            }
            if (card.hardDeletes() != Snapshot.HardDeletes.IGNORE
                    && !snapshot.sources().stream().map(vault::source).allMatch(ResolvedSource::isFull)) {
                found.accept(Finding.error(
                        "DV042",
                        place.at("hardDeletes"),
                        "%s can see that a key is gone only in a complete delivery. Give %s 'delivery: full'.",
                        card.name(),
                        card.source()));
            }
        }
    }
}
