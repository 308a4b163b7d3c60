package org.vaultwright.core.edit;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.vaultwright.core.model.DimensionKey;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.PathStep;
import org.vaultwright.core.resolved.HubOrLink;
import org.vaultwright.core.resolved.HubTable;
import org.vaultwright.core.resolved.LinkTable;
import org.vaultwright.core.resolved.ResolvedVault;

/** A way from a fact's grain to a hub, as {@code via} spells it, and the end by which it arrives. */
public record LinkPath(List<PathStep> steps, LinkTable.End end) {
    private static final int MOST_LINKS = 3;

    /**
     * The shortest ways to each hub, beginning with the grain's own.
     *
     * @param mayEnter whether a path may go through a link from one of its ends
     */
    public static List<LinkPath> from(
            ResolvedVault vault, HubOrLink grain, BiPredicate<LinkTable, LinkTable.End> mayEnter) {
        List<LinkPath> newest = grain instanceof LinkTable link
                ? link.ends().stream()
                        .map(end -> new LinkPath(isOneOfSeveral(link, end) ? List.of(step(link, end)) : List.of(), end))
                        .toList()
                : List.of(new LinkPath(List.of(), new LinkTable.End(grain.hashKey(), (HubTable) grain)));
        List<LinkPath> all = new ArrayList<>(newest);
        for (int length = 0; length < MOST_LINKS; length++) {
            Set<Name> reached = all.stream().map(path -> path.hub().name()).collect(toSet());
            newest = newest.stream()
                    .flatMap(path ->
                            vault.all(LinkTable.class).stream().flatMap(link -> path.through(link, reached, mayEnter)))
                    .toList();
            all.addAll(newest);
        }
        return all;
    }

    /** A link with a second end on a hub that is reached already would leave the way in doubt. */
    private Stream<LinkPath> through(
            LinkTable link, Set<Name> reached, BiPredicate<LinkTable, LinkTable.End> mayEnter) {
        List<LinkTable.End> onward = link.ends().stream()
                .filter(each -> !reached.contains(each.hub().name()))
                .toList();
        boolean isOpen = onward.size() == link.ends().size() - 1
                && link.endsOn(hub()).stream().anyMatch(near -> mayEnter.test(link, near));
        return onward.stream()
                .filter(far -> isOpen)
                .map(far -> new LinkPath(ListCopies.plus(steps, step(link, far)), far));
    }

    private static PathStep step(LinkTable link, LinkTable.End end) {
        return new PathStep(link.name(), isOneOfSeveral(link, end) ? end.name() : null);
    }

    private static boolean isOneOfSeveral(LinkTable link, LinkTable.End end) {
        return link.endsOn(end.hub()).size() > 1;
    }

    public HubTable hub() {
        return end.hub();
    }

    public List<Name> via() {
        return steps.stream().map(PathStep::text).toList();
    }

    /** Whether it ends at the grain itself, or at one of the grain's ends. */
    public boolean staysAt(HubOrLink grain) {
        return steps.stream().allMatch(step -> step.link().equals(grain.name()));
    }

    /** A key of the grain's fact that takes this way. It has neither its name nor its dimension yet. */
    public DimensionKey asKey(HubOrLink grain) {
        return staysAt(grain)
                ? DimensionKey.BLANK.withEnd(steps.isEmpty() ? null : end.name())
                : DimensionKey.BLANK.withVia(via());
    }
}
