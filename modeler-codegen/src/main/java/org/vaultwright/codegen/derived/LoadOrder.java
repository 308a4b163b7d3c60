package org.vaultwright.codegen.derived;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.Table;

/** Has each table of a model wait for those of its own that it reads. */
public final class LoadOrder {
    private final Map<CardId, List<Step.Id>> lastSteps = new HashMap<>();

    /** {@code load} takes the steps to wait for, adds the table's own, and gives those that its readers wait for. */
    public void add(Table table, UnaryOperator<List<Step.Id>> load) {
        List<Step.Id> after = table.reads().stream()
                .flatMap(read -> lastSteps.getOrDefault(read.id(), List.of()).stream())
                .distinct()
                .toList();
        lastSteps.put(table.id(), load.apply(after));
    }
}
