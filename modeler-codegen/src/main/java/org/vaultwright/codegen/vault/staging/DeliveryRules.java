package org.vaultwright.codegen.vault.staging;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.plan.RecordTable;
import org.vaultwright.codegen.plan.RunLog;
import org.vaultwright.codegen.source.DeliveryQuery;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.core.model.SqlText;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.resolved.DeliveryRule;
import org.vaultwright.core.resolved.ResolvedSource;

/** Holds a source's deliveries to its rules. Each rule has a step, whose count the run records. */
record DeliveryRules(ModelPlanning planning, ResolvedSource source) {
    private static final int MOST_COLUMNS_SHOWN = 4;

    void vetRows(StagedSource rows, List<TypedColumn> key) {
        BadRows shown = new BadRows(planning, rows, null, key);
        List<DeliveryRule> rules = DeliveryRule.onRowsOf(source.card());
        for (int index = 0; index < rules.size(); index++) {
            DeliveryRule rule = rules.get(index);
            List<TypedColumn> columns = columnsOf(rule);
            String query = Sql.of("""
                    select s.vw_place as place, {key} as {key_label}, {values} as {value_label}
                    from {rows} s
                    where s.{breaks}
                    order by 2, 1
                    """)
                    .with("key", shown.text(key))
                    .with("key_label", planning.dialect().quoted("key"))
                    .with("values", columns.isEmpty() ? planning.dialect().nullOf(DataType.TEXT) : shown.text(columns))
                    .with("value_label", planning.dialect().quoted("value"))
                    .with("rows", rows.rows())
                    .with("breaks", DeliveryQuery.breaks(index))
                    .toString();
            String message = "The source %s has rows that break the rule %s".formatted(source.name(), rule.name());
            add(
                    rule,
                    rule.isError() && !rows.rejects()
                            ? new StepAction.Guard(
                                    query, message, "Mend the rows. With 'badRows: reject' the other rows load.")
                            : new StepAction.Notice(
                                    query,
                                    message,
                                    rule.isError() ? "They are rejected." : "They are loaded as delivered."));
        }
    }

    /** What was delivered before counts as well, since a run may have nothing new to read. */
    void vetFreshness(Optional<StagedSource> rows) {
        DeliveryRule.freshnessOf(source.card()).ifPresent(rule -> {
            Dialect dialect = planning.dialect();
            String query = Sql.of("""
                    select coalesce({newest}, 'none') as newest_load_date
                    from (
                      select last_load_ts from {deliveries} where model = {model} and source = {source}
                      {staged}
                    ) delivered
                    having coalesce(max(last_load_ts) < {now} - interval '{minutes} minutes', true)
                    """)
                    .with("newest", dialect.asText("max(last_load_ts)", DataType.TIMESTAMP))
                    .with("deliveries", RecordTable.DELIVERIES.in(planning))
                    .with("model", RunLog.model(dialect, planning.model()))
                    .with("source", dialect.text(source.name().folded()))
                    .with(
                            "staged",
                            rows.map(staged -> "union all\nselect vw_load_ts from (\n" + staged.deliveryDates()
                                            + "\n) delivery_dates")
                                    .orElse(""))
                    .with("now", planning.run().time())
                    .with(
                            "minutes",
                            source.card().freshness().limit().orElseThrow().toMinutes())
                    .toString();
            String message = "The source %s breaks its freshness: it has no delivery within %s of the run time"
                    .formatted(source.name(), source.card().freshness().maxAge());
            String advice = "See whether its deliveries have stopped.";
            add(
                    rule,
                    rule.isError()
                            ? new StepAction.Guard(query, message, advice)
                            : new StepAction.Notice(query, message, advice));
        });
    }

    private List<TypedColumn> columnsOf(DeliveryRule rule) {
        Predicate<Name> isMeant = rule.kind() == DeliveryRule.Kind.SQL
                ? name -> SqlText.names(
                        Named.find(source.card().rules(), rule.subject())
                                .orElseThrow()
                                .sql(),
                        name)
                : rule.subject()::equals;
        return source.needs().stream()
                .map(ResolvedSource.Need::column)
                .filter(column -> isMeant.test(column.name()))
                .limit(MOST_COLUMNS_SHOWN)
                .toList();
    }

    private void add(DeliveryRule rule, StepAction probe) {
        planning.add(Phase.VET, rule.stepTitle(), source, probe, List.of());
    }
}
