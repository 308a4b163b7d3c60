package org.vaultwright.codegen.dimensional;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.vaultwright.codegen.derived.DefinitionFingerprint;
import org.vaultwright.codegen.derived.DerivedQuery;
import org.vaultwright.codegen.derived.DerivedTable;
import org.vaultwright.codegen.derived.InputTables;
import org.vaultwright.codegen.derived.LoadOrder;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.core.model.Materialize;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.DimensionTable;
import org.vaultwright.core.resolved.FactTable;
import org.vaultwright.core.resolved.ResolvedDimensional;
import org.vaultwright.core.resolved.Table;

/** Plans the update of a dimensional model, and the checks of what it holds. */
public final class DimensionalPlanner {
    private final ModelPlanning planning;
    private final InputTables inputs;
    private final LoadOrder order = new LoadOrder();

    private DimensionalPlanner(ModelPlanning planning) {
        this.planning = planning;
        this.inputs = InputTables.copying(planning);
    }

    /** Adds the steps that bring the selected dimensions and facts up to date. */
    public static void plan(ModelPlanning planning, ResolvedDimensional model, Set<CardId> selected) {
        DimensionalPlanner planner = new DimensionalPlanner(planning);
        for (Table table : model.tables()) {
            if (selected.contains(table.id()) && table instanceof FactTable fact) {
                planner.fact(fact);
            } else if (selected.contains(table.id())) {
                planner.dimension((DimensionTable) table);
            }
        }
        planner.inputs.prepareForTests();
    }

    /** Adds guards that find what is wrong with the loaded tables. */
    public static void verify(ModelPlanning planning, ResolvedDimensional model) {
        StarGuards guards = new StarGuards(planning);
        model.all(DimensionTable.class).forEach(guards::addFor);
        model.all(FactTable.class).forEach(guards::addFor);
    }

    private void dimension(DimensionTable dimension) {
        DimensionQuery query = new DimensionQuery(planning, inputs, dimension);
        List<Step.Id> numbered = dimension.hasSequenceKeys()
                ? List.of(new SequenceKeys(planning, dimension).plan(query.members()))
                : List.of();
        order.add(
                dimension,
                after -> keep(
                        dimension,
                        dimension.materialize(),
                        query.sql(),
                        dimension.key(),
                        Stream.concat(after.stream(), numbered.stream()).toList()));
    }

    private void fact(FactTable fact) {
        String query = new FactQuery(planning, inputs, fact).sql();
        order.add(fact, after -> keep(fact, fact.materialize(), query, fact.hashKey(), after));
    }

    /** A mart holds nothing that its query can't give again, so the query itself may serve as its definition. */
    private List<Step.Id> keep(Table table, Materialize materialize, String query, Column key, List<Step.Id> after) {
        DefinitionFingerprint definition =
                new DefinitionFingerprint().and(query).shapesOf(List.of(table));
        if (materialize == Materialize.VIEW) {
            return new DerivedQuery(planning, table, query, definition).asView(after);
        }
        return List.of(DerivedTable.define(planning, table, List.of(key.name()), definition)
                .replace("Load " + table.name(), query + inOrderOfItsIndex(table, key), List.of(), after));
    }

    /** Hash keys are random, and sorting them takes far less time than feeding them to an index as they come. */
    private String inOrderOfItsIndex(Table table, Column key) {
        Dialect dialect = planning.dialect();
        return dialect.hasIndexes() && table instanceof FactTable ? "\norder by " + dialect.name(key.name()) : "";
    }
}
