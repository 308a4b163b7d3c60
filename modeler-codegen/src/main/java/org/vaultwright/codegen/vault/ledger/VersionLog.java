package org.vaultwright.codegen.vault.ledger;

import java.util.List;
import org.vaultwright.codegen.plan.LoadMetadata;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.vault.VaultTableSql;
import org.vaultwright.codegen.vault.VaultViews;
import org.vaultwright.codegen.vault.define.SideTableDdl;
import org.vaultwright.codegen.vault.define.VaultTableDefinition;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.ReferenceTable;
import org.vaultwright.core.resolved.SnapshotTable;
import org.vaultwright.core.resolved.VaultTable;

/**
 * The table {@code vw_versions_<name>}. A snapshot's and a reference's rows are changed in place and carry no run number, so
 * each of their versions is also added here. A correction changes the log, and then writes the table's rows from it.
 *
 * <p>{@code vw_load_ts} is the load date of a version's delivery, and {@code vw_stored_ts} its place among its key's. One that
 * only ends the version before it is no {@code vw_is_row}.
 */
public record VersionLog(VaultTableDefinition definition) {
    /** Adds the step that logs the rows which were there before the log, if that may be needed. */
    public void begin() {
        ModelPlanning planning = definition.sql().planning();
        if (planning.run().isScripted()
                || definition.fact(VaultTableDefinition.LOGGED_SINCE).isPresent()) {
            return;
        }
        VaultTable table = definition.table();
        Sql stored = table instanceof SnapshotTable snapshot
                ? sql("""
                        with intervals as (
                          select k.*, lead({from}) over (partition by vw_key order by {from}) as vw_next
                          from (select t.*, {key_of_t} as vw_key from {target} t) k
                          where not exists (select 1 from {log})
                        )
                        select vw_key, {from}, {from}, true, 0, {values} from intervals
                        union all
                        select vw_key, {to}, {to}, false, 0, {values} from intervals
                        where not ({open}) and {to} is distinct from vw_next
                        """)
                        .with("from", definition.sql().name(snapshot.span().from()))
                        .with("to", definition.sql().name(snapshot.span().to()))
                        .with("open", VaultViews.isOpen(planning.dialect(), snapshot))
                : sql("""
                        select {key_of_t}, {load_ts}, {load_ts}, true, 0, {values} from {target} t
                        where not exists (select 1 from {log})
                        """);
        String since = sql("case when exists (select 1 from {log} where vw_run = 0) then '{last}' else '0' end")
                .with("last", planning.state().lastRunId())
                .toString();
        List<Statement> statements = List.of(
                add(definition.loggedValues(), stored),
                new LoadMetadata(planning).note(table.name(), VaultTableDefinition.LOGGED_SINCE, since));
        planning.add(
                Phase.MEND, "Begin the log of " + table.name(), table, new StepAction.Execute(statements), List.of());
    }

    /** The last run that the table can't be returned to before. */
    public long since() {
        return definition
                .fact(VaultTableDefinition.LOGGED_SINCE)
                .map(Long::parseLong)
                .orElseGet(() -> isFromEarlierRelease()
                        ? definition.sql().planning().state().lastRunId()
                        : 0);
    }

    /** The query gives {@code vw_key, vw_load_ts, vw_stored_ts, vw_is_row, vw_run} and these columns. */
    public Statement add(List<? extends Named> values, Object query) {
        return Statement.of(sql("""
                insert into {log} (vw_key, vw_load_ts, vw_stored_ts, vw_is_row, vw_run, {given})
                {query}
                """)
                .with("given", definition.sql().dialect().names(values))
                .with("query", query)
                .toString());
    }

    /** A query for the table's rows, as those of the log {@code t} that meet a condition give them. */
    public String rows(String condition) {
        VaultTableSql sql = definition.sql();
        String columns =
                Sql.list(definition.allColumns().stream().map(column -> value(column) + " as " + sql.name(column)));
        return sql("""
                select {columns}
                from (
                  select t.*, lead(vw_stored_ts) over (partition by vw_key order by vw_stored_ts, vw_run) as vw_next
                  from {log} t
                  where {condition}
                ) versions
                where {shown}
                """)
                .with("columns", columns)
                .with("condition", condition)
                .with("shown", definition.table() instanceof SnapshotTable ? "vw_is_row" : "vw_next is null")
                .toString();
    }

    /** Writes the rows of the keys in a query anew. */
    public List<Statement> rewrite(String keys) {
        VaultTableSql sql = definition.sql();
        String table = sql.planning().table(definition.table());
        return List.of(
                new Statement.Delete(new Statement.Selection(
                        table, "t", key().columns(), key().stored("t.") + " in (" + keys + ")")),
                new Statement.Insert(table, sql.names(definition.allColumns()), rows("vw_key in (" + keys + ")")));
    }

    private boolean isFromEarlierRelease() {
        return definition.isLoaded()
                && definition
                        .sql()
                        .planning()
                        .state()
                        .table(SideTableDdl.logOf(definition.table().name()))
                        .isEmpty();
    }

    private String value(Column column) {
        String name = definition.sql().name(column);
        if (!(definition.table() instanceof SnapshotTable snapshot)) {
            return column.role() == Column.Role.LOAD_DATE ? "vw_load_ts" : name;
        }
        return switch (column.role()) {
            case VALID_FROM -> "vw_stored_ts";
            case VALID_TO ->
                "coalesce(vw_next, "
                        + definition.sql().dialect().timestamp(snapshot.span().openEnd()) + ")";
            default -> snapshot.isDeleted().filter(column::equals).isPresent() ? "coalesce(" + name + ", false)" : name;
        };
    }

    private NaturalKey key() {
        return new NaturalKey(
                definition.sql().dialect(),
                definition.table() instanceof SnapshotTable snapshot
                        ? snapshot.uniqueKey()
                        : ((ReferenceTable) definition.table()).keys());
    }

    private Sql sql(String pattern) {
        VaultTableSql sql = definition.sql();
        return sql.of(pattern)
                .with(
                        "log",
                        sql.planning()
                                .table(SideTableDdl.logOf(definition.table().name())))
                .with("values", sql.dialect().names(definition.loggedValues()))
                .with("key_of_t", key().stored("t."));
    }
}
