package org.vaultwright.codegen.derived;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.plan.StepAction;

/**
 * How many rows each run has left in the inputs of a model's tables. That takes a pass over an input, so all are counted in
 * one staging step, and each once however many tables read it.
 */
final class RunCounts {
    /**
     * A table with a {@code run_id}.
     *
     * @param table its name in SQL
     * @param origin text that tells its vault from an earlier one of the same name, whose runs had the same numbers
     */
    record Input(Name name, String table, String origin) {}

    private final ModelPlanning planning;
    private final Set<Input> counted = new LinkedHashSet<>();
    private Optional<String> staging = Optional.empty();

    RunCounts(ModelPlanning planning) {
        this.planning = planning;
    }

    /** A query for an input's {@code run_id}, {@code vw_rows} and {@code vw_vault}, which {@link #stage} has counted. */
    String staged(Input input) {
        counted.add(input);
        staging = staging.or(() -> Optional.of(planning.staging("runs", Name.of("inputs"))));
        return "select * from " + staging.get() + " where vw_input = " + label(input);
    }

    /** The same, by a query that counts them itself. */
    String inPlace(Input input) {
        return counting(input.origin(), List.of(input));
    }

    /** Adds the step, if any input was asked for. */
    void stage(List<Step.Id> after) {
        List<String> ofEachVault = new ArrayList<>();
        counted.stream()
                .collect(groupingBy(Input::origin, LinkedHashMap::new, toList()))
                .forEach((origin, inputs) -> ofEachVault.add(counting(origin, inputs)));
        staging.ifPresent(table -> planning.add(
                Phase.STAGE,
                "Count the rows of each run in the inputs",
                null,
                new StepAction.Execute(planning.dialect().stage(table, Sql.unionAll(ofEachVault), List.of())),
                after));
    }

    private String counting(String origin, List<Input> inputs) {
        List<String> counts = inputs.stream()
                .map(input -> "select %s as vw_input, run_id, count(*) as vw_rows from %s i group by run_id"
                        .formatted(label(input), input.table()))
                .toList();
        return Sql.of("""
                select vw_input, run_id, vw_rows, vw_vault
                from (
                  {counts}) counts
                cross join (select
                  {origin} as vw_vault) vault
                """)
                .with("counts", Sql.unionAll(counts))
                .with("origin", origin)
                .toString();
    }

    private String label(Input input) {
        return planning.dialect().text(input.name().folded());
    }
}
