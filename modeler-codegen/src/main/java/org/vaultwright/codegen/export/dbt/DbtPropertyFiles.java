package org.vaultwright.codegen.export.dbt;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.export.Jinja;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.BridgeTable;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.DimensionTable;
import org.vaultwright.core.resolved.FactTable;
import org.vaultwright.core.resolved.HubOrLink;
import org.vaultwright.core.resolved.IdentityMapTable;
import org.vaultwright.core.resolved.LinkTable;
import org.vaultwright.core.resolved.PitTable;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.Scd2Table;
import org.vaultwright.core.resolved.Table;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;

/** The YAML in which dbt finds descriptions, tests and sources. */
record DbtPropertyFiles(Dialect dialect, DbtReferences relations) {
    String ofModels(List<? extends Table> tables, Map<CardId, String> names) {
        return yaml(mapping(
                "version",
                2,
                "models",
                tables.stream()
                        .map(table -> model(table, requireNonNull(names.get(table.id()))))
                        .toList()));
    }

    String ofSources() {
        List<Object> sources = new ArrayList<>();
        relations
                .sources()
                .forEach((schema, tables) -> sources.add(mapping(
                        "name",
                        schema,
                        "schema",
                        schema,
                        "quoting",
                        mapping("schema", true, "identifier", true),
                        "tables",
                        tables.stream().map(table -> mapping("name", table)).toList())));
        return yaml(mapping("version", 2, "sources", sources));
    }

    private Object model(Table table, String name) {
        List<Name> key = keyOf(table);
        List<Object> tests = key.size() < 2
                ? List.of()
                : List.of(test(
                        "unique_together",
                        mapping("columns", key.stream().map(dialect::name).toList())));
        return mapping(
                "name",
                name,
                "description",
                Jinja.text(table.card().description()),
                "data_tests",
                tests,
                "columns",
                table.columns().stream()
                        .map(column -> column(table, column, key))
                        .toList());
    }

    private Object column(Table table, Column column, List<Name> key) {
        List<Object> tests = new ArrayList<>();
        if (key.equals(List.of(column.name()))) {
            tests.add("unique");
        }
        // Only a snapshot's key may hold NULL.
        if (key.contains(column.name()) && (column.isHash() || key.size() == 1)) {
            tests.add("not_null");
        }
        parentOf(table, column)
                .ifPresent(parent -> relations
                        .reference(parent.table())
                        .ifPresent(to -> tests.add(test(
                                "relationships",
                                mapping(
                                        "to",
                                        to,
                                        "field",
                                        dialect.name(parent.key().name()))))));
        boolean quoted = dialect.name(column.name()).startsWith("\"");
        return mapping(
                "name",
                quoted ? dialect.stored(column.name()) : column.name().folded(),
                "quote",
                quoted,
                "description",
                Jinja.text(column.description()),
                "data_tests",
                tests);
    }

    /** The columns that tell its rows apart; none where the model doesn't say. */
    private static List<Name> keyOf(Table table) {
        return Named.names(keyColumns(table));
    }

    private static List<Column> keyColumns(Table table) {
        if (table instanceof SatelliteTable satellite) {
            Stream<Column> members =
                    satellite.kind() == Satellite.Kind.MULTI_ACTIVE ? satellite.payload().stream() : Stream.empty();
            return Stream.concat(Stream.of(satellite.hashKey(), satellite.loadDate()), members)
                    .toList();
        }
        if (table instanceof DimensionTable dimension) {
            return List.of(dimension.key());
        }
        if (table instanceof BridgeTable bridge) {
            return bridge.hops().stream()
                    .map(hop -> hop.active().link().hashKey())
                    .toList();
        }
        Set<Column.Role> roles =
                table instanceof HubOrLink || table instanceof FactTable || table instanceof IdentityMapTable
                        ? Set.of(Column.Role.HASH_KEY)
                        : table instanceof Scd2Table
                                ? Set.of(Column.Role.HASH_KEY, Column.Role.VALID_FROM)
                                : Set.of(Column.Role.HASH_KEY, Column.Role.KEY, Column.Role.VALID_FROM);
        return table.columns().stream()
                .filter(column -> roles.contains(column.role()))
                .toList();
    }

    private record Parent(Table table, Column key) {}

    private static Optional<Parent> parentOf(Table table, Column column) {
        if (table instanceof LinkTable link) {
            return Named.find(link.ends(), column.name())
                    .map(end -> new Parent(end.hub(), end.hub().hashKey()));
        }
        if (table instanceof FactTable fact) {
            return fact.pointers().stream()
                    .filter(pointer -> pointer.column().equals(column)
                            && pointer.dimension().card().unknownMember())
                    .map(pointer ->
                            new Parent(pointer.dimension(), pointer.dimension().key()))
                    .findFirst();
        }
        boolean describes = table instanceof SatelliteTable || table instanceof Scd2Table || table instanceof PitTable;
        return table.reads().stream()
                .findFirst()
                .filter(parent -> describes && column.role() == Column.Role.HASH_KEY)
                .map(parent -> new Parent(parent, column));
    }

    private static Object test(String name, Object arguments) {
        return mapping(name, mapping("arguments", arguments));
    }

    /** Keys and values in turn. What is empty or false is left out. */
    static Map<Object, Object> mapping(Object... entries) {
        Map<Object, Object> mapping = new LinkedHashMap<>();
        for (int index = 0; index < entries.length; index += 2) {
            if (!List.of("", false, List.of()).contains(entries[index + 1])) {
                mapping.put(entries[index], entries[index + 1]);
            }
        }
        return mapping;
    }

    static String yaml(Object content) {
        DumperOptions options = new DumperOptions();
        options.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
        options.setIndicatorIndent(2);
        options.setIndentWithIndicator(true);
        options.setWidth(120);
        return new Yaml(options).dump(content);
    }
}
