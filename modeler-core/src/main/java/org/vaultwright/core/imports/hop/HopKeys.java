package org.vaultwright.core.imports.hop;

import static java.util.Objects.requireNonNullElse;
import static java.util.function.Predicate.not;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.vaultwright.core.edit.NewNames;
import org.vaultwright.core.model.KeyColumns;
import org.vaultwright.core.model.StandardColumns;
import org.vaultwright.core.model.value.Name;

/** Which columns of a source make the key of a hub or a link. */
record HopKeys(List<HopTable> tables, HopSources sources) {

    /** A link's end: a hub, or an alias that gives it a role. */
    record End(String label, Name column, HopTable hub) {}

    /** Hop lists a key once for each source that brings it. */
    static List<Name> businessKeys(HopTable hub) {
        return hub.node().all("businessKeys").stream()
                .map(key -> HopNode.identifier(key.text("name")))
                .distinct()
                .toList();
    }

    /** The table that a label means, through any alias. */
    Optional<HopTable> table(String label) {
        List<HopTable> real = tables.stream().filter(not(HopKeys::isAlias)).toList();
        return HopTable.find(real, label)
                .or(() -> HopTable.find(tables, label)
                        .flatMap(alias -> HopTable.find(real, alias.node().text("referencedTableName"))));
    }

    static boolean isAlias(HopTable table) {
        return table.is("LINKED_TABLE", "TABLE_REFERENCE");
    }

    static Name hashKey(HopTable table) {
        return table.is("LINK")
                ? requireNonNullElse(
                        table.node().name("linkHashKeyFieldName"), table.name().plus("_lk"))
                : requireNonNullElse(table.node().name("hashKeyFieldName"), StandardColumns.hashKeyOf(table.name()));
    }

    List<End> ends(HopTable link) {
        List<End> ends = new ArrayList<>();
        Set<Name> taken = new HashSet<>();
        for (HopNode each : link.node().all("hubNames")) {
            String label = each.text();
            table(label)
                    .ifPresentOrElse(
                            hub -> {
                                Name column = HopTable.find(link.model().tables(), label)
                                        .map(role -> role.node().name("hashKeyFieldName"))
                                        .orElse(hashKey(hub));
                                ends.add(new End(label, NewNames.claim(column, taken), hub));
                            },
                            () -> link.remark("Its end " + label + " is left out: there is no such hub."));
        }
        return ends;
    }

    /** The columns in which one of the hub's own sources brings its keys. */
    List<Name> ofHub(HopTable hub, String source) {
        return columns(hub, source, key -> {
            List<HopNode> entries = hub.node().all("businessKeys").stream()
                    .filter(entry -> key.equals(entry.name("name")))
                    .toList();
            return entries.stream()
                    .filter(entry -> entry.text("recordSourceName").equalsIgnoreCase(source))
                    .findFirst()
                    .or(() -> entries.stream()
                            .filter(entry -> entry.text("recordSourceName").isEmpty())
                            .findFirst())
                    .map(HopKeys::fields)
                    .orElse(List.of());
        });
    }

    /** The columns in which a satellite's source brings its hub's keys. */
    List<Name> ofSatellite(HopTable satellite, HopTable hub, String source) {
        List<Name> listed = satellite.node().items("parentKeySourceFields").stream()
                .map(field -> Name.of(field.text()))
                .toList();
        List<Name> keys = businessKeys(hub);
        if (listed.isEmpty()) {
            // Hop takes the keys' own names, and the hub's mapping where the source lacks those.
            return sources.columnsOf(source).containsAll(keys) ? keys : ofHub(hub, source);
        }
        return keys.size() == 1 ? columns(hub, source, key -> listed) : listed;
    }

    /** The columns for a link's ends and dependent keys, where they aren't named like the keys. */
    List<KeyColumns> ofLink(HopTable link, String source) {
        List<HopNode> mappings = Stream.concat(
                        link.node().items("linkHubSources").stream()
                                .filter(feed -> feed.text("source").equalsIgnoreCase(source))
                                .flatMap(feed -> feed.items("hubSourceKeyFields").stream()),
                        link.node().items("hubSourceKeyFields").stream())
                .toList();
        List<KeyColumns> all = new ArrayList<>();
        for (End end : ends(link)) {
            List<Name> columns = columns(
                    end.hub(),
                    source,
                    key -> mappings.stream()
                            .filter(mapping -> mapping.text("hubName").equalsIgnoreCase(end.label()))
                            .flatMap(mapping -> mapping.items("businessKeySources").stream())
                            .filter(each -> key.equals(each.name("businessKeyField")))
                            .flatMap(each -> fields(each).stream())
                            .toList());
            if (!columns.equals(businessKeys(end.hub()))) {
                all.add(new KeyColumns(end.column(), columns));
            }
        }
        for (HopNode key : link.node().items("dependentChildKeys")) {
            Name name = HopNode.identifier(key.text("name"));
            Name column = Name.of(key.text("sourceFieldName", key.text("name")));
            if (!column.equals(name)) {
                all.add(new KeyColumns(name, List.of(column)));
            }
        }
        return all;
    }

    /** A key that Hop composes of several fields becomes a derived column of the source. */
    private List<Name> columns(HopTable hub, String source, Function<Name, List<Name>> stated) {
        return businessKeys(hub).stream()
                .map(key -> {
                    List<Name> fields = stated.apply(key).isEmpty() ? usualFields(hub, key) : stated.apply(key);
                    return fields.size() == 1
                            ? fields.get(0)
                            : sources.joined(
                                    source, key, fields, hub.model().settings().verbatim("businessKeyDelimiter"));
                })
                .toList();
    }

    private static List<Name> usualFields(HopTable hub, Name key) {
        HopNode entry = hub.node().all("businessKeys").stream()
                .filter(each -> key.equals(each.name("name")))
                .findFirst()
                .orElseThrow();
        return entry.flag("composite", false) && !fields(entry).isEmpty()
                ? fields(entry)
                : List.of(Name.of(entry.text("name")));
    }

    private static List<Name> fields(HopNode key) {
        key.skip("composite");
        List<HopNode> several = key.items("sourceFieldNames");
        return (several.isEmpty() ? key.all("sourceFieldName") : several)
                .stream()
                        .map(HopNode::text)
                        .filter(not(String::isEmpty))
                        .map(Name::of)
                        .toList();
    }
}
