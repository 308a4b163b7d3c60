package org.vaultwright.codegen.vault.define;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.vaultwright.codegen.vault.VaultTableSql;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.value.EnumSpelling;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.plan.SchemaState;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.HubTable;
import org.vaultwright.core.resolved.LinkTable;
import org.vaultwright.core.resolved.LoadedColumn;
import org.vaultwright.core.resolved.ReferenceTable;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.SnapshotTable;
import org.vaultwright.core.resolved.ValidityColumns;
import org.vaultwright.core.resolved.VaultTable;

/**
 * Something that a table's rows were written by, and that can't change once it has any.
 *
 * @param label what a message calls it
 * @param keeps whether a recorded value says the same as {@code value}
 */
record FrozenSetting(Name fact, String label, String value, Place place, Predicate<String> keeps) {
    static final Name KIND = Name.of("kind");
    static final Name HASH_DIFF = Name.of("hash_diff");
    static final Name ORDER = Name.of("order_by");

    /** The name under which a table was first loaded. It identifies a parent through all its renames. */
    static final Name FIRST_NAME = Name.of("first_name");

    private static final String COMMA = ", ";

    /** An empty value commits to nothing yet. */
    static List<FrozenSetting> allOf(VaultTableSql sql, Optional<TypedColumn> order) {
        VaultTable table = sql.table();
        Place place = table.place();
        Place file = Place.of(place.file());
        SchemaState state = sql.planning().state();
        List<FrozenSetting> all = new ArrayList<>(List.of(of(KIND, "kind", kind(table), place.at("kind"))));
        sql.hashKey().ifPresent(key -> {
            all.add(of("hashing", "hash recipe", sql.keys().recipe(), file.at("hashing")));
            all.add(of("hash_key", "hash key column", key.name().folded(), place.at("hashKey")));
        });
        if (table instanceof HubTable hub) {
            all.add(columns("key", "business key", hub.businessKeys(), place.at("businessKeys")));
            String letterCase = hub.card().caseSensitive() ? "case-sensitive" : "case-insensitive";
            all.add(of("letter_case", "comparison of keys", letterCase, place.at("caseSensitive")));
        } else if (table instanceof LinkTable link) {
            Stream<List<String>> ends = link.ends().stream()
                    .map(end -> spellings(end.column()).stream()
                            .map(name -> name + " on " + firstName(state, end.hub()))
                            .toList());
            all.add(parts(
                    "key",
                    "key",
                    Stream.concat(ends, link.dependentKeys().stream().map(FrozenSetting::spellings))
                            .toList(),
                    place.at("ends")));
        } else if (table instanceof SatelliteTable satellite) {
            all.add(of("parent", "parent", firstName(state, satellite.parent()), place.at("parent")));
            all.add(columns(
                    "member_key",
                    "'rows: members' and the activeKeys",
                    LoadedColumn.columns(satellite.takesMembers() ? satellite.activeKeys() : List.of()),
                    place.at("activeKeys")));
            satellite
                    .hashDiff()
                    .ifPresent(column -> all.add(
                            columns(HASH_DIFF.text(), "hashdiff column", List.of(column), place.at("hashDiff"))));
        } else if (table instanceof ReferenceTable reference) {
            all.add(columns("key", "key", LoadedColumn.columns(reference.keys()), place.at("keys")));
        }
        if (table instanceof SnapshotTable snapshot) {
            ValidityColumns span = snapshot.span();
            all.add(columns("key", "unique key", LoadedColumn.columns(snapshot.uniqueKey()), place.at("uniqueKey")));
            all.add(columns("columns", "validity columns", List.of(span.from(), span.to()), place));
            String updatedAt = Optional.ofNullable(snapshot.updatedAt())
                    .map(column -> column.name().folded())
                    .orElse("");
            all.add(of("updated_at", "updatedAt", updatedAt, place.at("updatedAt")));
            all.add(of("open_end", "open end", span.openEnd().toString(), place.at("openEnd")));
        } else {
            List<Column> standard =
                    List.of(table.conventions().loadDate(), table.conventions().recordSource());
            all.add(columns("columns", "standard columns", standard, file.at("columns")));
        }
        all.add(of(ORDER, "orderBy", order.map(column -> column.name().folded()).orElse(""), place.at("source")));
        return all;
    }

    static String firstName(SchemaState state, VaultTable table) {
        return new ExistingVaultTable(state, table)
                .fact(FIRST_NAME)
                .orElse(table.name().folded());
    }

    private static String kind(VaultTable table) {
        String label = table.card().cardKind().label();
        if (table instanceof SatelliteTable satellite) {
            return EnumSpelling.of(satellite.kind()) + " " + label;
        }
        return table instanceof SnapshotTable snapshot
                ? EnumSpelling.of(snapshot.card().strategy()) + " " + label
                : label;
    }

    private static FrozenSetting of(String fact, String label, String value, Place place) {
        return of(Name.of(fact), label, value, place);
    }

    private static FrozenSetting of(Name fact, String label, String value, Place place) {
        return new FrozenSetting(fact, label, value, place, value::equals);
    }

    private static FrozenSetting columns(String fact, String label, List<Column> columns, Place place) {
        return parts(fact, label, columns.stream().map(FrozenSetting::spellings).toList(), place);
    }

    private static List<String> spellings(Column column) {
        return ExistingVaultTable.latestFirst(column.name(), column.formerly())
                .map(Name::folded)
                .toList();
    }

    /** Each part has its present spelling first, and may be recorded in any of the others. */
    private static FrozenSetting parts(String fact, String label, List<List<String>> parts, Place place) {
        String value = parts.stream().map(spellings -> spellings.get(0)).collect(joining(COMMA));
        return new FrozenSetting(Name.of(fact), label, value, place, recorded -> {
            List<String> found = List.of(recorded.split(COMMA, -1));
            return found.size() == parts.size()
                    && IntStream.range(0, found.size())
                            .allMatch(i -> parts.get(i).contains(found.get(i)));
        });
    }
}
