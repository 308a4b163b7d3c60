package org.vaultwright.codegen.vault.define;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.Feed;
import org.vaultwright.core.resolved.HubOrLink;
import org.vaultwright.core.resolved.HubTable;
import org.vaultwright.core.resolved.LinkTable;

/** The types of the source columns that a hub or a link hashes. A value's type decides how it is spelled, and so its hash. */
public record KeyTypes(HubOrLink table) {
    static final Name FACT = Name.of("key_types");

    /** A column of a feed, and the table's column that holds it as text. */
    public record Key(Feed feed, TypedColumn from, Column stored) {
        public String label() {
            return feed.source().folded() + "." + from.name().folded().replaceAll("\\R", " ");
        }
    }

    /**
     * A key column that has another type than when it was last loaded.
     *
     * @param keepsScale whether the hash recipe spells a decimal with all its places
     */
    public record Change(Key key, DataType before, boolean keepsScale) {
        /** Whether next to no value is spelled alike in both types. Between text and another type, it depends on the values. */
        public boolean respellsAll() {
            DataType now = key.from().type();
            return isToOrFromText()
                    ? !hasPlainSpelling(before) || !hasPlainSpelling(now)
                    : !(isExact(before) && isExact(now) && (!keepsScale || before.scale() == now.scale()));
        }

        public boolean isToOrFromText() {
            return before.equals(DataType.TEXT) || key.from().type().equals(DataType.TEXT);
        }

        private boolean hasPlainSpelling(DataType type) {
            return switch (type.kind()) {
                case TEXT, INTEGER, DATE, BOOLEAN -> true;
                case DECIMAL -> !keepsScale || type.scale() == 0;
                case DOUBLE, TIMESTAMP -> false;
            };
        }

        private static boolean isExact(DataType type) {
            return type.kind() == DataType.Kind.INTEGER || type.kind() == DataType.Kind.DECIMAL;
        }
    }

    List<Change> changesFrom(String recorded, Predicate<Name> isSeen) {
        Map<String, DataType> before = recorded.lines()
                .map(line -> line.split(" ", 2))
                .collect(toMap(
                        parts -> parts[1], parts -> DataType.parse(parts[0]).orElseThrow()));
        boolean keepsScale = table.conventions().hashing().isForeign();
        return keys().values().stream()
                .filter(key -> isSeen.test(key.feed().source()))
                .map(key -> new Change(
                        key, before.getOrDefault(key.label(), key.from().type()), keepsScale))
                .filter(change -> !change.before().equals(change.key().from().type()))
                .toList();
    }

    /** A line for each column: its type, a space, and {@code source.column}. */
    @Override
    public String toString() {
        return keys().values().stream()
                .map(key -> key.from().type() + " " + key.label())
                .collect(joining("\n"));
    }

    private Map<String, Key> keys() {
        Map<String, Key> keys = new TreeMap<>();
        List<Column> stored = table instanceof HubTable hub ? hub.businessKeys() : ((LinkTable) table).dependentKeys();
        for (Feed feed : table.feeds()) {
            List<TypedColumn> own = feed instanceof Feed.OfHub hub ? hub.keys() : ((Feed.OfLink) feed).dependentKeys();
            for (int i = 0; i < own.size(); i++) {
                Key key = new Key(feed, own.get(i), stored.get(i));
                keys.put(key.label(), key);
            }
        }
        return keys;
    }
}
