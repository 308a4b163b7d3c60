package org.vaultwright.core.resolve;

import java.util.List;
import java.util.Optional;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.DimensionKey;
import org.vaultwright.core.model.Named;

/** Finds the one way from a fact's grain to the hub of a dimension. */
record RouteResolver(Lookups lookups, ResolvedVault vault, DimensionKey key, Place place) {
    Optional<FactTable.Route> from(KeyedTable grain, HubTable hub) {
        if (key.via() != null) {
            return lookups.find(key.via(), place.at("via"), "link", vault.all(LinkTable.class))
                    .flatMap(link -> endOn(link, hub).flatMap(far -> across(grain, link, far)));
        }
        if (grain instanceof LinkTable link) {
            return endOn(link, hub).map(end -> new FactTable.Route(end.column(), null));
        }
        if (!grain.id().equals(hub.id())) {
            return unreachable(grain, hub);
        }
        return Optional.of(new FactTable.Route(grain.hashKey(), null));
    }

    private Optional<LinkTable.End> endOn(LinkTable link, HubTable hub) {
        List<LinkTable.End> ends = link.endsOn(hub);
        if (ends.isEmpty()) {
            return unreachable(link, hub);
        }
        if (key.end() != null) {
            return lookups.find(key.end(), place.at("end"), "end of " + link.name() + " on " + hub.name(), ends);
        }
        if (ends.size() > 1) {
            lookups.add(Finding.error(
                    "DM003",
                    place,
                    "%s could take any of the ends %s of %s. Choose one with 'end'.",
                    key.name(),
                    Named.names(ends),
                    link.name()));
            return Optional.empty();
        }
        return Optional.of(ends.get(0));
    }

    private Optional<FactTable.Route> across(KeyedTable grain, LinkTable link, LinkTable.End far) {
        List<LinkTable.End> starts = grain instanceof LinkTable own
                ? own.ends()
                : List.of(new LinkTable.End(grain.hashKey(), (HubTable) grain));
        List<FactTable.Route> routes = starts.stream()
                .flatMap(start -> link.endsOn(start.hub()).stream()
                        .filter(near -> !near.name().equals(far.name()))
                        .map(near -> new FactTable.Route(
                                start.column(),
                                new FactTable.Crossing(vault.active(link), near.column(), far.column()))))
                .toList();
        if (routes.size() != 1) {
            lookups.add(Finding.error(
                    "DM004",
                    place.at("via"),
                    "%s has %d ways from %s into %s. Name a link that has exactly one other end on the fact's hubs.",
                    key.name(),
                    routes.size(),
                    grain.name(),
                    link.name()));
            return Optional.empty();
        }
        return Optional.of(routes.get(0));
    }

    private <T> Optional<T> unreachable(KeyedTable from, HubTable hub) {
        lookups.add(Finding.error(
                "DM002",
                place,
                "%s needs a key of %s, and %s holds none. Name a link that leads there with 'via'.",
                key.name(),
                hub.name(),
                from.name()));
        return Optional.empty();
    }
}
