package org.vaultwright.core.resolver;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.Hub;
import org.vaultwright.core.model.KeyName;
import org.vaultwright.core.model.Link;
import org.vaultwright.core.model.Reference;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.TableCard;
import org.vaultwright.core.model.VaultModel;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.Feed;
import org.vaultwright.core.resolved.HubOrLink;
import org.vaultwright.core.resolved.HubTable;
import org.vaultwright.core.resolved.LinkTable;
import org.vaultwright.core.resolved.LoadedColumn;
import org.vaultwright.core.resolved.ModelLocation;
import org.vaultwright.core.resolved.NameLookups;
import org.vaultwright.core.resolved.RefTarget;
import org.vaultwright.core.resolved.ReferenceTable;
import org.vaultwright.core.resolved.ResolvedCardTest;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.Table;
import org.vaultwright.core.resolved.TableLists;
import org.vaultwright.core.resolved.VaultConventions;
import org.vaultwright.core.resolved.VaultTable;

/** Resolves an {@code .hdv}. */
final class VaultResolver {
    private final ResolverScope scope;
    private final NameLookups lookups;
    private final VaultModel model;
    private final VaultConventions conventions;
    private final List<SourceColumns> sources;
    private final FeedResolver feeds;

    private final List<ResolvedModel> used;

    VaultResolver(ResolverScope scope, VaultModel model, List<ResolvedModel> used) {
        this.used = used;
        this.scope = scope;
        this.lookups = scope.lookups();
        this.model = model;
        this.conventions = new VaultConventions(model.hashing(), model.columns(), model.external());
        this.sources = model.external()
                ? List.of()
                : model.sources().stream()
                        .map(source -> new SourceColumns(scope, source, model.snapshots()))
                        .toList();
        this.feeds = new FeedResolver(scope, model, sources, usedTables(HubOrLink.class));
    }

    ResolvedVault resolve() {
        List<HubTable> hubs =
                model.hubs().stream().map(hub -> hub(hub, scope.home())).toList();
        List<HubTable> usedHubs =
                usedTables(HubTable.class).stream().map(this::fedHere).toList();
        List<HubTable> allHubs = Stream.concat(hubs.stream(), usedHubs.stream()).toList();
        List<VaultTable> tables = new ArrayList<>(hubs);
        model.links().forEach(link -> tables.add(link(link, allHubs)));
        List<Table> linked = new ArrayList<>(usedHubs);
        usedTables(LinkTable.class).forEach(link -> linked.add(fedHere(link, usedHubs)));
        List<HubOrLink> parents = TableLists.ofType(
                HubOrLink.class, Stream.concat(tables.stream(), linked.stream()).toList());
        model.satellites().forEach(satellite -> satellite(satellite, parents).ifPresent(tables::add));
        model.references().forEach(reference -> tables.add(reference(reference)));
        model.snapshots()
                .forEach(snapshot -> tables.add(new SnapshotResolver(fields(snapshot), snapshot).resolve(conventions)));
        boolean typesKnown = model.external()
                ? tables.stream()
                        .noneMatch(table -> scope.discovered(table.card()).isEmpty())
                : sources.stream().noneMatch(SourceColumns::isUnseen);
        List<ResolvedCardTest> tests = lookups.tests(
                scope.home().file(),
                model,
                RefTarget.allOf(Stream.concat(tables.stream(), usedTables(VaultTable.class).stream())
                        .toList()),
                model.satellites());
        return new ResolvedVault(
                scope.home(),
                model,
                conventions,
                resolvedSources(tables),
                List.copyOf(tables),
                ResolvedVault.bySource(tables),
                used,
                List.copyOf(linked),
                tests,
                typesKnown);
    }

    private List<ResolvedSource> resolvedSources(List<VaultTable> tables) {
        Map<Name, ResolvedSource> histories = new HashMap<>();
        Map<Name, List<VaultTable>> bySource = ResolvedVault.bySource(tables);
        for (SourceColumns main : sources) {
            List<VaultTable> readers = bySource.getOrDefault(main.name(), List.of());
            lookups.findIfSet(
                            main.card().history(), scope.place(main.card()).at("history"), "source", sources, List.of())
                    .filter(history -> !bySource.containsKey(history.name()))
                    .ifPresent(history -> histories.put(history.name(), history.asHistoryOf(main.resolved(), readers)));
        }
        return sources.stream()
                .map(source -> Optional.ofNullable(histories.get(source.name())).orElseGet(source::resolved))
                .toList();
    }

    private <T> List<T> usedTables(Class<T> kind) {
        return used.stream().flatMap(vault -> vault.all(kind).stream()).toList();
    }

    /** Another vault's hub, with this one's feeds in the place of its own. */
    private HubTable fedHere(HubTable hub) {
        return hub(hub.card(), hub.home());
    }

    private LinkTable fedHere(LinkTable link, List<HubTable> hubs) {
        List<LinkTable.End> ends = link.ends().stream()
                .map(end -> new LinkTable.End(
                        end.column(), Named.find(hubs, end.hub().name()).orElse(end.hub())))
                .toList();
        List<Feed.OfLink> own = feeds.of(link.card());
        List<Column> dependent = keyColumns(link.card().dependentKeys(), own, Feed.OfLink::dependentKeys);
        return new LinkTable(
                link.home(), conventions, link.card(), link.hashKey(), ends, dependent, link.attributes(), own);
    }

    private HubTable hub(Hub hub, ModelLocation home) {
        List<List<Feed.OfHub>> precedence = feeds.of(hub);
        List<Feed.OfHub> all = precedence.stream().flatMap(List::stream).toList();
        List<Column> keys = keyColumns(hub.businessKeys(), all, Feed.OfHub::keys);
        List<Column.Origin> hashed =
                keys.stream().flatMap(key -> key.origins().stream()).toList();
        return new HubTable(home, conventions, hub, hashKey(hub, hub.hashKey()).from(hashed), keys, precedence);
    }

    private LinkTable link(Link link, List<HubTable> hubs) {
        List<LinkTable.End> ends = new ArrayList<>();
        for (Link.End end : link.ends()) {
            lookups.find(end.hub(), scope.place(link).at("ends").at(end.name()), "hub", hubs)
                    .ifPresent(hub -> ends.add(new LinkTable.End(
                            hub.hashKey()
                                    .carried(hub.id(), end.name(), Column.Role.FOREIGN_HASH)
                                    .formerlyCalled(end.formerly()),
                            hub)));
        }
        List<Feed.OfLink> all = feeds.of(link);
        List<Column> dependent = keyColumns(link.dependentKeys(), all, Feed.OfLink::dependentKeys);
        List<Column.Origin> hashed = Stream.concat(ends.stream().map(LinkTable.End::column), dependent.stream())
                .flatMap(part -> part.origins().stream())
                .distinct()
                .toList();
        List<SourceColumns> feeding = all.stream()
                .map(Feed::source)
                .distinct()
                .flatMap(name -> Named.find(sources, name).stream())
                .toList();
        List<LoadedColumn> attributes = new LoadedColumnResolver(scope, link, feeding)
                .all(link.attributes(), "attributes", Column.Role.ATTRIBUTE);
        return new LinkTable(
                scope.home(),
                conventions,
                link,
                hashKey(link, link.hashKey()).from(hashed),
                List.copyOf(ends),
                dependent,
                attributes,
                all);
    }

    private Optional<SatelliteTable> satellite(Satellite card, List<HubOrLink> parents) {
        Place place = scope.place(card);
        LoadedColumnResolver fields = new LoadedColumnResolver(
                scope, card, Named.find(sources, card.source()).stream().toList());
        List<LoadedColumn> attributes = fields.all(card.attributes(), "attributes", Column.Role.ATTRIBUTE);
        List<LoadedColumn> extras = fields.all(card.extras(), "extras", Column.Role.EXTRA);
        LoadedColumn order = order(
                        fields,
                        Stream.concat(attributes.stream(), extras.stream()).toList())
                .orElse(null);
        List<LoadedColumn> activeKeys =
                lookups.findAll(card.activeKeys(), place.at("activeKeys"), "attribute", attributes, List.of());
        return lookups.referred(card, "parent", place, parents).map(parent -> {
            List<LinkTable.End> drivingKey = parent instanceof LinkTable link
                    ? lookups.findAll(
                            card.drivingKey(),
                            place.at("drivingKey"),
                            "end of " + link.name(),
                            link.ends(),
                            link.card().ends())
                    : List.of();
            return new SatelliteTable(
                    scope.home(), card, parent, feeds.of(card), attributes, extras, order, activeKeys, drivingKey);
        });
    }

    /** The column for the source's order value: one that holds it already under that name, or a new one. */
    private Optional<LoadedColumn> order(LoadedColumnResolver fields, List<LoadedColumn> stored) {
        return fields.sources().stream()
                .findFirst()
                .flatMap(source -> Optional.ofNullable(source.card().orderBy()).map(column -> {
                    LoadedColumn own = fields.one(
                            LoadedColumnResolver.implied(column),
                            scope.place(source.card()).at("orderBy"),
                            Column.Role.ORDER);
                    Optional<LoadedColumn> same = Named.find(stored, own.name())
                            .filter(field -> field.from().name().equals(column));
                    return same.orElse(own);
                }));
    }

    private ReferenceTable reference(Reference card) {
        LoadedColumnResolver fields = fields(card);
        return new ReferenceTable(
                scope.home(),
                conventions,
                card,
                Named.names(fields.sources()),
                fields.all(card.keys(), "keys", Column.Role.KEY),
                fields.all(card.attributes(), "attributes", Column.Role.ATTRIBUTE));
    }

    private LoadedColumnResolver fields(TableCard card) {
        Optional<SourceColumns> found = model.external()
                ? Optional.empty()
                : lookups.referred((Record) card, "source", scope.place(card), sources);
        return new LoadedColumnResolver(scope, card, found.stream().toList());
    }

    private static Column hashKey(TableCard table, @Nullable Name own) {

        return Column.of(requireNonNullElse(own, table.defaultHashKey()), DataType.TEXT, Column.Role.HASH_KEY);
    }

    private <F extends Feed> List<Column> keyColumns(
            List<KeyName> names, List<F> from, Function<F, List<TypedColumn>> parts) {
        return IntStream.range(0, names.size())
                .mapToObj(i -> Column.of(names.get(i).name(), DataType.TEXT, Column.Role.KEY)
                        .formerlyCalled(names.get(i).formerly())
                        .from(from.stream()
                                .map(feed ->
                                        origin(feed.source(), parts.apply(feed).get(i)))
                                .distinct()
                                .toList()))
                .toList();
    }

    private Column.Origin origin(Name source, TypedColumn column) {
        return new Column.Origin(new CardId(scope.home().file(), CardKind.SOURCE.layoutKey(source)), column.name());
    }
}
