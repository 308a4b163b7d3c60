package org.vaultwright.core.resolved;

import java.util.List;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.TypedColumn;

/** A table's column and the source column that fills it. */
public record LoadedColumn(Column column, TypedColumn from) implements Named {
    public static List<Column> columns(List<LoadedColumn> fields) {
        return fields.stream().map(LoadedColumn::column).toList();
    }

    @Override
    public Name name() {
        return column.name();
    }
}
