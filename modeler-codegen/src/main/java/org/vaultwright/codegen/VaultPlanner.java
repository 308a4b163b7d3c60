package org.vaultwright.codegen;

import java.util.List;
import java.util.Set;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.vault.VaultGuards;
import org.vaultwright.codegen.vault.correct.Erasure;
import org.vaultwright.codegen.vault.correct.VaultTables;
import org.vaultwright.codegen.vault.define.VaultTableDefinition;
import org.vaultwright.codegen.vault.ledger.TableLedgers;
import org.vaultwright.codegen.vault.load.VaultLoadPlanner;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.ResolvedVault;

/** Plans the update of a Data Vault, and the tests of what it has loaded. */
public final class VaultPlanner {
    private VaultPlanner() {}

    /** Defines the selected tables, and loads them from the selected sources. */
    public static void plan(ModelPlanning planning, ResolvedVault vault, Set<CardId> selected) {
        if (vault.conventions().external()) {
            return;
        }
        List<TableLedgers> tables = VaultTables.define(planning, vault, table -> selected.contains(table.id()));
        VaultTables.takeBackHalfLoads(planning, tables);
        List<VaultTableDefinition> definitions =
                tables.stream().map(TableLedgers::definition).toList();
        List<ResolvedSource> sources = vault.sources().stream()
                .filter(source -> selected.contains(source.id()))
                .toList();
        VaultLoadPlanner loading = new VaultLoadPlanner(planning, sources, definitions);
        definitions.forEach(loading::load);
        List<Step.Id> loads = loading.recordDeliveries();
        // Staging blanks all that a script can erase.
        List<Statement> erasing = planning.run().isScripted() ? List.of() : new Erasure(planning, tables).statements();
        if (!erasing.isEmpty()) {
            planning.add(Phase.LOAD, "Erase what has come within reach", null, new StepAction.Execute(erasing), loads);
        }
    }

    public static void verify(ModelPlanning planning, ResolvedVault vault) {
        vault.tables().forEach(table -> new VaultGuards(planning, table).add());
    }
}
