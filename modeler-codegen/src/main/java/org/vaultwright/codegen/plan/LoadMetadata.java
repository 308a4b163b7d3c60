package org.vaultwright.codegen.plan;

import java.util.List;
import org.apache.commons.codec.digest.DigestUtils;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.core.model.StandardColumns;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.SchemaState;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.resolved.Column;

/**
 * The table {@code vw_facts}, in which a load notes what later runs must know of a table: its
 * definition, or how far it has read. Rows are only added, in the load's own transaction, and the
 * one of the highest run counts. A run notes each fact of a table once at most.
 */
public record LoadMetadata(ModelPlanning planning) {
    public static final Name TABLE = SchemaState.FACTS;

    public static final List<Column> COLUMNS = List.of(
            Column.of(Name.of("table_name"), DataType.TEXT, Column.Role.KEY),
            Column.of(Name.of("fact"), DataType.TEXT, Column.Role.KEY),
            Column.of(Name.of("fact_value"), DataType.TEXT, Column.Role.ATTRIBUTE),
            Column.of(StandardColumns.RUN_ID, DataType.INTEGER, Column.Role.RUN_ID));

    /** Noted of {@code vw_runs} by each run that changes stored rows in a way that their number doesn't show. */
    public static final Name CORRECTED = Name.of("corrected");

    public static String fingerprint(String definition) {
        return DigestUtils.sha256Hex(definition);
    }

    /** Notes a fact. {@code value} is SQL of the type text. */
    public Statement.Note note(Name table, Name fact, String value) {
        return notes("select %s, %s, %s, %s"
                .formatted(literal(table), literal(fact), value, planning.run().id()));
    }

    /** Notes what a query gives: a table's name, a fact, its value and the run's number. */
    public Statement.Note notes(Object query) {
        return new Statement.Note(planning.table(TABLE), query.toString());
    }

    /** Notes that something has been done to a table, unless that is known. */
    public Statement.Note noteOnce(Name table, Name fact) {
        return noteOnce(table, fact, "'done'");
    }

    /** Notes a fact that keeps its first value. */
    public Statement.Note noteOnce(Name table, Name fact, String value) {
        return note(table, fact, value).followedBy("where " + lacks(table, fact));
    }

    /** Has the later layers start over, if a condition holds. It can be repeated. */
    public Statement noteCorrection(String condition) {
        return Statement.of(note(SchemaState.RUNS, CORRECTED, "'done'").sql() + "\nwhere not " + isCorrecting()
                + "\n  and " + condition);
    }

    /** The condition that this run has done so. */
    public String isCorrecting() {
        return "exists (select 1 from %s where fact = %s and run_id = %s)"
                .formatted(
                        planning.table(TABLE),
                        literal(CORRECTED),
                        planning.run().id());
    }

    /** Gives the facts of some tables the values that they had after a run, but for those that hold whatever their rows are. */
    public Statement returnTo(long run, List<Name> tables, List<Name> lasting) {
        // As a Note it could be made one with another that it must see.
        return Statement.of(notes(Sql.of("""
                -- What was noted of these tables then
            select table_name, fact, max(case when run_id = vw_then then fact_value end), {run}
            from (
              select f.*, max(case when run_id <= {then} then run_id end) over (partition by table_name, fact) as vw_then
              from {facts} f
              where table_name in ({tables}) and fact not in ({lasting})
            ) noted
            group by table_name, fact
            having max(run_id) > {then}
            """)
                        .with("facts", planning.table(TABLE))
                        .with("run", planning.run().id())
                        .with("then", run)
                        .with("tables", Sql.list(tables.stream().map(this::literal)))
                        .with("lasting", Sql.list(lasting.stream().map(this::literal))))
                .sql());
    }

    /** The condition that a fact was never noted. */
    public String lacks(Name table, Name fact) {
        return latest(table, fact) + " is null";
    }

    /** A scalar subquery for the fact's latest value, as text; NULL if it was never noted. */
    public String latest(Name table, Name fact) {
        return Sql.of("""
                (select fact_value from {facts}
                 where table_name = {table} and fact = {fact} order by run_id desc limit 1)
                """)
                .with("facts", planning.table(TABLE))
                .with("table", literal(table))
                .with("fact", literal(fact))
                .toString();
    }

    /** Hands a renamed table's facts on to its new name. Each name keeps its owner. */
    public Statement follow(Name formerly, Name table) {
        return Statement.of("update %s set table_name = %s where %s"
                .formatted(planning.table(TABLE), literal(table), about(formerly)));
    }

    /** The condition for all of a table's facts but its owner. */
    public String about(Name table) {
        return "table_name = %s and fact <> %s".formatted(literal(table), literal(TableOwnership.FACT));
    }

    private String literal(Name name) {
        return planning.dialect().text(name.folded());
    }
}
