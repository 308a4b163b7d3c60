package org.vaultwright.core.resolved;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.Fact;
import org.vaultwright.core.model.Materialize;

/**
 * A fact.
 *
 * @param deletions a row is deleted if any of them says so
 */
public record FactTable(
        ModelLocation home,
        Fact card,
        HubOrLink grain,
        List<ResolvedPick> measures,
        List<Pointer> pointers,
        List<DeletionRule> deletions,
        List<CalculatedColumn> calculations,
        List<Total> totals,
        Materialize materialize)
        implements CalculatedTable {
    /**
     * A column that holds a dimension's key.
     *
     * @param route to the hub, if the dimension has one
     * @param on the measures that hold the keys, if it is of a reference table
     */
    public record Pointer(
            Column column,
            DimensionTable dimension,
            JoinRoute route,
            @Nullable ResolvedPick at,
            List<ResolvedPick> on) {}

    /** A column whose sum must be what an aggregate gives over a source's rows. */
    public record Total(Column column, ResolvedSource source, String sql, Place place) {}

    public Column hashKey() {
        return grain.hashKey().carried(grain.id());
    }

    @Override
    public boolean isView() {
        return materialize == Materialize.VIEW;
    }

    @Override
    public String where() {
        return card.where();
    }

    @Override
    public List<Column> columns() {
        return ColumnList.of(hashKey())
                .and(pointers.stream().map(Pointer::column).toList())
                .and(ResolvedPick.columns(measures))
                .and(CalculatedColumn.columns(calculations))
                .and(card.keepDeleted() ? List.of(DeletionRule.IS_DELETED) : List.of())
                .list();
    }

    @Override
    public List<Table> reads() {
        List<Table> tables = new ArrayList<>(List.of(grain));
        for (ResolvedPick measure : measures) {
            tables.add(measure.table());
            measure.route().tables().forEach(tables::add);
        }
        deletions.stream().flatMap(DeletionRule::tables).forEach(tables::add);
        for (Pointer pointer : pointers) {
            if (!(pointer.dimension() instanceof DateDimension)) {
                tables.add(pointer.dimension());
            }
            pointer.route().tables().forEach(tables::add);
        }
        return TableLists.distinct(tables.stream());
    }
}
