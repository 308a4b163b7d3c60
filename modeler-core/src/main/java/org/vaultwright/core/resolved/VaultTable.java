package org.vaultwright.core.resolved;

import java.util.List;
import org.vaultwright.core.model.value.Name;

public sealed interface VaultTable extends Table permits HubOrLink, SatelliteTable, ReferenceTable, SnapshotTable {
    VaultConventions conventions();

    /** The sources that it is loaded from. */
    List<Name> sources();
}
