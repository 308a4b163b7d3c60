package org.vaultwright.core.resolved;

import java.util.List;

/** Dated rows about the keys of a hub or a link: what an SCD2 table reads. */
public sealed interface Scd2Source extends ResolvedCard permits SatelliteTable, ResolvedSourceQuery {
    HubOrLink parent();

    /** The columns that say something of the key. */
    List<Column> payload();

    default Column loadDate() {
        return parent().conventions().loadDate();
    }
}
