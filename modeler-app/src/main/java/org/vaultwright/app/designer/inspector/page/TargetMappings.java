package org.vaultwright.app.designer.inspector.page;

import static java.util.Comparator.comparing;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.vaultwright.core.model.Mapping;
import org.vaultwright.core.model.value.ColumnRef;
import org.vaultwright.core.model.value.Name;

/** A table's mappings seen target by target. */
public final class TargetMappings {
    private TargetMappings() {}

    static List<Name> names(List<Mapping> all) {
        return all.stream().map(Mapping::target).distinct().toList();
    }

    /** In rank order, or as listed where they have no ranks. */
    public static List<Mapping> candidates(List<Mapping> all, Name target) {
        return all.stream()
                .filter(mapping -> mapping.target().equals(target))
                .sorted(comparing(Mapping::rank, Comparator.nullsLast(Comparator.naturalOrder())))
                .toList();
    }

    /** The new candidates take the lines of the old ones, so that the other targets stay where they are. */
    public static List<Mapping> replacing(List<Mapping> all, Name target, List<Mapping> candidates) {
        Deque<Mapping> waiting = new ArrayDeque<>(candidates);
        List<Mapping> result = new ArrayList<>();
        int end = all.size();
        for (Mapping mapping : all) {
            if (!mapping.target().equals(target)) {
                result.add(mapping);
            } else if (!waiting.isEmpty()) {
                result.add(waiting.poll());
                end = result.size();
            }
        }
        result.addAll(Math.min(end, result.size()), waiting);
        return List.copyOf(result);
    }

    /** Ranks from 1 in this order. A lone candidate needs none. */
    public static List<Mapping> ranked(List<Mapping> candidates) {
        return IntStream.range(0, candidates.size())
                .mapToObj(i -> candidates.get(i).withRank(candidates.size() == 1 ? null : Integer.valueOf(i + 1)))
                .toList();
    }

    static List<Mapping> unranked(List<Mapping> candidates) {
        return candidates.stream().map(mapping -> mapping.withRank(null)).toList();
    }

    static boolean isRanked(List<Mapping> candidates) {
        return candidates.stream().anyMatch(mapping -> mapping.rank() != null);
    }

    /** After one has come or gone, ranks stay without a gap. */
    static List<Mapping> tidied(List<Mapping> candidates) {
        return isRanked(candidates) ? ranked(candidates) : candidates;
    }

    static Optional<Name> inputOf(Mapping mapping) {
        return ColumnRef.parse(mapping.from().text()).map(ColumnRef::table);
    }

    static List<Mapping> withoutInputs(List<Mapping> all, List<Name> inputs) {
        return all.stream()
                .filter(mapping -> inputOf(mapping).filter(inputs::contains).isEmpty())
                .toList();
    }
}
