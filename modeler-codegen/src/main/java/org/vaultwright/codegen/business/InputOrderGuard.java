package org.vaultwright.codegen.business;

import java.util.List;
import java.util.stream.Stream;
import org.vaultwright.codegen.derived.InputRows;
import org.vaultwright.codegen.derived.InputTables;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.vault.GhostKeys;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.resolved.ResolvedSourceQuery;
import org.vaultwright.core.resolved.Scd2Table;
import org.vaultwright.core.resolved.Timeline;

/** Stops a run where an input that we didn't load leaves open which of two rows counts, or when one does. */
record InputOrderGuard(ModelPlanning planning, InputTables inputs, Scd2Table table) {
    void guard() {
        List<Timeline.Input> unvetted = table.timeline().inputs().stream()
                .filter(input -> input.history() instanceof ResolvedSourceQuery
                        || input.history().parent().conventions().external())
                .toList();
        unvetted.forEach(input -> planning.add(
                Phase.VET,
                "Check the order of " + input.name() + " for " + table.name(),
                table,
                new StepAction.Guard(
                        faults(input),
                        input.name() + " has rows that " + table.name() + " can't put in order",
                        "Each row needs a hash key and a load date, and a key's rows with one load date and effective time must agree."),
                List.of()));
    }

    private String faults(Timeline.Input input) {
        Dialect dialect = planning.dialect();
        Stream<String> values =
                table.timeline().mappedColumns(input).stream().map(column -> dialect.name(column.name()));
        String hashKey = dialect.name(table.hashKey().name());
        Stream<String> order = Stream.of(
                hashKey + " as vw_key",
                dialect.name(input.history().loadDate().name()) + " as vw_loaded",
                InputRows.effective(dialect, input) + " as vw_effective");
        return Sql.of("""
                select vw_key as hash_key, vw_loaded as load_date, count(*) as different_rows
                from (
                  select distinct {columns}
                  from {input} i
                  where {hashKey} is null or {real}) delivered
                group by vw_key, vw_loaded, vw_effective
                having count(*) > 1 or vw_key is null or vw_loaded is null
                """)
                .with("columns", Sql.list(Stream.concat(order, values.distinct())))
                .with("input", inputs.table(input.history()))
                .with("hashKey", hashKey)
                .with("real", GhostKeys.isReal(table.timeline().parent().conventions(), hashKey))
                .toString();
    }
}
