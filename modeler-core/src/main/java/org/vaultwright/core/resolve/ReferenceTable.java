package org.vaultwright.core.resolve;

import java.util.List;
import org.vaultwright.core.model.Name;
import org.vaultwright.core.model.Reference;

/** A reference table. It has no source in an external vault. */
public record ReferenceTable(
        Home home,
        Conventions conventions,
        Reference card,
        List<Name> sources,
        List<Field> keys,
        List<Field> attributes)
        implements VaultTable {
    @Override
    public List<Column> columns() {
        return Columns.of()
                .and(Field.columns(keys))
                .and(Field.columns(attributes))
                .and(conventions.loadDate(), conventions.recordSource())
                .list();
    }

    @Override
    public List<Table> reads() {
        return List.of();
    }
}
