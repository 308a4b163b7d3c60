package org.vaultwright.core.resolved;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Lines up a table's columns. */
public final class ColumnList {
    private final List<Column> all = new ArrayList<>();

    public static ColumnList of(Column... columns) {
        return new ColumnList().and(List.of(columns));
    }

    public ColumnList and(Column... columns) {
        return and(List.of(columns));
    }

    public ColumnList and(List<Column> columns) {
        all.addAll(columns);
        return this;
    }

    public ColumnList and(Optional<Column> column) {
        column.ifPresent(all::add);
        return this;
    }

    public List<Column> list() {
        return List.copyOf(all);
    }
}
