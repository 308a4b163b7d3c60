package org.vaultwright.core.resolved;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Operations on lists of tables. They go by id, since a table's own equality walks all that it reads. */
public final class TableLists {
    private TableLists() {}

    public static List<Table> distinct(Stream<? extends Table> tables) {
        Set<CardId> seen = new HashSet<>();
        return tables.filter(table -> seen.add(table.id()))
                .map(Table.class::cast)
                .toList();
    }

    /** These tables and all that they read, directly or not, each after what it reads. */
    public static List<Table> withUpstream(List<? extends Table> tables) {
        Map<CardId, Table> found = new LinkedHashMap<>();
        tables.forEach(table -> collect(table, found));
        return List.copyOf(found.values());
    }

    public static <T> List<T> ofType(Class<T> type, List<? extends ResolvedCard> all) {
        return all.stream().filter(type::isInstance).map(type::cast).toList();
    }

    /** The hub or link that a table is, or whose keys it describes. */
    public static Optional<HubOrLink> subjectOf(ResolvedCard table) {
        if (table instanceof SatelliteTable satellite) {
            return Optional.of(satellite.parent());
        }
        if (table instanceof Scd2Table scd2) {
            return Optional.of(scd2.timeline().parent());
        }
        return table instanceof HubOrLink keyed ? Optional.of(keyed) : Optional.empty();
    }

    private static void collect(Table table, Map<CardId, Table> found) {
        if (!found.containsKey(table.id())) {
            table.reads().forEach(read -> collect(read, found));
            found.put(table.id(), table);
        }
    }
}
