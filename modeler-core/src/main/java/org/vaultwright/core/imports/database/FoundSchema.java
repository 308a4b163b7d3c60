package org.vaultwright.core.imports.database;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.SchemaState;
import org.vaultwright.core.run.Database;
import org.vaultwright.core.run.EngineBackend;
import org.vaultwright.core.run.ResultColumn;
import org.vaultwright.core.run.Rows;

/** A schema that another tool loaded, and the questions that an import asks of its rows. */
final class FoundSchema {
    private static final int SAMPLE = 200;
    private static final int SINGLE_BITS = 24;

    private final Database database;
    private final Name name;
    private final List<FoundTable> tables = new ArrayList<>();
    private final Set<Name> views = new TreeSet<>();
    private final Set<Name> relations = new HashSet<>();

    FoundSchema(Database database, Name name) {
        this.database = database;
        this.name = name;
        Map<String, List<FoundColumn>> columns = new LinkedHashMap<>();
        for (List<@Nullable String> row : database.columns(name).rows()) {
            Name table = Name.of(Rows.text(row, 0));
            relations.add(table);
            if (Boolean.parseBoolean(row.get(1))) {
                views.add(table);
            } else if (!table.folded().startsWith("vw_")) {
                columns.computeIfAbsent(table.text(), key -> new ArrayList<>()).add(column(row));
            }
        }
        columns.forEach((label, found) -> {
            String sql = database.name(name) + "." + database.quoted(label);
            String texts = found.stream().map(FoundColumn::text).collect(joining(", "));
            tables.add(new FoundTable(label, sql, found, first("select " + texts + " from " + sql)));
        });
    }

    Database database() {
        return database;
    }

    Name name() {
        return name;
    }

    List<FoundTable> tables() {
        return tables;
    }

    Set<Name> views() {
        return views;
    }

    boolean has(Name relation) {
        return relations.contains(relation);
    }

    /** Whether Vaultwright has loaded it before. */
    boolean isOurs() {
        return has(SchemaState.FACTS);
    }

    List<List<@Nullable String>> first(String query) {
        return database.query(query + " limit " + SAMPLE).rows();
    }

    boolean any(String query) {
        return !database.query(query + " limit 1").rows().isEmpty();
    }

    boolean isUnique(FoundTable table, List<FoundColumn> columns) {
        return !any("select 1 from %s group by %s having count(*) > 1"
                .formatted(table.sql(), columns.stream().map(FoundColumn::sql).collect(joining(", "))));
    }

    /** The share of a column's sampled keys that the other table holds. A column without any may fit every table. */
    double shareIn(FoundTable owner, FoundTable table, FoundColumn column) {
        List<String> keys = table.values(column).stream()
                .filter(not(FoundTable::isGhost))
                .distinct()
                .toList();
        return keys.isEmpty()
                ? 1
                : (double) database.number("select count(*) from %s where %s in (%s)"
                                .formatted(
                                        owner.sql(),
                                        owner.key().text(),
                                        keys.stream()
                                                .map(database.backend()::literal)
                                                .collect(joining(", "))))
                        / keys.size();
    }

    private FoundColumn column(List<@Nullable String> row) {
        String label = Rows.text(row, 2);
        String stored = Rows.text(row, 3);
        ResultColumn typed = database.backend()
                .column(label, new EngineBackend.EngineType(stored, (int) Rows.number(row, 4), (int)
                        Rows.number(row, 5)));
        String sql = database.quoted(label);
        // Engines call both sizes FLOAT, and give the smaller one's precision in bits.
        boolean isSingle = DataType.DOUBLE.equals(typed.type()) && Rows.number(row, 4) == SINGLE_BITS;
        return new FoundColumn(
                label,
                stored,
                typed.type(),
                typed.exact(),
                isSingle || stored.matches("bpchar|TIMESTAMP_M?S|ENUM.*"),
                sql,
                FoundColumn.holdsBytes(stored) ? database.backend().hex(sql) : database.cast(sql, DataType.TEXT));
    }
}
