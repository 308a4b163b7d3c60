package org.vaultwright.core.resolve;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Lines up a table's columns. */
final class Columns {
    private final List<Column> all = new ArrayList<>();

    static Columns of(Column... columns) {
        return new Columns().and(List.of(columns));
    }

    Columns and(Column... columns) {
        return and(List.of(columns));
    }

    Columns and(List<Column> columns) {
        all.addAll(columns);
        return this;
    }

    Columns and(Optional<Column> column) {
        column.ifPresent(all::add);
        return this;
    }

    List<Column> list() {
        return List.copyOf(all);
    }
}
