package org.vaultwright.core.run;

import static java.util.Objects.requireNonNullElse;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.vaultwright.core.model.value.DeclaredKeys;
import org.vaultwright.core.model.value.Name;

/** Asks a driver for the keys of a table. It gives a row for each column of each key. */
final class DeclaredKeysReader {
    /** @param ordinal tells apart several keys to one table that have no names */
    private record Constraint(String schema, String table, String name, int ordinal) {}

    private record Pair(Name column, Name referenced) {}

    private DeclaredKeysReader() {}

    static DeclaredKeys read(Connection session, String schema, String table) throws SQLException {
        DatabaseMetaData catalog = session.getMetaData();
        String schemaOrAny = schema.isEmpty() ? null : schema;
        Map<Integer, Name> primary = new TreeMap<>();
        try (ResultSet keys = catalog.getPrimaryKeys(session.getCatalog(), schemaOrAny, table)) {
            while (keys.next()) {
                primary.put(keys.getInt("KEY_SEQ"), Name.of(keys.getString("COLUMN_NAME")));
            }
        }
        try (ResultSet keys = catalog.getImportedKeys(session.getCatalog(), schemaOrAny, table)) {
            return new DeclaredKeys(List.copyOf(primary.values()), foreign(keys));
        }
    }

    private static List<DeclaredKeys.Foreign> foreign(ResultSet keys) throws SQLException {
        Map<Constraint, Map<Integer, Pair>> found = new LinkedHashMap<>();
        while (keys.next()) {
            int position = keys.getInt("KEY_SEQ");
            Constraint key =
                    new Constraint(text(keys, "PKTABLE_SCHEM"), text(keys, "PKTABLE_NAME"), text(keys, "FK_NAME"), 0);
            while (found.getOrDefault(key, Map.of()).containsKey(position)) {
                key = new Constraint(key.schema(), key.table(), key.name(), key.ordinal() + 1);
            }
            found.computeIfAbsent(key, unseen -> new TreeMap<>())
                    .put(
                            position,
                            new Pair(Name.of(text(keys, "FKCOLUMN_NAME")), Name.of(text(keys, "PKCOLUMN_NAME"))));
        }
        return found.entrySet().stream()
                .map(key -> new DeclaredKeys.Foreign(
                        key.getValue().values().stream().map(Pair::column).toList(),
                        Name.of(key.getKey().schema()),
                        Name.of(key.getKey().table()),
                        key.getValue().values().stream().map(Pair::referenced).toList()))
                .toList();
    }

    private static String text(ResultSet row, String column) throws SQLException {
        return requireNonNullElse(row.getString(column), "");
    }
}
