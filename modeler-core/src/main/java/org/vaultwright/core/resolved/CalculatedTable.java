package org.vaultwright.core.resolved;

import java.util.List;

/** A table with columns that its author computes from the rest of each row. */
public sealed interface CalculatedTable extends Table permits Scd2Table, DimensionTable, FactTable {
    List<CalculatedColumn> calculations();

    /** Its author's condition on the finished row; blank if all rows are kept. */
    default String where() {
        return "";
    }
}
