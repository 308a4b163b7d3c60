package org.vaultwright.codegen.export.dbt;

import java.util.List;
import org.vaultwright.core.model.Name;

/**
 * A dbt model.
 *
 * @param before SQL for its pre-hook
 * @param waitsFor the names of models that must run first, though its query may not read them
 */
record Node(
        String name,
        String folder,
        Materialization materialized,
        Name schema,
        Name alias,
        String query,
        String before,
        String after,
        List<String> waitsFor) {

    enum Materialization {
        VIEW,
        TABLE,
        INCREMENTAL
    }
}
