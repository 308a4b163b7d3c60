package org.vaultwright.codegen.business;

import java.util.List;
import java.util.Set;
import org.vaultwright.codegen.derived.InputTables;
import org.vaultwright.codegen.derived.LoadOrder;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.resolved.BridgeTable;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.IdentityMapTable;
import org.vaultwright.core.resolved.PitTable;
import org.vaultwright.core.resolved.ResolvedBusiness;
import org.vaultwright.core.resolved.ResolvedSqlTable;
import org.vaultwright.core.resolved.Scd2Table;
import org.vaultwright.core.resolved.Table;
import org.vaultwright.core.resolved.TableLists;

/** Plans the update of a Business Vault, and the checks of what it holds. */
public final class BusinessPlanner {
    /** Fixed, so that an SQL table finds up to date what it names without {@code ref()}. */
    private static final List<Class<? extends Table>> WAVES =
            List.of(IdentityMapTable.class, Scd2Table.class, PitTable.class, BridgeTable.class, ResolvedSqlTable.class);

    private final ModelPlanning planning;
    private final CompleteLoadGuard vault;
    private final InputTables inputs;
    private final LoadOrder order = new LoadOrder();

    private BusinessPlanner(ModelPlanning planning, CompleteLoadGuard vault) {
        this.planning = planning;
        this.vault = vault;
        this.inputs = InputTables.copying(planning, vault.lookBefore());
    }

    /** Adds the steps that bring the selected tables up to date. */
    public static void plan(ModelPlanning planning, ResolvedBusiness model, Set<CardId> selected) {
        List<Table> tables = model.tables().stream()
                .filter(table -> selected.contains(table.id()))
                .toList();

        boolean lasting =
                tables.stream().anyMatch(table -> table instanceof IdentityMapTable || table instanceof PitTable);
        BusinessPlanner planner =
                new BusinessPlanner(planning, new CompleteLoadGuard(planning, lasting ? model.upstream() : List.of()));
        for (Class<? extends Table> kind : WAVES) {
            planning.nextWave();
            TableLists.ofType(kind, tables).forEach(planner::load);
        }
        planner.inputs.prepareForTests();
        planner.inputs.stageRunCounts();
        planner.vault.lookAfter(planner.inputs.copies());
    }

    /** Adds guards that find what is wrong with the loaded tables. */
    public static void verify(ModelPlanning planning, ResolvedBusiness model) {
        BusinessGuards guards = new BusinessGuards(planning, InputTables.asStored(planning));
        model.tables().forEach(guards::addFor);
    }

    private void load(Table table) {
        order.add(table, after -> steps(table, after));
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
        return new SqlTableLoad(planning, inputs, (ResolvedSqlTable) table).plan(after);
    }
}
