package org.vaultwright.core.model;

/** A card that an update turns into a table or a view. */
public sealed interface TableCard extends Card
        permits Hub, Link, Satellite, Reference, Snapshot, IdentityMap, Scd2, Pit, Bridge, SqlTable, Dimension, Fact {
    TableOptions options();

    default TableCard storedAs(TableOptions options) {
        return Copies.with(this, "options", options);
    }
}
