package org.vaultwright.core.resolved;

import java.util.List;
import org.vaultwright.core.model.Reference;
import org.vaultwright.core.model.value.Name;

/** A reference table. It has no source in an external vault. */
public record ReferenceTable(
        ModelLocation home,
        VaultConventions conventions,
        Reference card,
        List<Name> sources,
        List<LoadedColumn> keys,
        List<LoadedColumn> attributes)
        implements VaultTable {
    @Override
    public List<Column> columns() {
        return ColumnList.of()
                .and(LoadedColumn.columns(keys))
                .and(LoadedColumn.columns(attributes))
                .and(conventions.loadDate(), conventions.recordSource())
                .list();
    }

    @Override
    public List<Table> reads() {
        return List.of();
    }
}
