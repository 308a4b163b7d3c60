package org.vaultwright.core.edit;

import static org.vaultwright.core.edit.ListCopies.each;
import static org.vaultwright.core.edit.ListCopies.where;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.vaultwright.core.model.Bridge;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.Fact;
import org.vaultwright.core.model.Hub;
import org.vaultwright.core.model.IdentityMap;
import org.vaultwright.core.model.KeyColumns;
import org.vaultwright.core.model.KeyName;
import org.vaultwright.core.model.Link;
import org.vaultwright.core.model.Model;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.VaultModel;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

/**
 * Carries the new name of a business key, a link's end or a dependent key through a model. Whatever relied on the old
 * name without saying it, such as a feed's columns or a bridge's join, now says it.
 *
 * @param holder the model that holds the renamed column's table, as it was before
 */
record KeyChange(ColumnChange change, Model holder) {
    Model in(Model model) {
        Card table = holder.card(change.table()).orElseThrow();
        if (!(holder instanceof VaultModel vault)) {
            return model;
        }
        if (table instanceof Hub hub) {
            return model.withCards(each(model.cards(), card -> withBusinessKey(card, hub, vault)));
        }
        return table instanceof Link link
                ? model.withCards(each(model.cards(), card -> withLinkKey(card, link, vault)))
                : model;
    }

    private Card withBusinessKey(Card card, Hub hub, VaultModel vault) {
        List<Name> old = hub.keyNames();
        if (card instanceof Hub own && own.name().equals(hub.name())) {
            return own.withBusinessKeys(renamedKeys(own.businessKeys()))
                    .withFeeds(each(
                            own.feeds(),
                            feed -> new Hub.Feed(feed.source(), stated(feed.keys(), old), feed.description())));
        }
        if (card instanceof Link link) {
            return withFeedKeys(link, keys -> statedForEnds(keys, link, hub));
        }
        if (!(card instanceof Satellite satellite)) {
            return card;
        }
        if (hub.name().equals(satellite.parent())) {
            List<Name> own = satellite.keys().ofHub();
            boolean hasOneFeed = hub.feeds().stream()
                            .filter(feed -> feed.source().equals(satellite.source()))
                            .count()
                    == 1;
            return hasOneFeed
                    ? satellite
                    : satellite.withKeys(new Satellite.Keys(
                            stated(own, old), satellite.keys().ofLink()));
        }
        return Named.find(vault.links(), satellite.parent())
                .map(link -> withOwnKeys(satellite, link, keys -> statedForEnds(keys, link, hub)))
                .orElse(satellite);
    }

    private Card withLinkKey(Card card, Link link, VaultModel vault) {
        UnaryOperator<List<KeyColumns>> feeding = keys -> renamed(
                link.dependentKeyNames().contains(change.from())
                        ? statedFor(keys, change.from(), List.of(change.from()))
                        : keys);
        if (card instanceof Link own && own.name().equals(link.name())) {
            return withFeedKeys(own, feeding)
                    .withEnds(each(own.ends(), end -> new Link.End(change.name(end.name()), end.hub(), end.formerly())))
                    .withDependentKeys(renamedKeys(own.dependentKeys()));
        }
        if (card instanceof Satellite satellite && link.name().equals(satellite.parent())) {
            return withOwnKeys(satellite, link, feeding).withDrivingKey(change.names(satellite.drivingKey()));
        }
        if (card instanceof IdentityMap map && link.name().equals(map.link())) {
            return map.withMaster(change.setting(map.master())).withDuplicate(change.setting(map.duplicate()));
        }
        if (card instanceof Fact fact) {
            return fact.withDimensions(where(
                    fact.dimensions(),
                    key -> link.name().equals(key.lastLink(fact)),
                    key -> key.withEnd(change.setting(key.end()))));
        }
        return card instanceof Bridge bridge ? withJoins(bridge, vault) : card;
    }

    /** Follows each column of the bridge to the link that first brings it, so that every hop joins as it did. */
    private Bridge withJoins(Bridge bridge, VaultModel vault) {
        if (bridge.links().stream().noneMatch(hop -> hop.link().equals(change.table()))) {
            return bridge;
        }
        Map<Name, Name> reached = new HashMap<>();
        List<Bridge.Hop> hops = new ArrayList<>();
        for (Bridge.Hop hop : bridge.links()) {
            UnaryOperator<Name> renamed = end -> hop.link().equals(change.table()) ? change.name(end) : end;
            List<Name> ends = Named.find(vault.links(), hop.link())
                    .map(link -> Named.names(link.ends()))
                    .orElse(List.of());
            List<Bridge.Join> old = hop.join().isEmpty()
                    ? ends.stream()
                            .filter(reached::containsKey)
                            .map(end -> new Bridge.Join(end, end))
                            .toList()
                    : hop.join();
            List<Bridge.Join> joins = each(
                    old,
                    join -> new Bridge.Join(
                            renamed.apply(join.end()), reached.getOrDefault(join.earlier(), join.earlier())));
            boolean byName = joins.stream().allMatch(join -> join.end().equals(join.earlier()));
            hops.add(joins.equals(old) ? hop : new Bridge.Hop(hop.link(), byName ? List.of() : joins));
            ends.forEach(end -> reached.putIfAbsent(end, renamed.apply(end)));
        }
        return bridge.withLinks(hops);
    }

    private List<KeyColumns> statedForEnds(List<KeyColumns> keys, Link link, Hub hub) {
        List<KeyColumns> all = keys;
        for (Link.End end : link.ends()) {
            all = end.hub().equals(hub.name()) ? statedFor(all, end.name(), hub.keyNames()) : all;
        }
        return all;
    }

    private List<KeyColumns> statedFor(List<KeyColumns> keys, Name part, List<Name> oldDefault) {
        List<KeyColumns> all =
                Named.find(keys, part).isPresent() ? keys : ListCopies.plus(keys, new KeyColumns(part, List.of()));
        return ListCopies.without(
                ListCopies.named(all, part, key -> new KeyColumns(part, stated(key.columns(), oldDefault))),
                key -> key.columns().isEmpty());
    }

    /** The source's columns as before, left unsaid if the new names are theirs. */
    private List<Name> stated(List<Name> columns, List<Name> oldDefault) {
        List<Name> read = columns.isEmpty() ? oldDefault : columns;
        return read.equals(change.names(oldDefault)) ? List.of() : read;
    }

    static Link withFeedKeys(Link link, UnaryOperator<List<KeyColumns>> change) {
        return link.withFeeds(each(
                link.feeds(), feed -> new Link.Feed(feed.source(), change.apply(feed.keys()), feed.description())));
    }

    /** A satellite without keys of its own takes those of its link's one feed, and they are changed there. */
    private Satellite withOwnKeys(Satellite satellite, Link link, UnaryOperator<List<KeyColumns>> restated) {
        List<KeyColumns> own = satellite.keys().ofLink();
        List<Link.Feed> feeds = link.feeds().stream()
                .filter(feed -> feed.source().equals(satellite.source()))
                .toList();
        if (own.isEmpty() && feeds.size() == 1) {
            return satellite;
        }
        List<KeyColumns> changed = restated.apply(own);
        if (changed.isEmpty() && feeds.size() == 1) {
            // Without any keys it would start to take the feed's, so those that became defaults stay stated.
            changed = link.name().equals(change.table()) ? renamed(own) : own;
        }
        return satellite.withKeys(new Satellite.Keys(satellite.keys().ofHub(), changed));
    }

    private List<KeyColumns> renamed(List<KeyColumns> keys) {
        return each(keys, key -> new KeyColumns(change.name(key.name()), key.columns()));
    }

    private List<KeyName> renamedKeys(List<KeyName> keys) {
        return each(keys, key -> new KeyName(change.name(key.name()), key.formerly()));
    }
}
