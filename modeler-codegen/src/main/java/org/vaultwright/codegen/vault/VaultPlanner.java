package org.vaultwright.codegen.vault;

import java.util.List;
import java.util.Set;
import org.vaultwright.codegen.plan.Planning;
import org.vaultwright.codegen.vault.define.Definition;
import org.vaultwright.codegen.vault.define.PresentTable;
import org.vaultwright.codegen.vault.define.VaultDefining;
import org.vaultwright.codegen.vault.load.VaultLoading;
import org.vaultwright.core.resolve.CardId;
import org.vaultwright.core.resolve.ResolvedSource;
import org.vaultwright.core.resolve.ResolvedVault;

/** Plans the update of a Data Vault, and the tests of what it has loaded. */
public final class VaultPlanner {
    private VaultPlanner() {}

    /** Defines the selected tables, and loads them from the selected sources. */
    public static void plan(Planning planning, ResolvedVault vault, Set<CardId> selected) {
        if (vault.conventions().external()) {
            return;
        }
        VaultDefining defining = new VaultDefining(planning, vault);
        List<Definition> tables = vault.tables().stream()
                .filter(table -> selected.contains(table.id()))
                .map(table -> new PresentTable(planning.state(), table).withKeptColumns())
                .map(defining::define)
                .toList();
        List<ResolvedSource> sources = vault.sources().stream()
                .filter(source -> selected.contains(source.id()))
                .toList();
        defining.defineRejects();
        VaultLoading loading = new VaultLoading(planning, sources, tables);
        tables.forEach(loading::load);
    }

    public static void verify(Planning planning, ResolvedVault vault) {
        vault.tables().forEach(table -> new TableTests(planning, table).add());
    }
}
