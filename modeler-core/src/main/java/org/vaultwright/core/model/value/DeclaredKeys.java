package org.vaultwright.core.model.value;

import java.util.List;

/** The primary key and the foreign keys that a table declares. The columns of each are in its order. */
public record DeclaredKeys(List<Name> primary, List<Foreign> foreign) {
    public static final DeclaredKeys NONE = new DeclaredKeys(List.of(), List.of());

    /**
     * Columns that hold the keys of a table.
     *
     * @param schema empty where the database has none
     * @param referenced that table's columns, one for each of these
     */
    public record Foreign(List<Name> columns, Name schema, Name table, List<Name> referenced) {
        /** Its columns in the order of those that they refer to. */
        public List<Name> columnsFor(List<Name> key) {
            return key.stream()
                    .map(column -> columns.get(referenced.indexOf(column)))
                    .toList();
        }
    }

    /** The table that a column points to, or nothing. */
    public String referencedBy(Name column) {
        return foreign.stream()
                .filter(key -> key.columns().contains(column))
                .map(key -> key.table().text())
                .findFirst()
                .orElse("");
    }
}
