package org.vaultwright.codegen.vault;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.SchemaState;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.HubOrLink;
import org.vaultwright.core.resolved.LinkTable;
import org.vaultwright.core.resolved.LoadedColumn;
import org.vaultwright.core.resolved.ReferenceTable;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.SnapshotTable;
import org.vaultwright.core.resolved.VaultTable;

/** What must hold of a loaded table, as queries that find the rows of which it doesn't. */
public final class VaultGuards {
    private static final String ADVICE =
            "No update writes such rows. Find what else has written to the table, and restore it from a backup.";

    private final ModelPlanning planning;
    private final VaultTable table;
    private final VaultTableSql sql;

    public VaultGuards(ModelPlanning planning, VaultTable table) {
        this.planning = planning;
        this.table = table;
        this.sql = new VaultTableSql(planning, table);
    }

    public void add() {
        if (planning.state().table(table.name()).isEmpty()) {
            planning.report(Finding.error(
                    "DV110",
                    table.place(),
                    "%s is not in the database. Load the vault, then verify it.",
                    table.name()));
        } else if (table instanceof HubOrLink keyed) {
            keyed(keyed);
        } else if (table instanceof SatelliteTable satellite) {
            satellite(satellite);
        } else if (table instanceof ReferenceTable reference) {
            unique(sql.names(reference.keys()));
            exactKey(reference.keys(), reference.conventions().loadDate());
        } else if (table instanceof SnapshotTable snapshot) {
            exactKey(snapshot.uniqueKey(), snapshot.span().from());
            noOverlap(snapshot);
        }
    }

    private void keyed(HubOrLink keyed) {
        List<Column> keys = new ArrayList<>(List.of(keyed.hashKey()));
        if (keyed instanceof LinkTable link) {
            link.ends().forEach(end -> keys.add(end.column()));
            link.ends().forEach(end -> noOrphans(end.column(), end.hub()));
        }
        unique(List.of(sql.name(keyed.hashKey())));
        notNull(keys, keyed.conventions().loadDate());
        oneGhost();
    }

    private void satellite(SatelliteTable satellite) {
        List<String> identity = new ArrayList<>(sql.names(List.of(satellite.hashKey(), satellite.loadDate())));
        if (satellite.kind() == Satellite.Kind.MULTI_ACTIVE) {
            identity.addAll(sql.names(storedValues(satellite)));
        }
        unique(identity);
        notNull(List.of(satellite.hashKey()), satellite.loadDate());
        noOrphans(satellite.hashKey(), satellite.parent());
        oneGhost();
        if (satellite.kind() != Satellite.Kind.RECORD_TRACKING
                && !table.conventions().external()) {
            noRepeatedVersion(satellite);
        }
    }

    private void unique(List<String> columns) {
        test("is unique", "holds a key more than once", sql.of("""
                select {columns}, count(*) as vw_rows
                from {table}
                group by {columns}
                having count(*) > 1
                """).with("columns", Sql.list(columns)));
    }

    /** NULL is a value like any other in a key of several columns. */
    private void exactKey(List<LoadedColumn> key, Column date) {
        notNull(key.size() == 1 ? LoadedColumn.columns(key) : List.of(), date);
    }

    private void notNull(List<Column> keys, Column date) {
        List<String> columns =
                sql.names(Stream.concat(keys.stream(), Stream.of(date)).toList());
        test(
                "has its keys",
                "has rows without a key or a date",
                sql.of("""
                select {columns}
                from {table}
                where {empty}
                """)
                        .with("columns", Sql.list(columns))
                        .with(
                                "empty",
                                Sql.or(columns.stream()
                                        .map(name -> name + " is null")
                                        .toList())));
    }

    private void oneGhost() {
        if (!table.conventions().external()) {
            test("has one ghost", "doesn't have exactly one ghost row", sql.of("""
                    select count(*) as ghosts
                    from {table}
                    where {key} = {ghost}
                    having count(*) <> 1
                    """));
        }
    }

    private void noOrphans(Column column, HubOrLink parent) {
        test(
                "finds " + column.name() + " in " + parent.name(),
                "has orphans: keys that " + parent.name() + " lacks",
                sql.of("""
                select distinct c.{column}
                from {table} c
                where {real}
                  and not exists (select 1 from {parent} p where p.{parent_key} = c.{column})
                """)
                        .with("column", sql.name(column))
                        .with("real", GhostKeys.isReal(table.conventions(), "c." + sql.name(column)))
                        .with("parent", planning.table(parent))
                        .with("parent_key", sql.name(parent.hashKey())));
    }

    /** Versions were told apart by the attributes of their day, so this reads those that have been removed too. */
    private void noRepeatedVersion(SatelliteTable satellite) {
        Dialect dialect = sql.dialect();
        List<RowText.Value> values = new ArrayList<>();
        storedValues(satellite).forEach(column -> values.add(new RowText.Value(sql.name(column), column.type())));
        if (satellite.kind() == Satellite.Kind.MULTI_ACTIVE) {
            values.add(new RowText.Value(EmptySets.isOne(dialect, satellite), DataType.BOOLEAN));
        }
        String row = new RowText(dialect).of(values);
        test(
                "repeats no version",
                "has versions that repeat the one before",
                sql.of("""
                with versions as (
                  select {key}, {load_ts}, {values} as vw_values
                  from (select s.*, {row} as vw_row from {table} s) members
                  group by {key}, {load_ts}
                )
                select {key}, {load_ts}
                from (
                  select v.*, lag(vw_values) over (partition by {key} order by {load_ts}) as vw_before
                  from versions v
                ) compared
                where vw_values = vw_before
                """)
                        .with("row", row)
                        .with(
                                "values",
                                dialect.joined(
                                        "vw_row", dialect.text(RowText.SEPARATOR), dialect.byCodePoint("vw_row"))));
    }

    /** The present attributes, and all that may once have been: extras, and the columns that the model no longer names. */
    private List<Column> storedValues(SatelliteTable satellite) {
        List<Column> columns = new ArrayList<>(satellite.payload());
        columns.addAll(LoadedColumn.columns(satellite.extras()));
        List<Name> named = Named.names(satellite.columns());
        for (SchemaState.StoredColumn stored :
                planning.state().table(table.name()).orElseThrow().columns()) {
            DataType type = stored.type();
            if (type != null && !named.contains(stored.name())) {
                columns.add(Column.of(stored.name(), type, Column.Role.ATTRIBUTE));
            }
        }
        return columns;
    }

    private void noOverlap(SnapshotTable snapshot) {
        test(
                "has no overlap",
                "has versions that overlap or have no length",
                sql.of("""
                select {keys}, {from}, {to}
                from (
                  select s.*, lead({from}) over (partition by {keys} order by {from}) as vw_next
                  from {table} s
                ) versions
                where {to} <= {from} or {to} > vw_next or ({to} is null and vw_next is not null)
                """)
                        .with("keys", Sql.list(sql.names(snapshot.uniqueKey())))
                        .with("from", sql.name(snapshot.span().from()))
                        .with("to", sql.name(snapshot.span().to())));
    }

    private void test(String title, String fault, Sql query) {
        String advice = table.conventions().external() ? "Mend it in the tool that loads the vault." : ADVICE;
        planning.add(
                Phase.VET,
                table.name() + " " + title,
                table,
                new StepAction.Guard(query.toString(), table.name() + " " + fault, advice),
                List.of());
    }
}
