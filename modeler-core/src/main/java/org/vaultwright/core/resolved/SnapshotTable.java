package org.vaultwright.core.resolved;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.Snapshot;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.TypedColumn;

/**
 * A snapshot. It has no source in an external vault.
 *
 * @param checked the attributes whose change opens a version under the check strategy
 * @param flagsDeletions whether it has the column {@code is_deleted}
 */
public record SnapshotTable(
        ModelLocation home,
        VaultConventions conventions,
        Snapshot card,
        List<Name> sources,
        List<LoadedColumn> uniqueKey,
        List<LoadedColumn> attributes,
        List<LoadedColumn> checked,
        @Nullable TypedColumn updatedAt,
        ValidityColumns span,
        boolean flagsDeletions)
        implements VaultTable {
    public Optional<Column> isDeleted() {
        return Optional.of(SatelliteTable.IS_DELETED).filter(column -> flagsDeletions);
    }

    public SnapshotTable withDeletionFlag() {
        return new SnapshotTable(
                home, conventions, card, sources, uniqueKey, attributes, checked, updatedAt, span, true);
    }

    public Name currentView() {
        return name().plus("_current");
    }

    @Override
    public List<Column> columns() {
        return ColumnList.of()
                .and(LoadedColumn.columns(uniqueKey))
                .and(LoadedColumn.columns(attributes))
                .and(span.from(), span.to())
                .and(isDeleted())
                .list();
    }

    @Override
    public List<Table> reads() {
        return List.of();
    }

    @Override
    public List<Name> companions() {
        return conventions.external() ? List.of() : List.of(currentView());
    }
}
