package org.vaultwright.core.resolve;

import java.util.List;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.Name;
import org.vaultwright.core.model.Named;

/** A dimension's attribute or a fact's measure, the column that it shows, and the route to that column's key. */
public record Picked(Column column, Table table, Column from, Route route, boolean current, Place place)
        implements Named {
    static List<Column> columns(List<Picked> all) {
        return all.stream().map(Picked::column).toList();
    }

    public static List<Table> tables(List<Picked> all) {
        return Tables.distinct(all.stream().map(Picked::table));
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
