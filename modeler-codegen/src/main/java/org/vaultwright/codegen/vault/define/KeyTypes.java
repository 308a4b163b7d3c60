package org.vaultwright.codegen.vault.define;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.DataType;
import org.vaultwright.core.model.Name;
import org.vaultwright.core.model.TypedColumn;
import org.vaultwright.core.resolve.Feed;
import org.vaultwright.core.resolve.KeyedTable;

/** The types of the source columns that a hub or a link hashes. A value's type decides how it is spelled, and so its hash. */
record KeyTypes(KeyedTable table) {
    static final Name FACT = Name.of("key_types");

    List<Finding> changesFrom(String recorded, Predicate<Name> isSeen) {
        Map<String, DataType> types = types(isSeen);
        List<Finding> findings = new ArrayList<>();
        for (String line : recorded.lines().toList()) {
            String[] parts = line.split(" ", 2);
            DataType before = DataType.parse(parts[0]).orElseThrow();
            DataType now = types.getOrDefault(parts[1], before);
            if (before.equals(DataType.TIMESTAMP) != now.equals(DataType.TIMESTAMP)) {
                findings.add(Finding.error(
                        "DV104",
                        table.place(),
                        "%s hashed %s as %s. As %s it is spelled differently, so each key would be added again. Key it by a derived column of the old type.",
                        table.name(),
                        parts[1],
                        before,
                        now));
            } else if (before.equals(DataType.TEXT) != now.equals(DataType.TEXT)) {
                findings.add(Finding.warning(
                        "DV105",
                        table.place(),
                        "%s hashed %s as %s, and it is now %s. A key whose spelling changes by that, as 007 does to 7, becomes another key. If there are such keys, change it back.",
                        table.name(),
                        parts[1],
                        before,
                        now));
            }
        }
        return findings;
    }

    /** A line for each column: its type, a space, and {@code source.column}. */
    @Override
    public String toString() {
        return types(source -> true).entrySet().stream()
                .map(entry -> entry.getValue() + " " + entry.getKey())
                .collect(joining("\n"));
    }

    private Map<String, DataType> types(Predicate<Name> sources) {
        Map<String, DataType> types = new TreeMap<>();
        for (Feed feed : table.feeds().stream()
                .filter(each -> sources.test(each.source()))
                .toList()) {
            List<TypedColumn> own = feed instanceof Feed.OfHub hub ? hub.keys() : ((Feed.OfLink) feed).dependentKeys();
            own.forEach(column -> types.put(
                    feed.source().folded() + "." + column.name().folded().replaceAll("\\R", " "), column.type()));
        }
        return types;
    }
}
