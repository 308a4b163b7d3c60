package org.vaultwright.codegen.vault.load;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;
import org.vaultwright.codegen.vault.VaultTableSql;
import org.vaultwright.codegen.vault.define.SideTableDdl;
import org.vaultwright.codegen.vault.ledger.NaturalKey;
import org.vaultwright.codegen.vault.ledger.VersionLog;
import org.vaultwright.codegen.vault.staging.RowProblem;
import org.vaultwright.codegen.vault.staging.StagedSource;
import org.vaultwright.codegen.vault.staging.StagedTable;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.LoadedColumn;
import org.vaultwright.core.resolved.ReferenceTable;
import org.vaultwright.core.resolved.VaultConventions;

/** A reference table holds each key's last version, dated by the change that made it. */
final class ReferenceLoad {
    private final TableLoad load;
    private final ReferenceTable reference;
    private final StagedSource source;
    private final VaultTableSql sql;
    private final NaturalKey key;
    private final List<LoadedColumn> fields;
    private final @Nullable TypedColumn orderBy;
    private final HistoryRules rules;

    ReferenceLoad(TableLoad load, ReferenceTable reference) {
        this.load = load;
        this.reference = reference;
        this.source = load.source();
        this.sql = load.sql();
        this.key = new NaturalKey(load.dialect(), reference.keys());
        this.fields = Stream.concat(reference.keys().stream(), reference.attributes().stream())
                .toList();
        this.orderBy = source.source().orderBy();
        // Without an orderBy the load date is the order, so that each key has a past of its own.
        DataType byDate = source.source().isDated() ? DataType.TIMESTAMP : null;
        this.rules = new HistoryRules(
                load,
                HistoryRules.Past.SKIPPED_IF_OLDER,
                orderBy == null ? byDate : orderBy.type(),
                HistoryRules.Deletions.NONE,
                HistoryRules.Slot.of(load, fields),
                ComparedValue.exactly(load, reference.attributes()));
    }

    void plan() {
        List<String> reaching = List.of(
                "s.vw_fault is null",
                "not s.vw_deleted",
                Sql.or(reference.keys().stream()
                        .map(part -> "s." + source.column(part.from()) + " is not null")
                        .toList()));
        String order = orderBy == null ? "s.vw_load_ts" : rules.comparable("s." + source.column(orderBy));
        With steps = new With();
        steps.step(
                "delivered",
                "The rows that have a key",
                Sql.of("""
                select {key} as vw_key, vw_load_ts, {order} as vw_order, vw_record_source,
                  {fields}
                from {rows} s
                where {reaching}
                """)
                        .with("key", load.stagedKey())
                        .with("order", order)
                        .with("fields", Sql.list(load.values(source, fields)))
                        .with("rows", source.rows())
                        .with("reaching", Sql.and(reaching)));
        new ConflictingRows(
                        List.of("vw_key", "vw_load_ts", "vw_order"),
                        rules.compared(),
                        ConflictingRows.lowest(load, List.of()))
                .addTo(steps, "delivered");
        steps.step(
                "stored",
                "The rows that it holds",
                sql.of("""
                select {stored_key} as vw_key, {load_ts} as vw_load_ts, {order} as vw_order, {record_source} as vw_record_source,
                  {fields}
                from {table}
                """)
                        .with("stored_key", key.stored(""))
                        .with(
                                "order",
                                orderBy == null
                                        ? sql.name(reference.conventions().loadDate())
                                        : load.dialect().nullOf(orderBy.type()))
                        .with("fields", Sql.list(sql.names(fields))));
        StagedTable verdicts = new NewVersions(rules).stage(steps);
        if (!reference.attributes().isEmpty()) {
            List<String> match =
                    new ArrayList<>(List.of("v.vw_key = " + load.stagedKey(), "v.vw_load_ts = s.vw_load_ts"));
            if (orderBy != null) {
                match.add("v.vw_order = " + order);
            }
            match.addAll(reaching);
            load.vet(RowProblem.CONFLICT, source, verdicts, match, reference.attributes());
        }
        if (!load.isRestated()) {
            write(verdicts);
        }
        log(verdicts);
        if (rules.isOrdered()) {
            new ReadProgress(rules).noteMarks(verdicts, orderBy != null);
        }
    }

    /** A row with a higher order value can have an older load date than the one that it replaces, and still follows it in the log. */
    private void log(StagedTable verdicts) {
        List<Named> values = new ArrayList<>(fields);
        values.add(reference.conventions().recordSource());
        String next = load.dialect()
                .plusMicroseconds("l.vw_last", "row_number() over (partition by v.vw_key order by v.vw_stored_ts)");
        load.add(new VersionLog(load.definition())
                .add(
                        values,
                        sql.of("""
            select v.vw_key, v.vw_load_ts, case when v.vw_stored_ts <= {next} then {next} else v.vw_stored_ts end, true, {run},
              {fields}, vw_record_source
            from {verdicts} v
            left join (select vw_key, max(vw_stored_ts) as vw_last from {log} group by vw_key) l on l.vw_key = v.vw_key
            where vw_verdict = 'version'
            """)
                                .with("next", next)
                                .with("fields", Sql.list(sql.names(fields)))
                                .with("verdicts", verdicts.table())
                                .with("log", load.planning().stored(SideTableDdl.logOf(reference.name())))));
    }

    private void write(StagedTable verdicts) {
        String last = Sql.of("""
                select *
                from (
                  select v.*, row_number() over (partition by vw_key order by vw_stored_ts desc) as vw_age
                  from {verdicts} v
                  where vw_verdict = 'version'
                ) versions
                where vw_age = 1
                """).with("verdicts", verdicts.table()).toString();
        if (!reference.attributes().isEmpty()) {
            VaultConventions conventions = reference.conventions();
            List<Statement.Assignment> assignments = new ArrayList<>();
            sql.names(reference.attributes())
                    .forEach(name -> assignments.add(new Statement.Assignment(name, "n." + name)));
            assignments.add(new Statement.Assignment(sql.name(conventions.loadDate()), "n.vw_load_ts"));
            assignments.add(new Statement.Assignment(sql.name(conventions.recordSource()), "n.vw_record_source"));
            load.add(new Statement.Update(
                    "-- Keys whose values have changed\n",
                    new Statement.Selection(
                            load.planning().table(reference), "t", key.columns(), "n.vw_key = " + key.stored("t.")),
                    assignments,
                    Sql.subquery(last, "n"),
                    Statement.Effect.CHANGES));
        }
        List<Column> columns = new ArrayList<>(LoadedColumn.columns(fields));
        columns.addAll(List.of(
                reference.conventions().loadDate(), reference.conventions().recordSource()));
        load.insert(
                columns,
                sql.of("""
                -- New keys
                select {fields}, vw_load_ts, vw_record_source
                from (
                  {last}
                ) n
                where not exists (
                  select 1 from (select {stored_key} as vw_key from {table} t) h where h.vw_key = n.vw_key)
                """)
                        .with("fields", Sql.list(sql.names(fields)))
                        .with("last", last)
                        .with("stored_key", key.stored("t.")));
    }
}
