package org.vaultwright.core.imports.database;

import static java.util.Comparator.comparingInt;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LongestCommonSubsequence;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.imports.ImportRemarks;
import org.vaultwright.core.model.StandardColumns;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.run.Failure;

/** Tells a schema's hubs, links and satellites apart by their columns and their keys. Names only settle ties. */
final class VaultTableClassifier {
    private static final Pattern LOAD_DATE =
            Pattern.compile("(^|_)(ldts|load_?(ts|dts?|date|time|timestamp|date_?time))$");
    private static final Pattern RECORD_SOURCE = Pattern.compile("(^|_)(rsrc|rec(ord)?_?(src|source))$|^source$");
    private static final String HUB = "hub|h";
    private static final String LINK = "link|lnk|l|nl|nhl|tl";
    private static final String SATELLITE = "sat|s|ms|es|ns|msat|lsat|sts|rts";

    record End(FoundColumn column, FoundTable hub) {}

    record FoundLink(FoundTable table, List<End> ends) {}

    record FoundSatellite(FoundTable table, FoundTable parent) {}

    private final FoundSchema schema;
    private final ImportRemarks remarks;
    private final StandardColumns standard;
    private final List<FoundTable> hubs = new ArrayList<>();
    private final List<FoundLink> links = new ArrayList<>();
    private final List<FoundSatellite> satellites = new ArrayList<>();
    private final List<FoundTable> references = new ArrayList<>();

    VaultTableClassifier(FoundSchema schema, DatabaseImport.Request request, ImportRemarks remarks) {
        this.schema = schema;
        this.remarks = remarks;
        this.standard = StandardColumns.BLANK
                .withLoadDate(standardColumn(request.loadDate(), LOAD_DATE, "load date"))
                .withRecordSource(standardColumn(request.recordSource(), RECORD_SOURCE, "record source"));
        List<FoundTable> hashed = schema.tables().stream().filter(this::sortOut).toList();
        List<FoundTable> owners = owners(hashed);
        owners.stream()
                .filter(table -> table.hashKeys().size() == 1 || table.isCalled("hub"))
                .forEach(hubs::add);
        List<FoundTable> certainHubs = List.copyOf(hubs);
        owners.stream().filter(not(certainHubs::contains)).forEach(table -> addLink(table, certainHubs));
        hashed.stream().filter(not(owners::contains)).forEach(table -> addSatellite(table, owners));
    }

    StandardColumns standard() {
        return standard;
    }

    List<FoundTable> hubs() {
        return hubs;
    }

    List<FoundLink> links() {
        return links;
    }

    List<FoundSatellite> satellites() {
        return satellites;
    }

    List<FoundTable> references() {
        return references;
    }

    /** A table's columns, less its own hash key and those that every table has. */
    List<FoundColumn> payload(FoundTable table) {
        List<FoundColumn> keys = Stream.concat(table.hashKeys().stream().limit(1), table.hashDiff().stream())
                .toList();
        List<Name> usual = List.of(standard.loadDate(), standard.recordSource(), StandardColumns.RUN_ID);
        return table.columns().stream()
                .filter(column -> !keys.contains(column) && !usual.contains(column.name()))
                .toList();
    }

    /** The one that was asked for, or else the one with such a name that most tables have. */
    private Name standardColumn(@Nullable Name asked, Pattern naming, String what) {
        Map<Name, Long> counts = schema.tables().stream()
                .flatMap(table -> table.columns().stream())
                .filter(column ->
                        asked == null ? column.is(naming) : column.name().equals(asked))
                .collect(groupingBy(FoundColumn::name, LinkedHashMap::new, Collectors.counting()));
        return counts.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .orElseThrow(() -> new Failure("No table in %s has a column %s. Name the column that holds the %s."
                        .formatted(schema.name(), asked == null ? "that is named like a " + what : asked, what)))
                .getKey();
    }

    /** Whether it is a hub, a link or a satellite. */
    private boolean sortOut(FoundTable table) {
        List<Name> lacking = Stream.of(standard.loadDate(), standard.recordSource())
                .filter(name -> Named.find(table.columns(), name).isEmpty())
                .toList();
        if (!lacking.isEmpty()) {
            remarks.add(table.name(), "Left out: it has no column " + lacking.get(0) + ".");
        } else if (table.isCalled("pit|bridge|stg|stage") && !table.isCalled(HUB + "|" + LINK + "|" + SATELLITE)) {
            remarks.add(table.name(), "Left out: by its name it is derived, and no table of a raw vault.");
        } else if (!table.hashKeys().isEmpty()) {
            return true;
        } else if (!payload(table).isEmpty()
                && schema.isUnique(table, payload(table).subList(0, 1))) {
            references.add(table);
        } else {
            remarks.add(table.name(), "Left out: it has no hash key, and its first column is no key either.");
        }
        return false;
    }

    /** Of the tables with one hash key, those that are named like hubs or links, or else the narrowest that could be one. */
    private List<FoundTable> owners(List<FoundTable> hashed) {
        Map<Name, List<FoundTable>> byKey = hashed.stream()
                .filter(table -> table.hashDiff().isEmpty()
                        && (!table.isCalled(SATELLITE) || table.name().text().startsWith("hub_")))
                .collect(groupingBy(table -> table.key().name(), LinkedHashMap::new, toList()));
        List<FoundTable> owners = new ArrayList<>();
        for (List<FoundTable> group : byKey.values()) {
            List<FoundTable> unique = group.stream()
                    .filter(table -> schema.isUnique(table, List.of(table.key())))
                    .toList();
            List<FoundTable> named = unique.stream()
                    .filter(table -> table.isCalled(HUB + "|" + LINK))
                    .toList();
            owners.addAll(
                    named.isEmpty()
                            ? unique.stream()
                                    .min(comparingInt(table -> table.columns().size()))
                                    .stream()
                                    .toList()
                            : named);
        }
        return owners;
    }

    private void addLink(FoundTable table, List<FoundTable> among) {
        List<End> ends = table.hashKeys().stream()
                .skip(1)
                .flatMap(column -> {
                    List<FoundTable> sameName = withKey(column, among);
                    return holder(table, column, column.name(), sameName.isEmpty() ? among : sameName)
                            .map(hub -> new End(column, hub))
                            .stream();
                })
                .toList();
        if (ends.isEmpty() && table.isCalled(LINK)) {
            remarks.add(table.name(), "Left out: no hub of this schema holds the keys of its ends.");
        } else if (ends.isEmpty()) {
            hubs.add(table);
        } else {
            links.add(new FoundLink(table, ends));
        }
    }

    private void addSatellite(FoundTable table, List<FoundTable> owners) {
        holder(table, table.key(), table.name(), withKey(table.key(), owners))
                .ifPresentOrElse(
                        parent -> satellites.add(new FoundSatellite(table, parent)),
                        () -> remarks.add(
                                table.name(),
                                "Left out: it repeats its key " + table.key().name()
                                        + " or has a hashdiff, and no hub or link of this schema has that key."));
    }

    private static List<FoundTable> withKey(FoundColumn column, List<FoundTable> owners) {
        return owners.stream()
                .filter(owner -> owner.key().name().equals(column.name()))
                .toList();
    }

    /** The table that holds a column's keys. Hubs with like business keys share hash keys, and then the name decides. */
    private Optional<FoundTable> holder(FoundTable table, FoundColumn column, Name hint, List<FoundTable> candidates) {
        if (withKey(column, candidates).size() == 1) {
            return Optional.of(candidates.get(0));
        }
        List<FoundTable> holders = candidates.stream()
                .filter(owner -> schema.shareIn(owner, table, column) > 0.9)
                .toList();
        Optional<FoundTable> chosen = holders.stream()
                .max(comparingInt(owner ->
                        new LongestCommonSubsequence().apply(owner.name().text(), hint.text())));
        if (holders.size() > 1) {
            remarks.add(
                    table.name(),
                    "The keys in %s fit each of %s. By its name, %s was chosen."
                            .formatted(
                                    column.name(),
                                    Named.names(holders),
                                    chosen.orElseThrow().name()));
        }
        return chosen;
    }
}
