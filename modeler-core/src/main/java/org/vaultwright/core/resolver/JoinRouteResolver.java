package org.vaultwright.core.resolver;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.PathStep;
import org.vaultwright.core.resolved.ActiveLink;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.HubOrLink;
import org.vaultwright.core.resolved.JoinRoute;
import org.vaultwright.core.resolved.LinkTable;
import org.vaultwright.core.resolved.NameLookups;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.Table;

/**
 * Finds the one way from a fact's grain to a hub or a link.
 *
 * @param name of the measure or the key that needs it
 */
record JoinRouteResolver(NameLookups lookups, ResolvedVault vault, HubOrLink grain, Name name, Place place) {
    /** A link of the path, with the ends by which the path may leave it. */
    private record Leg(LinkTable link, List<LinkTable.End> exits) {}

    /** A route so far, and the hub or link whose key it has reached. */
    private record Reached(JoinRoute route, HubOrLink table) {}

    /** {@code end} chooses among the last link's ends. */
    Optional<JoinRoute> to(HubOrLink target, List<Name> via, @Nullable Name end) {
        if (via.isEmpty() && isSame(grain, target)) {
            return Optional.of(JoinRoute.from(grain.hashKey()));
        }
        List<PathStep> steps = new ArrayList<>(via.stream().map(PathStep::of).toList());
        // A link's path sets out by one of its own ends, which the first step may name.
        boolean namesStart = !steps.isEmpty()
                && steps.get(0).link().equals(grain.name())
                && steps.get(0).end() != null;
        if (grain instanceof LinkTable && !namesStart) {
            steps.add(0, new PathStep(grain.name(), null));
        }
        List<Leg> legs = steps.stream().flatMap(step -> leg(step).stream()).toList();
        if (legs.size() < steps.size()) {
            return Optional.empty();
        }
        return legs.isEmpty()
                ? unreachable(grain, target)
                : arrival(legs.get(legs.size() - 1), target, end).flatMap(last -> walk(legs, last));
    }

    private Optional<Leg> leg(PathStep step) {
        return lookups.find(
                        step.link(),
                        place.at("via"),
                        "link",
                        vault.all(LinkTable.class),
                        vault.model().links())
                .flatMap(link -> step.end() == null
                        ? Optional.of(new Leg(link, link.ends()))
                        : lookups.find(step.end(), place.at("via"), "end of " + link.name(), link.ends())
                                .map(named -> new Leg(link, List.of(named))));
    }

    /** The column of the last link that holds the target's key. */
    private Optional<Column> arrival(Leg last, HubOrLink target, @Nullable Name end) {
        LinkTable link = last.link();
        if (isSame(link, target)) {
            return Optional.of(link.hashKey());
        }
        List<LinkTable.End> ends =
                last.exits().stream().filter(each -> isSame(each.hub(), target)).toList();
        if (ends.isEmpty()) {
            return unreachable(link, target);
        }
        if (end != null) {
            return lookups.find(end, place.at("end"), "end of " + link.name() + " on " + target.name(), ends)
                    .map(LinkTable.End::column);
        }
        if (ends.size() > 1) {
            lookups.add(Finding.error(
                    "DM003",
                    place,
                    "%s could take any of the ends %s of %s. Choose one with 'end', or for a measure by ending its 'via' in %3$s.%s.",
                    name,
                    Named.names(ends),
                    link.name(),
                    ends.get(0).name()));
            return Optional.empty();
        }
        return Optional.of(ends.get(0).column());
    }

    private Optional<JoinRoute> walk(List<Leg> legs, Column arrival) {
        boolean startsAtEnds = grain instanceof LinkTable;
        if (startsAtEnds && legs.size() == 1) {
            return Optional.of(JoinRoute.from(arrival));
        }
        List<Reached> reached = startsAtEnds
                ? legs.get(0).exits().stream()
                        .map(end -> new Reached(JoinRoute.from(end.column()), end.hub()))
                        .toList()
                : List.of(new Reached(JoinRoute.from(grain.hashKey()), grain));
        for (int index = startsAtEnds ? 1 : 0; ; index++) {
            Leg leg = legs.get(index);
            boolean isLast = index == legs.size() - 1;
            List<Reached> next = isLast
                    ? cross(reached, leg.link(), arrival, leg.link()).toList()
                    : onward(reached, leg, legs.get(index + 1).link());
            if (next.size() != 1) {
                return unclear(
                        next.size(), index == 0 ? grain : legs.get(index - 1).link(), leg.link());
            }
            if (isLast) {
                return Optional.of(next.get(0).route());
            }
            reached = next;
        }
    }

    /** The ways through a link to the hubs of the one after it. */
    private List<Reached> onward(List<Reached> reached, Leg leg, LinkTable following) {
        return leg.exits().stream()
                .filter(far -> !following.endsOn(far.hub()).isEmpty())
                .flatMap(far -> cross(reached, leg.link(), far.column(), far.hub()))
                .toList();
    }

    private Stream<Reached> cross(List<Reached> reached, LinkTable link, Column far, HubOrLink beyond) {
        ActiveLink active = new ActiveLink(
                link,
                vault.satellitesOf(link).stream()
                        .filter(SatelliteTable::tracksPresence)
                        .toList());
        return reached.stream()
                .flatMap(from -> link.ends().stream()
                        .filter(near ->
                                isSame(near.hub(), from.table()) && !near.name().equals(far.name()))
                        .map(near -> new Reached(
                                from.route().across(new JoinRoute.Crossing(active, near.column(), far)), beyond)));
    }

    private static boolean isSame(Table one, Table other) {
        return one.id().equals(other.id());
    }

    private Optional<JoinRoute> unclear(int ways, HubOrLink from, LinkTable link) {
        lookups.add(Finding.error(
                "DM004",
                place.at("via"),
                "%s has %d ways from %s through %s. %s",
                name,
                ways,
                from.name(),
                link.name(),
                ways == 0
                        ? "List links of which each shares a hub with the one before it."
                        : "Write link.end in 'via' to say by which end the path leaves a link, the fact's own too."));
        return Optional.empty();
    }

    private <T> Optional<T> unreachable(HubOrLink from, HubOrLink target) {
        lookups.add(Finding.error(
                "DM002",
                place,
                "%s needs a key of %s, and %s holds none. Name the links that lead there with 'via'.",
                name,
                target.name(),
                from.name()));
        return Optional.empty();
    }
}
