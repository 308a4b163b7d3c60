package org.vaultwright.core.run;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** The primary key and the foreign keys that a table declares, with names as its database spells them. */
public record DeclaredKeys(List<String> primary, List<Foreign> foreign) {
    public record Foreign(String column, String table) {}

    static DeclaredKeys of(Connection session, String schema, String table) throws SQLException {
        DatabaseMetaData catalog = session.getMetaData();
        List<String> primary = new ArrayList<>();
        List<Foreign> foreign = new ArrayList<>();
        try (ResultSet keys = catalog.getPrimaryKeys(session.getCatalog(), schema, table)) {
            while (keys.next()) {
                primary.add(keys.getString("COLUMN_NAME"));
            }
        }
        try (ResultSet keys = catalog.getImportedKeys(session.getCatalog(), schema, table)) {
            while (keys.next()) {
                foreign.add(new Foreign(keys.getString("FKCOLUMN_NAME"), keys.getString("PKTABLE_NAME")));
            }
        }
        return new DeclaredKeys(primary, foreign);
    }

    /** The table that a column points to, or nothing. */
    public String referencedBy(String column) {
        return foreign.stream()
                .filter(key -> key.column().equals(column))
                .map(Foreign::table)
                .findFirst()
                .orElse("");
    }
}
