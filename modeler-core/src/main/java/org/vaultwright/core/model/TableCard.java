package org.vaultwright.core.model;

import java.util.List;
import java.util.stream.Stream;
import org.vaultwright.core.model.shape.RecordComponents;
import org.vaultwright.core.model.value.Name;

/** A card that an update turns into a table or a view. */
public sealed interface TableCard extends Card
        permits Hub, Link, Satellite, Reference, Snapshot, IdentityMap, Scd2, Pit, Bridge, SqlTable, Dimension, Fact {
    TableOptions options();

    default TableCard storedAs(TableOptions options) {
        return RecordComponents.with(this, "options", options);
    }

    /** Every name that it has had, oldest first: a database may hold it under any of them. */
    default List<Name> names() {
        return Stream.concat(options().formerly().stream(), Stream.of(name())).toList();
    }

    /** What a hub or a link calls its hash key unless it says otherwise. A rename doesn't change it. */
    default Name defaultHashKey() {
        return StandardColumns.hashKeyOf(names().get(0));
    }
}
