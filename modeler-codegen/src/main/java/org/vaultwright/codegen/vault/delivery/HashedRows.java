package org.vaultwright.codegen.vault.delivery;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.source.DeliveryQuery;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;
import org.vaultwright.codegen.vault.HashKeys;
import org.vaultwright.core.model.StandardColumns;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.resolved.Feed;
import org.vaultwright.core.resolved.HubOrLink;
import org.vaultwright.core.resolved.HubTable;
import org.vaultwright.core.resolved.LoadedColumn;
import org.vaultwright.core.resolved.PersonalColumns;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.TableLists;
import org.vaultwright.core.resolved.VaultTable;

/** A source's typed rows with their hash keys, and with NULL for what has been erased. */
public final class HashedRows {
    /** The rows whose staged hash key is among some erased keys are covered by a mark. */
    private record Reach(PersonalColumns mark, Feed feed, String erasedKeys) {}

    private final ModelPlanning planning;
    private final Dialect dialect;
    private final ResolvedVault vault;
    private final ResolvedSource source;
    private final DeliveryQuery delivery;
    private final HashKeys keys;
    private final List<Reach> reaches = new ArrayList<>();
    private final Map<Feed, Name> keyColumns = new LinkedHashMap<>();

    /** Hashes the keys that these tables take from it. */
    public HashedRows(ModelPlanning planning, DeliveryQuery delivery, List<VaultTable> tables) {
        this.planning = planning;
        this.dialect = planning.dialect();
        this.vault = (ResolvedVault) planning.model();
        this.source = delivery.source();
        this.delivery = delivery;
        this.keys = new HashKeys(dialect, vault.conventions().hashing(), planning::upper);
        new ErasedKeys(planning)
                .marks().stream()
                        .filter(mark -> mark.table().sources().contains(source.name()))
                        .forEach(this::addReaches);
        for (HubOrLink keyed : TableLists.ofType(
                HubOrLink.class, TableLists.withUpstream(reaches.isEmpty() ? tables : vault.readersOf(source)))) {
            feedsOf(keyed, source).forEach(feed -> name(feed, keyed.name()));
        }
        reaches.forEach(reach -> name(reach.feed(), reach.mark().hub().name()));
    }

    public static Stream<Feed> feedsOf(HubOrLink table, ResolvedSource source) {
        return table.feeds().stream()
                .filter(feed -> feed.source().equals(source.name()))
                .map(Feed.class::cast);
    }

    /** The source's columns that a feed's key is made of. */
    public static List<TypedColumn> keyParts(Feed feed) {
        if (feed instanceof Feed.OfLink link) {
            return Stream.concat(
                            link.ends().stream().flatMap(end -> end.keys().stream()), link.dependentKeys().stream())
                    .toList();
        }
        return ((Feed.OfHub) feed).keys();
    }

    public HashKeys keys() {
        return keys;
    }

    /** The column that holds a feed's hash key. */
    public Name key(Feed feed) {
        return requireNonNull(keyColumns.get(feed));
    }

    public Collection<Name> keyColumns() {
        return keyColumns.values();
    }

    /** The business keys of a hub's feed, or the dependent keys of a link's. */
    public List<HashKeys.Part> parts(Feed feed) {
        if (feed instanceof Feed.OfLink link) {
            return link.dependentKeys().stream()
                    .map(key -> HashKeys.Part.of(delivery.column(key.name()), key.type()))
                    .toList();
        }
        Feed.OfHub hub = (Feed.OfHub) feed;
        return hub.keys().stream()
                .map(key -> new HashKeys.Part(delivery.column(key.name()), key.type(), hub.caseSensitive()))
                .toList();
    }

    public String query() {
        return query(List.of(DeliveryQuery.ROW_DATA, DeliveryQuery.ARCHIVED));
    }

    /** {@code jsonColumns} are those that hold the whole row. */
    String query(List<String> jsonColumns) {
        List<String> ofHubs = new ArrayList<>();
        List<String> ofLinks = new ArrayList<>();
        keyColumns.forEach(
                (feed, column) -> (feed instanceof Feed.OfHub ? ofHubs : ofLinks).add(hash(feed) + " as " + column));
        With query = new With();
        query.step("delivered", "The rows of " + source.name() + ", typed", delivery.query());
        String rows = adding(ofHubs, "delivered");
        if (!ofLinks.isEmpty()) {
            query.step(
                    "hashed", "The keys of the hubs, which those of the links are made of", dialect.computedOnce(rows));
            rows = adding(ofLinks, "hashed");
        }
        if (!reaches.isEmpty()) {
            query.step("keyed", "With all their keys", dialect.computedOnce(rows));
            rows = blanked(jsonColumns);
        }
        return query.select(rows);
    }

    private void name(Feed feed, Name owner) {
        Name base = StandardColumns.hashKeyOf(owner);
        keyColumns.computeIfAbsent(
                feed,
                unknown -> Stream.iterate(1, copy -> copy + 1)
                        .map(copy -> ModelPlanning.ownName("key", copy == 1 ? base : base.plus("_" + copy)))
                        .filter(name -> !keyColumns.containsValue(name))
                        .findFirst()
                        .orElseThrow());
    }

    /** An erased row from the archive brings its hash keys along. */
    private String hash(Feed feed) {
        String hash = feed instanceof Feed.OfLink link
                ? keys.ofLink(
                        link.ends().stream().map(end -> key(end).text()).toList(),
                        link.ends().stream().flatMap(end -> parts(end).stream()).toList(),
                        parts(link))
                : keys.of(parts(feed));
        return Named.find(source.needs(), ErasedRow.hashField(feed))
                .map(kept -> "coalesce(" + delivery.column(kept.name()) + ", " + hash + ")")
                .orElse(hash);
    }

    private void addReaches(PersonalColumns mark) {
        ErasedKeys erased = new ErasedKeys(planning);
        String persons = erased.of(mark.hub());
        if (mark.route() instanceof PersonalColumns.BusinessKey key) {
            List<TypedColumn> parts =
                    key.parts().stream().map(LoadedColumn::from).toList();
            reaches.add(new Reach(
                    mark, new Feed.OfHub(source.name(), parts, mark.hub().card().caseSensitive()), persons));
            return;
        }
        HubOrLink subject = TableLists.subjectOf(mark.table()).orElseThrow();
        Stream<Feed> feeds = mark.table() instanceof SatelliteTable satellite
                ? Stream.ofNullable(satellite.feed())
                : feedsOf(subject, source);
        feeds.forEach(feed -> {
            if (!(mark.route() instanceof PersonalColumns.LinkEnd way)) {
                reaches.add(new Reach(mark, feed, persons));
                return;
            }
            int end = Named.names(way.link().ends()).indexOf(way.end().name());
            way.link().feeds().stream()
                    .filter(ofLink -> ofLink.equals(feed) || ofLink.ends().contains(feed))
                    .forEach(ofLink -> reaches.add(new Reach(mark, ofLink.ends().get(end), persons)));
            if (subject instanceof HubTable
                    && planning.state().table(way.link().name()).isPresent()) {
                reaches.add(new Reach(mark, feed, erased.through(way, subject, List.of(planning.table(way.link())))));
            }
        });
    }

    private String blanked(List<String> jsonColumns) {
        String anyMark = isErased(mark -> true);
        List<String> items = new ArrayList<>();
        keyColumns.values().forEach(key -> items.add("r." + key));
        for (String column : delivery.columns()) {
            Predicate<PersonalColumns> fills = mark -> mark.filledFrom(source).stream()
                    .anyMatch(name -> Named.find(source.needs(), name).isPresent()
                            && delivery.column(name).equals(column));
            String value = "r." + column;
            if (jsonColumns.contains(column)) {
                items.add("case when %s\n  then %s\n  else %s end as %s"
                        .formatted(anyMark, erasedJson(value), value, column));
            } else if (column.equals(DeliveryQuery.FAULT)) {
                items.add("case when %s and %s is not null then 'unreadable' else %2$s end as %s"
                        .formatted(anyMark, value, column));
            } else {
                items.add(
                        reaches.stream().map(Reach::mark).anyMatch(fills)
                                ? unless(isErased(fills), value) + " as " + column
                                : value);
            }
        }
        return Sql.of("""
                -- What describes an erased person is NULL
                select
                  {items}
                from keyed r
                {joins}
                """)
                .with("items", String.join(",\n", items))
                .with(
                        "joins",
                        IntStream.range(0, reaches.size())
                                .mapToObj(index -> Sql.of("left join (\n  {erased}\n) e{n} on e{n}.vw_key = r.{key}")
                                        .with("erased", reaches.get(index).erasedKeys())
                                        .with("n", index + 1)
                                        .with("key", key(reaches.get(index).feed()))
                                        .toString())
                                .collect(joining("\n")))
                .toString();
    }

    private String erasedJson(String json) {
        ErasedRow row = new ErasedRow(vault, vault.source(source.name()));
        Map<String, String> fields = new LinkedHashMap<>();
        for (Name column : row.readColumns()) {
            fields.put(
                    column.text(),
                    unless(isErased(mark -> row.behind(mark).contains(column)), dialect.jsonField(json, column)));
        }
        keyColumns.forEach((feed, key) -> fields.put(ErasedRow.hashField(feed).text(), "r." + key));
        fields.put(ErasedRow.MARK.text(), "'true'");
        return dialect.jsonObject(List.copyOf(fields.keySet()), List.copyOf(fields.values()));
    }

    /** Whether one of some marks covers the row {@code r}. */
    private String isErased(Predicate<PersonalColumns> among) {
        String now = planning.run().time();
        String loadDate = source.isDated() ? "coalesce(r." + DeliveryQuery.LOAD_TS + ", " + now + ")" : now;
        return Sql.or(IntStream.range(0, reaches.size())
                .filter(index -> among.test(reaches.get(index).mark()))
                .mapToObj(index -> loadDate + " < e" + (index + 1) + ".vw_until")
                .toList());
    }

    private static String unless(String condition, String value) {
        return "case when " + condition + " then null else " + value + " end";
    }

    /** Most steps read only keys, and an engine that stores rows must pass over all that lies before them. */
    private static String adding(List<String> hashes, String from) {
        return Sql.of("""
                select
                  {columns}
                from {from} r
                """)
                .with(
                        "columns",
                        Stream.concat(hashes.stream(), Stream.of("r.*")).collect(joining(",\n")))
                .with("from", from)
                .toString();
    }
}
