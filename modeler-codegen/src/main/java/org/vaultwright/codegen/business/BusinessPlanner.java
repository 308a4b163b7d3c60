package org.vaultwright.codegen.business;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.vaultwright.codegen.derived.Fingerprint;
import org.vaultwright.codegen.derived.Inputs;
import org.vaultwright.codegen.derived.KeptQuery;
import org.vaultwright.codegen.plan.Planning;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.core.model.Materialize;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.resolve.BridgeTable;
import org.vaultwright.core.resolve.CardId;
import org.vaultwright.core.resolve.IdentityMapTable;
import org.vaultwright.core.resolve.PitTable;
import org.vaultwright.core.resolve.QueryTable;
import org.vaultwright.core.resolve.ResolvedBusiness;
import org.vaultwright.core.resolve.Scd2Table;
import org.vaultwright.core.resolve.Table;

/** Plans the update of a Business Vault, and the checks of what it holds. */
public final class BusinessPlanner {
    private final Planning planning;
    private final WholeVault vault;
    private final Inputs inputs;

    /** The steps that a reader of each table waits for. */
    private final Map<CardId, List<Step.Id>> finished = new HashMap<>();

    private BusinessPlanner(Planning planning, WholeVault vault) {
        this.planning = planning;
        this.vault = vault;
        this.inputs = Inputs.copying(planning, vault.lookBefore());
    }

    /** Adds the steps that bring the selected tables up to date. */
    public static void plan(Planning planning, ResolvedBusiness model, Set<CardId> selected) {
        List<Table> tables = model.tables().stream()
                .filter(table -> selected.contains(table.id()))
                .toList();
        if (tables.isEmpty()) {
            return;
        }
        boolean lasting =
                tables.stream().anyMatch(table -> table instanceof IdentityMapTable || table instanceof PitTable);
        BusinessPlanner planner =
                new BusinessPlanner(planning, new WholeVault(planning, lasting ? model.vault() : null));
        tables.forEach(planner::load);
        // A test reads the vault's tables where the loads do.
        model.tests().forEach(test -> planner.inputs.render(test.sql()));
        planner.vault.lookAfter(planner.inputs.copies());
    }

    /** Adds guards that find what is wrong with the loaded tables. */
    public static void verify(Planning planning, ResolvedBusiness model) {
        BusinessGuards guards = new BusinessGuards(planning, Inputs.asStored(planning));
        model.tables().forEach(guards::addFor);
    }

    private void load(Table table) {
        List<Step.Id> after = table.reads().stream()
                .flatMap(read -> finished.getOrDefault(read.id(), List.of()).stream())
                .distinct()
                .toList();
        finished.put(table.id(), steps(table, after));
    }

    private List<Step.Id> steps(Table table, List<Step.Id> after) {
        if (table instanceof IdentityMapTable map) {
            return List.of(new IdentityMapLoad(planning, inputs, vault, map).plan());
        }
        if (table instanceof Scd2Table scd2) {
            return List.of(new Scd2Load(planning, inputs, scd2).plan(after));
        }
        if (table instanceof PitTable pit) {
            return List.of(new PitLoad(planning, inputs, vault, pit).plan());
        }
        if (table instanceof BridgeTable bridge) {
            return List.of(new BridgeLoad(planning, inputs, bridge).plan());
        }
        return sqlTable((QueryTable) table, after);
    }

    private List<Step.Id> sqlTable(QueryTable table, List<Step.Id> after) {
        String query = "select * from " + Sql.bracketed(inputs.render(table.sql())) + " q";
        Fingerprint definition = new Fingerprint().shapesOf(List.of(table));
        table.sql().refs().forEach(ref -> definition.and(inputs.storedName(ref)));
        KeptQuery kept = new KeptQuery(planning, table, query, definition);
        return table.card().materialize() == Materialize.VIEW ? kept.asView(after) : kept.asTable(after);
    }
}
