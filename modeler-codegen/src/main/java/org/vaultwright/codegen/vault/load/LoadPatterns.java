package org.vaultwright.codegen.vault.load;

import java.util.HashMap;
import java.util.Map;
import org.vaultwright.codegen.vault.staging.StagedTable;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.HubTable;
import org.vaultwright.core.resolved.LinkTable;
import org.vaultwright.core.resolved.ReferenceTable;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.SnapshotTable;
import org.vaultwright.core.resolved.VaultTable;

/** Gives each of a vault's tables the pattern of its kind. */
final class LoadPatterns {
    /** The verdicts on the rows of the non-historized links, which their satellites must heed. */
    private final Map<Name, StagedTable> linkVerdicts = new HashMap<>();

    /** To be called for a table after those that it reads. */
    void plan(TableLoad load) {
        VaultTable table = load.sql().table();
        new RespelledKeys(load).guard();
        if (table instanceof HubTable hub) {
            new HubLoad(load, hub).plan();
        } else if (table instanceof LinkTable link && link.attributes().isEmpty()) {
            new LinkLoad(load, link).plan();
        } else if (table instanceof LinkTable link) {
            linkVerdicts.put(link.name(), new NonHistorizedLinkLoad(load, link).plan());
        } else if (table instanceof SatelliteTable satellite) {
            SatelliteRows rows = new SatelliteRows(
                    load, satellite, linkVerdicts.get(satellite.parent().name()));
            switch (satellite.kind()) {
                case STANDARD, STATUS, EFFECTIVITY -> new SatelliteLoad(load, rows).plan();
                case MULTI_ACTIVE -> {
                    if (satellite.takesMembers()) {
                        new MultiActiveMemberLoad(load, rows).plan();
                    } else {
                        new MultiActiveSetLoad(load, rows).plan();
                    }
                }
                case RECORD_TRACKING -> new RecordTrackingLoad(load, rows).plan();
            }
        } else if (table instanceof ReferenceTable reference) {
            new ReferenceLoad(load, reference).plan();
        } else if (table instanceof SnapshotTable snapshot) {
            new SnapshotLoad(load, snapshot).plan();
        }
    }
}
