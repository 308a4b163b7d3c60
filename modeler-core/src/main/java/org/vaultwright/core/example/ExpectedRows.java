package org.vaultwright.core.example;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.Example;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.ValueText;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.DimensionTable;
import org.vaultwright.core.resolved.HubTable;
import org.vaultwright.core.resolved.ResolvedExample;
import org.vaultwright.core.resolved.Table;
import org.vaultwright.core.run.Database;
import org.vaultwright.core.run.Failure;
import org.vaultwright.core.run.ResultColumn;
import org.vaultwright.core.run.Rows;

/** Holds the table that an example has built to the rows that it expects, in any order. */
record ExpectedRows(ResolvedExample example, Database database) {
    ExampleResult compare() {
        String table = nameOf(example.table());
        List<ResultColumn> stored = database.describe("select * from " + table);
        List<Name> named = example.card().expect().stream()
                .flatMap(row -> Named.names(row.cells()).stream())
                .distinct()
                .toList();
        List<Name> names = named.isEmpty()
                ? stored.stream().map(column -> Name.of(column.label())).toList()
                : named;
        List<ResultColumn> columns = names.stream()
                .map(name -> stored.stream()
                        .filter(column -> Name.of(column.label()).equals(name))
                        .findFirst()
                        .orElseThrow(() -> new Failure(
                                "%s has no column %s.".formatted(example.table().name(), name))))
                .toList();
        Map<String, Optional<String>> keys = businessKeys();
        List<List<@Nullable String>> unexpected = new ArrayList<>();
        String list =
                columns.stream().map(column -> database.quoted(column.label())).collect(joining(", "));
        for (List<@Nullable String> row :
                database.query("select " + list + " from " + table).rows()) {
            unexpected.add(plain(
                    columns,
                    index -> Optional.ofNullable(row.get(index))
                            .flatMap(value -> keys.getOrDefault(value, Optional.of(value)))));
        }
        List<List<@Nullable String>> missing = new ArrayList<>();
        for (Example.Row row : example.card().expect()) {
            List<@Nullable String> wanted = plain(
                    columns,
                    index -> Optional.of(row.partsOf(names.get(index)))
                            .filter(not(List::isEmpty))
                            .map(parts -> String.join(", ", parts)));
            if (!unexpected.remove(wanted)) {
                missing.add(wanted);
            }
        }
        unexpected.sort(comparing(Object::toString));
        return new ExampleResult(example.place(), "", names, missing, unexpected);
    }

    private static List<@Nullable String> plain(List<ResultColumn> columns, IntFunction<Optional<String>> values) {
        List<@Nullable String> row = new ArrayList<>();
        for (int index = 0; index < columns.size(); index++) {
            DataType type = requireNonNullElse(columns.get(index).type(), DataType.TEXT);
            row.add(values.apply(index)
                    .map(text -> ValueText.plain(text, type).orElse(text))
                    .orElse(null));
        }
        return row;
    }

    /** What stands for each hash key of a hub or a dimension: its business key, or nothing for a ghost's. */
    private Map<String, Optional<String>> businessKeys() {
        Map<String, Optional<String>> keys = new HashMap<>();
        for (Table table : example.tables()) {
            if (table instanceof HubTable hub) {
                collect(hub, hub.hashKey(), hub.businessKeys(), keys);
                keys.put(hub.conventions().hashing().ghostKey(), Optional.empty());
            } else if (table instanceof DimensionTable dimension
                    && dimension.key().isHash()) {
                collect(dimension, dimension.key(), dimension.businessKeys(), keys);
            }
        }
        return keys;
    }

    private void collect(Table table, Column hash, List<Column> parts, Map<String, Optional<String>> keys) {
        String columns = Stream.concat(Stream.of(hash), parts.stream())
                .map(column -> database.name(column.name()))
                .collect(joining(", "));
        for (List<@Nullable String> row :
                database.query("select " + columns + " from " + nameOf(table)).rows()) {
            keys.putIfAbsent(
                    Rows.text(row, 0),
                    Optional.of(row.stream()
                                    .skip(1)
                                    .map(part -> requireNonNullElse(part, ""))
                                    .collect(joining(", ")))
                            .filter(not(String::isEmpty)));
        }
    }

    private String nameOf(Table table) {
        return database.table(table.home().schema(), table.name());
    }
}
