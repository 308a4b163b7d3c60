package org.vaultwright.core.check;

import static java.util.Objects.requireNonNull;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.resolved.ResolvedBusiness;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.Scd2Table;
import org.vaultwright.core.resolved.Timeline;

/** Several inputs may feed one target only if it is clear which wins, and one type holds them all. */
final class SurvivorshipCheck implements Check<ResolvedBusiness> {
    @Override
    public void examine(ResolvedBusiness model, Consumer<Finding> found) {
        for (Scd2Table table : model.all(Scd2Table.class)) {
            if (table.card().inputs().size() > 1 && table.card().mappings().isEmpty()) {
                found.accept(Finding.error(
                        "BV012",
                        table.place().at("mappings"),
                        "%s has several inputs and no mappings. Say which input fills which column.",
                        table.name()));
            }
            for (Timeline.Target target : table.timeline().targets()) {
                ranks(table, target, found);
                types(table, target, requireNonNull(model.vault()), found);
            }
        }
    }

    private static void ranks(Scd2Table table, Timeline.Target target, Consumer<Finding> found) {
        Set<Integer> ranks = new HashSet<>();
        for (Timeline.Candidate candidate : target.candidates()) {
            Integer rank = candidate.rank();
            if (rank == null && target.isRanked()) {
                found.accept(Finding.error(
                        "BV022",
                        candidate.place(),
                        "%s.%s ranks some of its inputs, and not %s. Rank all of them, or none.",
                        table.name(),
                        target.name(),
                        candidate.input().name()));
            } else if (rank != null && (rank < 1 || !ranks.add(rank))) {
                found.accept(Finding.error(
                        "BV023",
                        candidate.place().at("rank"),
                        "%s.%s can't give %s the rank %d. Give each input a different rank, from 1 up.",
                        table.name(),
                        target.name(),
                        candidate.input().name(),
                        rank));
            }
        }
    }

    private static void types(Scd2Table table, Timeline.Target target, ResolvedVault vault, Consumer<Finding> found) {
        List<DataType> types = target.candidates().stream()
                .map(candidate -> candidate.column().type())
                .distinct()
                .toList();
        if (types.size() < 2 || (!vault.typesKnown() && types.contains(DataType.TEXT))) {
            return;
        }
        DataType widest = target.column().type();
        Place place = target.candidates().get(0).place();
        found.accept(
                types.stream().allMatch(widest::holds)
                        ? Finding.warning(
                                "BV025",
                                place,
                                "%s.%s is fed by %s, and becomes %s. Declare one type in the sources if they mean the same.",
                                table.name(),
                                target.name(),
                                types,
                                widest)
                        : Finding.error(
                                "BV024",
                                place,
                                "%s.%s is fed by %s, and no type holds them all. Declare one type in the sources, or convert in a source query.",
                                table.name(),
                                target.name(),
                                types));
    }
}
