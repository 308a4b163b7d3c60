package org.vaultwright.core.run.spark;

import static java.util.stream.Collectors.joining;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.run.EngineBackend;
import org.vaultwright.core.run.Rows;
import org.vaultwright.core.run.Session;

/** Lists tables and their columns. Spark has no {@code information_schema}, and its metastore lacks a Delta table's columns. */
record SparkCatalog(Session session) {
    static final String SCHEMAS = "show schemas";

    /** The label of a column that stands before each table's own, where one query has those of many. */
    private static final String NEXT_TABLE = "vw next table";

    private static final int TABLES_IN_A_QUERY = 40;

    private record Relation(String schema, String name, boolean isView) {
        String sql() {
            return SparkText.quoted(schema) + "." + SparkText.quoted(name);
        }
    }

    Rows tables() throws SQLException {
        List<List<@Nullable String>> rows = new ArrayList<>();
        for (String schema : new TreeSet<>(session.query(SCHEMAS).firstColumn())) {
            if (!schema.equals("information_schema")) {
                relations(schema)
                        .forEach(each -> rows.add(List.of(schema, each.name(), String.valueOf(each.isView()))));
            }
        }
        return new Rows(List.of("schema", "name", "is_view"), rows);
    }

    Rows columns(String schema) throws SQLException {
        return new Rows(
                List.of("table", "is_view", "column", "type", "precision", "scale"), columns(relations(schema)));
    }

    /** None if there is no such schema. */
    Set<String> views(String schema) throws SQLException {
        return show("views", schema);
    }

    private List<Relation> relations(String schema) throws SQLException {
        Set<String> views = views(schema);
        return show("tables", schema).stream()
                .map(name -> new Relation(schema, name, views.contains(name)))
                .toList();
    }

    private Set<String> show(String kind, String schema) throws SQLException {
        try {
            return session.query("show " + kind + " in " + SparkText.quoted(schema)).rows().stream()
                    .filter(row -> !Boolean.parseBoolean(row.get(2)))
                    .map(row -> Rows.text(row, 1))
                    .collect(Collectors.toCollection(TreeSet::new));
        } catch (SQLException e) {
            if (SparkText.isOneOf(e, "SCHEMA_NOT_FOUND")) {
                return new TreeSet<>();
            }
            throw e;
        }
    }

    /** A view whose table is gone, or a table that the user may not read, mustn't hide the others. */
    private List<List<@Nullable String>> columns(List<Relation> relations) throws SQLException {
        if (relations.size() <= TABLES_IN_A_QUERY) {
            try {
                return relations.isEmpty() ? List.of() : described(relations);
            } catch (SQLException e) {
                if (!String.valueOf(e.getSQLState()).startsWith("42")) {
                    throw e;
                }
            }
        }
        if (relations.size() == 1) {
            // Its name is taken all the same.
            return List.of(row(relations.get(0), "unreadable", new EngineBackend.EngineType("unknown", 0, 0)));
        }
        List<List<@Nullable String>> rows = new ArrayList<>(columns(relations.subList(0, relations.size() / 2)));
        rows.addAll(columns(relations.subList(relations.size() / 2, relations.size())));
        return rows;
    }

    private List<List<@Nullable String>> described(List<Relation> relations) throws SQLException {
        String query = relations.stream()
                .map(each -> "(select 0 as %s, * from %s limit 0)".formatted(SparkText.quoted(NEXT_TABLE), each.sql()))
                .collect(joining("\ncross join ", "select * from ", ""));
        List<List<@Nullable String>> rows = new ArrayList<>();
        int table = -1;
        for (Map.Entry<String, EngineBackend.EngineType> column : session.columnsOf(query)) {
            if (column.getKey().equals(NEXT_TABLE)) {
                table++;
            } else {
                rows.add(row(relations.get(table), column.getKey(), column.getValue()));
            }
        }
        return rows;
    }

    private static List<@Nullable String> row(Relation relation, String column, EngineBackend.EngineType type) {
        return List.of(
                relation.name(),
                String.valueOf(relation.isView()),
                column,
                type.name(),
                String.valueOf(type.precision()),
                String.valueOf(type.scale()));
    }
}
