package org.vaultwright.codegen.vault.ledger;

import java.util.ArrayList;
import java.util.List;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.vault.EmptySets;
import org.vaultwright.codegen.vault.RowText;
import org.vaultwright.codegen.vault.VaultTableSql;
import org.vaultwright.codegen.vault.define.VaultTableDefinition;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.HubOrLink;
import org.vaultwright.core.resolved.LoadedColumn;
import org.vaultwright.core.resolved.ReferenceTable;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.SnapshotTable;
import org.vaultwright.core.resolved.VaultTable;

/** Sets aside the versions that say the same as the one before them, as an erasure or a backfill can leave. */
public record RepeatedVersions(TableLedgers ledgers) {
    /** {@code keys} is a query for the keys to look at. */
    public List<Statement> drop(String keys) {
        VaultTableDefinition definition = ledgers.definition();
        VaultTable table = definition.table();
        if (table instanceof HubOrLink
                || (table instanceof SatelliteTable satellite && satellite.kind() == Satellite.Kind.RECORD_TRACKING)) {
            return List.of();
        }
        String place = ledgers.log().isPresent() ? "vw_stored_ts" : ledgers.loadDate();
        // The first test is implied by the second, which alone would have a columnar engine group all the table's rows.
        String isRepeat = sql("""
                t.{row_key} in ({keys}) and exists (
                  select 1
                  from (
                    select v.*, lag(vw_values) over (partition by {row_key} order by {place}, vw_delivered) as vw_before
                    from (
                      select {row_key}, {place}, {written}, min({delivered}) as vw_delivered, {joined} as vw_values
                      from (select distinct {row_key}, {place}, {written}, {dated}{row} as vw_row from {rows} where {row_key} in ({keys})) members
                      group by {row_key}, {place}, {written}
                    ) v
                  ) r
                  where r.vw_values = r.vw_before and r.{row_key} = t.{row_key} and r.{place} = t.{place} and r.{written} = t.{written})
                """)
                .with("place", place)
                .with("delivered", ledgers.loadDate())
                .with("dated", ledgers.log().isPresent() ? "vw_load_ts, " : "")
                .with(
                        "joined",
                        definition
                                .sql()
                                .dialect()
                                .joined(
                                        "vw_row",
                                        "'||'",
                                        definition.sql().dialect().byCodePoint("vw_row")))
                .with("row", new RowText(definition.sql().dialect()).of(compared()))
                .with("keys", keys)
                .toString();
        List<Statement> statements = new ArrayList<>();
        if (table instanceof SatelliteTable satellite && satellite.kind() != Satellite.Kind.MULTI_ACTIVE) {
            ledgers.marks().ifPresent(marks -> statements.add(mark(satellite, marks, isRepeat)));
        }
        statements.addAll(ledgers.on(ledgers.rows(), ledgers.rows().setAside(isRepeat)));
        return statements;
    }

    /** The key has still been read that far. */
    private Statement mark(SatelliteTable satellite, Ledger marks, String isRepeat) {
        LoadedColumn order = satellite.order();
        return Statement.of(sql("""
                insert into {marks} (row_key, load_ts, {order_value}is_deleted, run_id)
                select {key}, {load_ts}, {order}false, {run}
                from {rows} t
                where {is_repeat}
                """)
                .with("marks", marks.table())
                .with("order_value", order == null ? "" : "order_value, ")
                .with("order", order == null ? "" : ledgers.definition().sql().name(order) + ", ")
                .with("is_repeat", isRepeat)
                .toString());
    }

    /** Versions were told apart by the attributes of their day, so those that have left the model count too. */
    private List<RowText.Value> compared() {
        VaultTableDefinition definition = ledgers.definition();
        VaultTableSql sql = definition.sql();
        VaultTable table = definition.table();
        List<RowText.Value> values = new ArrayList<>();
        List<Column> columns = new ArrayList<>(definition.formerColumns());
        columns.removeIf(Column::isHash);
        if (table instanceof SatelliteTable satellite) {
            boolean isNormalized = satellite.card().compare() == Satellite.Compare.NORMALIZED;
            satellite
                    .payload()
                    .forEach(column -> values.add(new RowText.Value(
                            isNormalized && column.type().equals(DataType.TEXT)
                                    ? sql.dialect().trim(sql.planning().upper(sql.name(column)))
                                    : sql.name(column),
                            column.type())));
            if (satellite.kind() == Satellite.Kind.MULTI_ACTIVE) {
                values.add(new RowText.Value(EmptySets.isOne(sql.dialect(), satellite), DataType.BOOLEAN));
            }
        } else if (table instanceof SnapshotTable snapshot) {
            values.add(new RowText.Value("vw_is_row", DataType.BOOLEAN));
            snapshot.isDeleted()
                    .ifPresent(flag ->
                            values.add(new RowText.Value("coalesce(" + sql.name(flag) + ", false)", DataType.BOOLEAN)));
            if (snapshot.updatedAt() == null) {
                columns.addAll(LoadedColumn.columns(snapshot.checked()));
            } else {
                return List.of(new RowText.Value("vw_stored_ts", DataType.TIMESTAMP));
            }
        } else {
            columns.addAll(LoadedColumn.columns(((ReferenceTable) table).attributes()));
        }
        columns.forEach(column -> values.add(new RowText.Value(sql.name(column), column.type())));
        return values;
    }

    private Sql sql(String pattern) {
        return ledgers.definition()
                .sql()
                .of(pattern)
                .with("rows", ledgers.rows().table())
                .with("row_key", ledgers.key())
                .with("written", ledgers.rows().run());
    }
}
