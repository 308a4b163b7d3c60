package org.vaultwright.core.resolver;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.Bridge;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.BridgeTable;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.LinkTable;
import org.vaultwright.core.resolved.NameLookups;
import org.vaultwright.core.resolved.ResolvedVault;

/** Resolves a bridge: how each link joins those before it, and which columns it adds. */
final class BridgeResolver {
    private final ResolverScope scope;
    private final NameLookups lookups;
    private final ResolvedVault vault;
    private final Bridge card;
    private final List<LinkTable.End> reached = new ArrayList<>();

    BridgeResolver(ResolverScope scope, ResolvedVault vault, Bridge card) {
        this.scope = scope;
        this.lookups = scope.lookups();
        this.vault = vault;
        this.card = card;
    }

    Optional<BridgeTable> resolve() {
        Place place = scope.place(card).at("links");
        if (card.links().isEmpty()) {
            lookups.missing(place, "link");
        }
        List<BridgeTable.Hop> hops = NameLookups.each(
                card.links(),
                place,
                (hop, at) -> lookups.find(hop.link(), at, "link", vault.all(LinkTable.class))
                        .map(link -> hop(hop, link, at)));
        return hops.isEmpty() ? Optional.empty() : Optional.of(new BridgeTable(scope.home(), card, hops));
    }

    private BridgeTable.Hop hop(Bridge.Hop hop, LinkTable link, Place place) {
        List<LinkTable.End> shared = link.ends().stream()
                .filter(end -> Named.find(reached, end.name()).isPresent())
                .toList();
        List<Bridge.Join> stated = hop.join().isEmpty()
                ? shared.stream()
                        .map(end -> new Bridge.Join(end.name(), end.name()))
                        .toList()
                : hop.join();
        if (stated.isEmpty() && !reached.isEmpty()) {
            lookups.add(Finding.error(
                    "BV002",
                    place,
                    "In %s, %s shares no end with the links before it. Reorder the links, or say how it joins: {link: %2$s, join: {its_end: earlier_column}}.",
                    card.name(),
                    link.name()));
        }
        for (LinkTable.End end : shared) {
            if (!stated.contains(new Bridge.Join(end.name(), end.name()))) {
                lookups.add(Finding.error(
                        "BV003",
                        place,
                        "In %s, %s has an end %s that is not joined to the earlier column of that name, so the column would hold two values. Join it too, or rename the end.",
                        card.name(),
                        link.name(),
                        end.name()));
            }
        }
        List<BridgeTable.Join> joins = stated.stream()
                .flatMap(join -> join(join, link, place.at("join").at(join.end())).stream())
                .toList();
        List<LinkTable.End> fresh = link.ends().stream()
                .filter(end -> Named.find(shared, end.name()).isEmpty())
                .toList();
        reached.addAll(fresh);
        List<Column> adds = Stream.concat(
                        Stream.of(link.hashKey()), fresh.stream().map(LinkTable.End::column))
                .map(column -> column.carried(link.id(), column.name(), Column.Role.FOREIGN_HASH))
                .toList();
        return new BridgeTable.Hop(vault.active(link), joins, adds);
    }

    private Optional<BridgeTable.Join> join(Bridge.Join join, LinkTable link, Place place) {
        Optional<LinkTable.End> own = lookups.find(
                join.end(),
                place,
                "end of " + link.name(),
                link.ends(),
                link.card().ends());
        Optional<LinkTable.End> earlier = lookups.find(join.earlier(), place, "end of an earlier link", reached);
        if (own.isEmpty() || earlier.isEmpty()) {
            return Optional.empty();
        }
        if (!own.get().hub().id().equals(earlier.get().hub().id())) {
            lookups.add(Finding.error(
                    "BV004",
                    place,
                    "%s joins a key of %s to a key of %s. Join ends of one hub.",
                    card.name(),
                    own.get().hub().name(),
                    earlier.get().hub().name()));
        }
        return Optional.of(
                new BridgeTable.Join(own.get().column(), earlier.get().column()));
    }
}
