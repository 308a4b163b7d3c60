package org.vaultwright.core.resolve;

import java.util.List;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.Name;
import org.vaultwright.core.model.Named;

/** A dimension's attribute or a fact's measure, and the column that it shows. */
public record Picked(Column column, Table table, Column from, boolean current, Place place) implements Named {
    static List<Column> columns(List<Picked> all) {
        return all.stream().map(Picked::column).toList();
    }

    /** Whether a change of its value opens a version of a type 2 dimension. */
    public boolean isHistorized() {
        return !current && !(table instanceof KeyedTable);
    }

    @Override
    public Name name() {
        return column.name();
    }
}
