package org.vaultwright.core.resolved;

import java.util.List;
import org.vaultwright.core.model.Dimension;
import org.vaultwright.core.model.Materialize;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;

/** A dimension of any kind. */
public sealed interface DimensionTable extends CalculatedTable permits HubDimension, ReferenceDimension, DateDimension {
    Column VERSION = Column.of(Name.of("version"), DataType.INTEGER, Column.Role.ORDER);
    Column IS_CURRENT = Column.of(SatelliteTable.IS_CURRENT, DataType.BOOLEAN, Column.Role.CALCULATION);

    @Override
    Dimension card();

    Column key();

    /** The columns by which the business knows a member. */
    List<Column> businessKeys();

    Materialize materialize();

    @Override
    default boolean isView() {
        return materialize() == Materialize.VIEW;
    }

    default boolean keepsHistory() {
        return false;
    }

    default boolean hasSequenceKeys() {
        return !key().isHash();
    }

    @Override
    default String where() {
        return card().where();
    }
}
