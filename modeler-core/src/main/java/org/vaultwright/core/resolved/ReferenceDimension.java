package org.vaultwright.core.resolved;

import java.util.List;
import org.vaultwright.core.model.Dimension;
import org.vaultwright.core.model.Materialize;

/** A type 1 dimension with a row for each row of a reference table. */
public record ReferenceDimension(
        ModelLocation home,
        Dimension card,
        ReferenceTable reference,
        Column key,
        List<ResolvedPick> attributes,
        List<CalculatedColumn> calculations,
        Materialize materialize)
        implements DimensionTable {
    @Override
    public List<Column> businessKeys() {
        return reference.keys().stream()
                .map(field -> field.column().carried(reference.id()))
                .toList();
    }

    @Override
    public List<Column> columns() {
        return ColumnList.of(key)
                .and(businessKeys())
                .and(ResolvedPick.columns(attributes))
                .and(CalculatedColumn.columns(calculations))
                .list();
    }

    @Override
    public List<Table> reads() {
        return List.of(reference);
    }
}
