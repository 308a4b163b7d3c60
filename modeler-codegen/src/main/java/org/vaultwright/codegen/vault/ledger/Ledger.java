package org.vaultwright.codegen.vault.ledger;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.plan.RecordTable;
import org.vaultwright.codegen.plan.RunLog;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.vault.define.SideTableDdl;
import org.vaultwright.core.model.StandardColumns;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.HubOrLink;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.VaultTable;

/**
 * A table to which runs only add rows, each with its run's number. A correction removes rows, and puts them back, through
 * the table {@code vw_aside_<name>}. That has an entry for each such change: the run that made it, and whether the row was
 * there before. So a row's first entry after a run says how it was then, and a row without one is as it is now.
 */
public final class Ledger {
    private static final List<Column> ENTRY = List.of(
            Column.of(Name.of("vw_changed_by"), DataType.INTEGER, Column.Role.RUN_ID),
            Column.of(Name.of("vw_was_there"), DataType.BOOLEAN, Column.Role.EXTRA));

    private final ModelPlanning planning;
    private final Dialect dialect;
    private final @Nullable VaultTable owner;
    private final Name name;
    private final List<Column> columns;
    private final List<Name> identity;
    private boolean hasAside;

    /**
     * Describes a table.
     *
     * @param owner null for a record that the schema's vaults share
     * @param identity the run's column, and then those that tell its rows apart. Rows that share them all come and go together.
     */
    Ledger(ModelPlanning planning, @Nullable VaultTable owner, Name name, List<Column> columns, List<Name> identity) {
        this.planning = planning;
        this.dialect = planning.dialect();
        this.owner = owner;
        this.name = name;
        this.columns = columns;
        this.identity = identity;
    }

    /** This vault's rows of a record. {@code identity} is what tells apart those of one run, where they can go one by one. */
    public static Ledger of(ModelPlanning planning, RecordTable record, String... identity) {
        record.in(planning);
        return new Ledger(
                planning,
                null,
                record.name(),
                record.columns(),
                Stream.concat(Stream.of(StandardColumns.RUN_ID), Name.listOf(identity).stream())
                        .toList());
    }

    public static Ledger ofDeliveries(ModelPlanning planning) {
        return of(planning, RecordTable.DELIVERIES, "source", "delivery_no");
    }

    public Name name() {
        return name;
    }

    /** Its name in SQL. */
    public String table() {
        return planning.table(name);
    }

    public List<Column> columns() {
        return columns;
    }

    /** The column with the number of the run that wrote a row. */
    public String run() {
        return dialect.name(identity.get(0));
    }

    /** The table of the rows that were set aside. The run creates it if need be. */
    public String aside() {
        Name aside = SideTableDdl.asideOf(name);
        List<Column> all = Stream.concat(ENTRY.stream(), columns.stream()).toList();
        if (owner == null) {
            return new RecordTable(aside, all).in(planning);
        }
        if (!hasAside) {
            hasAside = true;
            new SideTableDdl(planning, owner).require(aside, all);
        }
        return planning.table(aside);
    }

    /** Has the rows that were ever set aside follow a change of the columns. */
    void keepAsideInShape() {
        if (owner != null
                && new SideTableDdl(planning, owner)
                        .stored(SideTableDdl.asideOf(name))
                        .isPresent()) {
            aside();
        }
    }

    /** Removes the rows {@code t} that meet a condition. */
    public List<Statement> setAside(Object condition) {
        return List.of(keep(condition), new Statement.Delete(where(condition)));
    }

    /** Its rows {@code t} that meet a condition. */
    public Statement.Selection where(Object condition) {
        return new Statement.Selection(
                table(),
                "t",
                columns.stream().map(column -> dialect.name(column.name())).toList(),
                condition.toString());
    }

    /** Only the first half of that, for rows that the run then makes its own by giving them its number. */
    public Statement keep(Object condition) {
        return Statement.of(sql("""
                -- Rows that are set aside
                insert into {aside} (vw_changed_by, vw_was_there, {columns})
                select {now}, true, {columns}
                from {table} t
                where t.{run} <> {now}
                  and {condition}
                  and not exists (select 1 from {aside} a where a.vw_changed_by = {now} and {same})
                """).with("condition", condition).toString());
    }

    /** Removes those of the rows that it didn't hold after a run which meet a condition on {@code t}. */
    public List<Statement> removeSince(long run, String condition) {
        String later = "t." + run() + " > " + run + ofThisVault("t." + run());
        // The first test is implied by the second, which alone would have a columnar engine group all the table's rows.
        Sql putBack = sql("""
            t.{key} in (select {key} from {aside} where vw_changed_by > {then} and not vw_was_there)
              and exists (
              select 1 from ({first}) a
              where not a.vw_was_there and {same})
            """)
                .with("key", dialect.name(identity.get(Math.min(1, identity.size() - 1))))
                .with("then", run)
                .with("first", firstEntriesAfter(run));
        return Stream.of(later, putBack.toString())
                .flatMap(rows -> setAside(Sql.and(List.of(rows, condition))).stream())
                .toList();
    }

    /** Puts back those of the rows that it held after a run which meet a condition on {@code a}. */
    public List<Statement> restore(long run, String condition) {
        Sql missing = sql("""
                ({first}) a
                where a.vw_was_there and not exists (select 1 from {table} t where {same}) and {condition}
                """).with("first", firstEntriesAfter(run)).with("condition", condition);
        return List.of(
                Statement.of(sql("""
                        insert into {aside} (vw_changed_by, vw_was_there, {identity})
                        select distinct {now}, false, {identity}
                        from {missing}
                        """).with("missing", missing).toString()),
                Statement.adding(sql("""
                        -- Rows that come back
                        insert into {table} ({columns})
                        select {columns}
                        from {missing}
                        """).with("missing", missing).toString()));
    }

    /** A query for a column of the rows that this run has added, removed or put back. */
    public String changed(String column) {
        return sql("""
                select {column} from {aside} where vw_changed_by = {now}
                union
                select {column} from {table} where {run} = {now}
                """).with("column", column).toString();
    }

    private Sql firstEntriesAfter(long run) {
        return sql("""
                select *
                from (
                  select a.*, rank() over (partition by {identity} order by vw_changed_by) as vw_age
                  from {aside} a
                  where vw_changed_by > {then} and vw_changed_by < {now} and {run} <= {then}{own}
                ) entries
                where vw_age = 1
                """).with("then", run).with("own", ofThisVault("vw_changed_by"));
    }

    /** Other vaults write to the records, and to the hubs and links that they use. */
    private String ofThisVault(String run) {
        return owner == null || (owner instanceof HubOrLink && isShared())
                ? " and " + new RunLog(planning).isOwn(run)
                : "";
    }

    private boolean isShared() {
        return planning.request().project().models().stream()
                .anyMatch(model ->
                        model instanceof ResolvedVault && !model.upstream().isEmpty());
    }

    private Sql sql(String pattern) {
        List<String> parts = identity.stream().map(dialect::name).toList();
        return Sql.of(pattern)
                .with("table", table())
                .with("aside", aside())
                .with("columns", dialect.names(columns))
                .with("identity", Sql.list(parts))
                .with(
                        "same",
                        parts.stream().map(part -> "a." + part + " = t." + part).collect(joining(" and ")))
                .with("run", run())
                .with("now", planning.run().id());
    }
}
