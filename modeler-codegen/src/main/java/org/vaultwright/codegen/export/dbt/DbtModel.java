package org.vaultwright.codegen.export.dbt;

import java.util.List;
import org.vaultwright.codegen.export.script.ScriptedRun;
import org.vaultwright.core.model.value.Name;

/**
 * A dbt model.
 *
 * @param before its pre-hook
 * @param waitsFor the names of models that must run first, though its query may not read them
 */
record DbtModel(
        String name,
        String folder,
        Materialization materialized,
        Name schema,
        Name alias,
        String query,
        List<ScriptedRun.Task> before,
        List<ScriptedRun.Task> after,
        List<String> waitsFor) {

    enum Materialization {
        VW_VIEW,
        VW_TABLE,
        /** For what no one else reads. */
        TABLE,
        INCREMENTAL
    }
}
