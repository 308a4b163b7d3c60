package org.vaultwright.core.resolved;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.Pit;
import org.vaultwright.core.model.value.DataType;

public record PitTable(ModelLocation home, Pit card, HubOrLink parent, List<Pointer> pointers) implements Table {
    /** The columns that find a satellite's row; {@code hashKey} only with {@code hashPointers}. */
    public record Pointer(
            SatelliteTable satellite,
            Column loadDate,
            @Nullable Column hashKey) {}

    public Column hashKey() {
        return parent.hashKey().carried(parent.id());
    }

    public Column snapshotDate() {
        return Column.of(card.snapshotDate(), DataType.DATE, Column.Role.KEY);
    }

    @Override
    public List<Column> columns() {
        ColumnList columns = ColumnList.of(hashKey(), snapshotDate());
        pointers.forEach(
                pointer -> columns.and(Optional.ofNullable(pointer.hashKey())).and(pointer.loadDate()));
        return columns.list();
    }

    @Override
    public List<Table> reads() {
        return TableLists.distinct(
                Stream.concat(Stream.of(parent), pointers.stream().map(Pointer::satellite)));
    }
}
