package org.vaultwright.codegen.vault.define;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.StandardColumns;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.ReferenceTable;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.SnapshotTable;
import org.vaultwright.core.resolved.VaultTable;

/**
 * A table's side table {@code vw_read_<name>}. It notes how far each key has been read wherever the table's own rows
 * don't show it, as after a repeat that stored nothing.
 *
 * @param orderType that of {@code order_value}; null where load dates are the only order
 */
public record ReadPositions(Name name, @Nullable DataType orderType) {

    static Optional<ReadPositions> of(VaultTable table, ResolvedSource source, Optional<TypedColumn> order) {
        Name name = nameFor(table.name());
        if (table instanceof SnapshotTable snapshot && snapshot.updatedAt() != null) {
            return Optional.of(new ReadPositions(name, DataType.TIMESTAMP));
        }
        return order.map(column -> new ReadPositions(name, column.type()))
                .or(() -> Optional.of(new ReadPositions(name, null))
                        .filter(marks -> table instanceof ReferenceTable
                                ? source.isDated()
                                        || source.card().isArchived()
                                        || source.card().history() != null
                                : source.isDated() && !source.isFull() && hasVersions(table)));
    }

    private static boolean hasVersions(VaultTable table) {
        return table instanceof SnapshotTable
                || (table instanceof SatelliteTable satellite && satellite.kind() != Satellite.Kind.RECORD_TRACKING);
    }

    public static Name nameFor(Name table) {
        return ModelPlanning.ownName("read", table);
    }

    public List<Column> columns() {
        return Stream.of(
                        Stream.of(
                                Column.of(Name.of("row_key"), DataType.TEXT, Column.Role.HASH_KEY),
                                Column.of(Name.of("load_ts"), DataType.TIMESTAMP, Column.Role.LOAD_DATE)),
                        Stream.ofNullable(orderType)
                                .map(type -> Column.of(Name.of("order_value"), type, Column.Role.ORDER)),
                        Stream.of(
                                SatelliteTable.IS_DELETED,
                                Column.of(StandardColumns.RUN_ID, DataType.INTEGER, Column.Role.RUN_ID)))
                .flatMap(columns -> columns)
                .toList();
    }
}
