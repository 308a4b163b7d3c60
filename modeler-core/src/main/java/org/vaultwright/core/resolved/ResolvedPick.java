package org.vaultwright.core.resolved;

import java.util.List;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

/** A dimension's attribute or a fact's measure, the column that it shows, and the route to that column's key. */
public record ResolvedPick(Column column, Table table, Column from, JoinRoute route, boolean current, Place place)
        implements Named {
    public static List<Column> columns(List<ResolvedPick> all) {
        return all.stream().map(ResolvedPick::column).toList();
    }

    public static List<Table> tables(List<ResolvedPick> all) {
        return TableLists.distinct(all.stream().map(ResolvedPick::table));
    }

    /** Whether a change of its value opens a version of a type 2 dimension. */
    public boolean isHistorized() {
        return !current && !(table instanceof HubOrLink);
    }

    @Override
    public Name name() {
        return column.name();
    }
}
