package org.vaultwright.core.resolver;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.Hub;
import org.vaultwright.core.model.KeyColumns;
import org.vaultwright.core.model.Link;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.VaultModel;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.QualifiedNames;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.resolved.Feed;
import org.vaultwright.core.resolved.HubOrLink;
import org.vaultwright.core.resolved.HubTable;
import org.vaultwright.core.resolved.LinkTable;
import org.vaultwright.core.resolved.NameLookups;
import org.vaultwright.core.resolved.TableLists;

/** Works out which source columns make which keys, and so all that reaches each hub and link. */
final class FeedResolver {
    private final ResolverScope scope;
    private final NameLookups lookups;
    /** The model's own and those that it uses. */
    private final List<Hub> hubs;

    private final List<Link> links;
    private final List<SourceColumns> sources;
    private final Map<Name, List<List<Feed.OfHub>>> hubFeeds = new HashMap<>();
    private final Map<Name, Set<Feed.OfLink>> linkFeeds = new HashMap<>();
    private final Map<Name, Feed> satelliteFeeds = new HashMap<>();

    FeedResolver(ResolverScope scope, VaultModel model, List<SourceColumns> sources, List<HubOrLink> used) {
        this.scope = scope;
        this.lookups = scope.lookups();
        // The feeds of a used card name the sources of its own model.
        this.hubs = Stream.concat(
                        model.hubs().stream(),
                        TableLists.ofType(HubTable.class, used).stream()
                                .map(hub -> hub.card().withFeeds(List.of())))
                .toList();
        this.links = Stream.concat(
                        model.links().stream(),
                        TableLists.ofType(LinkTable.class, used).stream()
                                .map(link -> link.card().withFeeds(List.of())))
                .toList();
        this.sources = sources;
        if (!model.external()) {
            // The order in which feeds are met is the order that settles ties.
            model.hubs().forEach(this::meetHub);
            model.links().forEach(this::meetLink);
            model.satellites().forEach(this::meetSatellite);
        }
    }

    List<List<Feed.OfHub>> of(Hub hub) {
        return List.copyOf(hubFeeds.getOrDefault(hub.name(), List.of()));
    }

    List<Feed.OfLink> of(Link link) {
        return List.copyOf(linkFeeds.getOrDefault(link.name(), Set.of()));
    }

    @Nullable
    Feed of(Satellite satellite) {
        return satelliteFeeds.get(satellite.name());
    }

    private void meetHub(Hub hub) {
        NameLookups.each(
                        hub.feeds(),
                        scope.place(hub).at("feeds"),
                        (feed, place) -> source(feed.source(), place)
                                .flatMap(source -> hubFeed(hub, source, feed.keys(), place.at("keys"))))
                .forEach(feed -> reach(hub.name(), List.of(feed)));
    }

    private void meetLink(Link link) {
        NameLookups.each(
                        link.feeds(),
                        scope.place(link).at("feeds"),
                        (feed, place) -> source(feed.source(), place)
                                .flatMap(source -> linkFeed(link, source, feed.keys(), place.at("keys"))))
                .forEach(feed -> reach(link, feed));
    }

    private void meetSatellite(Satellite satellite) {
        Place keys = scope.place(satellite).at("keys");
        Name parent = requireNonNullElse(satellite.parent(), Name.EMPTY);
        source(satellite.source(), scope.place(satellite)).ifPresent(source -> {
            Named.find(hubs, QualifiedNames.bare(parent))
                    .flatMap(hub -> satelliteFeed(satellite, hub, source, keys))
                    .ifPresent(feed -> satelliteFeeds.put(satellite.name(), feed));
            Named.find(links, QualifiedNames.bare(parent))
                    .flatMap(link -> satelliteFeed(satellite, link, source, keys))
                    .ifPresent(feed -> satelliteFeeds.put(satellite.name(), feed));
        });
    }

    private Optional<Feed.OfHub> satelliteFeed(Satellite satellite, Hub hub, SourceColumns source, Place place) {
        if (!satellite.keys().ofLink().isEmpty()) {
            lookups.add(Finding.error(
                    "DV001",
                    place,
                    "%s is on a hub, so its keys are a list of columns, such as [id].",
                    satellite.name()));
            return Optional.empty();
        }
        List<List<Name>> parents = hub.feeds().stream()
                .filter(feed -> feed.source().equals(source.name()))
                .map(Hub.Feed::keys)
                .toList();
        Optional<Feed.OfHub> feed =
                hubFeed(hub, source, ownOrParents(satellite.keys().ofHub(), parents), place);
        feed.ifPresent(found -> reach(hub.name(), List.of(found)));
        return feed;
    }

    private Optional<Feed.OfLink> satelliteFeed(Satellite satellite, Link link, SourceColumns source, Place place) {
        if (!satellite.keys().ofHub().isEmpty()) {
            lookups.add(Finding.error(
                    "DV001",
                    place,
                    "%s is on a link, so its keys name each end, such as {customer_hk: [id]}.",
                    satellite.name()));
            return Optional.empty();
        }
        List<List<KeyColumns>> parents = link.feeds().stream()
                .filter(feed -> feed.source().equals(source.name()))
                .map(Link.Feed::keys)
                .toList();
        Optional<Feed.OfLink> feed =
                linkFeed(link, source, ownOrParents(satellite.keys().ofLink(), parents), place);
        if (feed.isPresent() && !link.attributes().isEmpty() && !of(link).contains(feed.get())) {
            lookups.add(Finding.error(
                    "DV002",
                    scope.place(satellite).at("source"),
                    "%s would add keys to the non-historized link %s without their attributes. Give it the source and the keys of one of that link's feeds.",
                    satellite.name(),
                    link.name()));
            return Optional.empty();
        }
        feed.ifPresent(found -> reach(link, found));
        return feed;
    }

    private static <K> List<K> ownOrParents(List<K> own, List<List<K>> parents) {
        return own.isEmpty() && parents.size() == 1 ? parents.get(0) : own;
    }

    private Optional<SourceColumns> source(@Nullable Name name, Place holder) {
        return lookups.find(name, holder.at("source"), "source", sources);
    }

    private Optional<Feed.OfHub> hubFeed(Hub hub, SourceColumns source, List<Name> keys, Place place) {
        return keyColumns(source, keys, hub.keyNames(), hub.name(), place)
                .map(columns -> new Feed.OfHub(source.name(), columns, hub.caseSensitive()));
    }

    private Optional<Feed.OfLink> linkFeed(Link link, SourceColumns source, List<KeyColumns> keys, Place place) {
        List<Name> parts = Stream.concat(Named.names(link.ends()).stream(), link.dependentKeyNames().stream())
                .toList();
        for (KeyColumns key : keys) {
            if (!parts.contains(key.name())) {
                lookups.add(Finding.error(
                        "DV003",
                        place.at(key.name()),
                        "%s has no end or dependent key '%s'. Choose from %s.",
                        link.name(),
                        key.name(),
                        parts));
            }
        }
        Function<Name, List<Name>> given =
                part -> Named.find(keys, part).map(KeyColumns::columns).orElse(List.of());
        List<Feed.OfHub> ends = link.ends().stream()
                .flatMap(end -> Named.find(hubs, QualifiedNames.bare(end.hub()))
                        .flatMap(hub -> hubFeed(hub, source, given.apply(end.name()), place.at(end.name())))
                        .stream())
                .toList();
        List<TypedColumn> dependent = link.dependentKeyNames().stream()
                .flatMap(key -> keyColumns(source, given.apply(key), List.of(key), key, place.at(key)).stream())
                .flatMap(List::stream)
                .toList();
        boolean whole = ends.size() + dependent.size() == parts.size();
        return whole ? Optional.of(new Feed.OfLink(source.name(), ends, dependent)) : Optional.empty();
    }

    private Optional<List<TypedColumn>> keyColumns(
            SourceColumns source, List<Name> given, List<Name> wanted, Name owner, Place place) {
        if (!given.isEmpty() && !wanted.isEmpty() && given.size() != wanted.size()) {
            lookups.add(Finding.error(
                    "DV004",
                    place,
                    "The key of %s is %s, and %s is given for it. Name one column for each part.",
                    owner,
                    wanted,
                    given));
            return Optional.empty();
        }
        List<TypedColumn> columns = (given.isEmpty() ? wanted : given)
                .stream().map(name -> source.take(name, place)).toList();
        for (TypedColumn column : columns) {
            if (column.type().equals(DataType.DOUBLE)) {
                lookups.add(Finding.error(
                        "DV005",
                        place,
                        "%s.%s is a double, which can't be a key. Declare it as an integer, a decimal or text.",
                        source.name(),
                        column.name()));
            }
        }
        return wanted.isEmpty() ? Optional.empty() : Optional.of(columns);
    }

    private void reach(Link link, Feed.OfLink feed) {
        linkFeeds.computeIfAbsent(link.name(), name -> new LinkedHashSet<>()).add(feed);
        IntStream.range(0, link.ends().size())
                .boxed()
                .collect(groupingBy(
                        i -> QualifiedNames.bare(link.ends().get(i).hub()),
                        Collectors.mapping(feed.ends()::get, toList())))
                .forEach(this::reach);
    }

    private void reach(Name hub, List<Feed.OfHub> together) {
        List<List<Feed.OfHub>> known = hubFeeds.computeIfAbsent(hub, name -> new ArrayList<>());
        List<Feed.OfHub> fresh = together.stream()
                .distinct()
                .filter(feed -> known.stream().noneMatch(group -> group.contains(feed)))
                .toList();
        if (!fresh.isEmpty()) {
            known.add(fresh);
        }
    }
}
