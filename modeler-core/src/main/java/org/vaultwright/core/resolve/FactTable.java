package org.vaultwright.core.resolve;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.Fact;
import org.vaultwright.core.model.Materialize;

/**
 * A fact.
 *
 * @param effectivity the satellites that say which keys of a link's grain are inactive
 */
public record FactTable(
        Home home,
        Fact card,
        KeyedTable grain,
        List<SatelliteTable> effectivity,
        List<Picked> measures,
        List<Pointer> pointers,
        List<Computed> calculations,
        Materialize materialize)
        implements Calculated {
    /** A column that holds a dimension's key. */
    public record Pointer(
            Column column,
            DimensionTable dimension,
            Route route,
            @Nullable Picked at) {}

    /**
     * How a row finds the key of a dimension's hub.
     *
     * @param start a column of the grain: its hash key or one of its ends
     * @param via the link that leads on from there, if the key isn't reached yet
     */
    public record Route(Column start, @Nullable Crossing via) {}

    public record Crossing(ActiveLink active, Column near, Column far) {}

    public Column hashKey() {
        return grain.hashKey().carried(grain.id());
    }

    @Override
    public List<Column> columns() {
        return Columns.of(hashKey())
                .and(pointers.stream().map(Pointer::column).toList())
                .and(Picked.columns(measures))
                .and(Computed.columns(calculations))
                .list();
    }

    @Override
    public List<Table> reads() {
        List<Table> tables = new ArrayList<>(List.of(grain));
        tables.addAll(effectivity);
        measures.forEach(measure -> tables.add(measure.table()));
        for (Pointer pointer : pointers) {
            tables.add(pointer.dimension());
            Stream.ofNullable(pointer.route().via())
                    .flatMap(via -> via.active().tables())
                    .forEach(tables::add);
        }
        return Tables.distinct(tables.stream());
    }
}
