package org.vaultwright.codegen.vault.staging;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.plan.RecordTable;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.resolved.VaultTable;

/**
 * Deals with a source's bad rows as it asks: they stop the run, or go to {@code vw_rejects}.
 *
 * @param table the one that they are bad for; null for all
 * @param key the columns that a message shows as a row's key
 */
public record BadRows(
        ModelPlanning planning,
        StagedSource source,
        @Nullable VaultTable table,
        List<TypedColumn> key) {

    /**
     * Adds the probe, and gives the statement that rejects the rows if that is wanted.
     *
     * @param choice the joins and conditions that pick them from the staged rows {@code s}
     * @param details further columns for the message
     */
    public Optional<Statement> find(RowProblem problem, String choice, String reason, List<String> details) {
        List<String> shown = new ArrayList<>(List.of(
                "s.vw_place as place", text(key) + " as " + planning.dialect().quoted("key")));
        shown.addAll(details);
        String query = about("""
                select {shown}
                from {rows} s
                {choice}
                order by 2, 1
                """, choice).with("shown", Sql.list(shown)).toString();
        String whose = table == null ? "" : " for " + table.name();
        String message = "The source " + source.name() + " has "
                + problem.rowsFor(table == null ? "" : table.name().text());
        StepAction probe = source.rejects()
                ? new StepAction.Notice(
                        query, message, "They are rejected, and kept in " + RecordTable.REJECTS.name() + ".")
                : new StepAction.Guard(
                        query, message, problem.advice(source.name()) + " With 'badRows: reject' the other rows load.");
        planning.add(
                Phase.VET,
                "Check %s%s: %s".formatted(source.name(), whose, problem.label()),
                table == null ? source.source() : table,
                probe,
                List.of());
        return source.rejects() ? Optional.of(rejecting(choice, reason)) : Optional.empty();
    }

    /** Columns of the staged row as one text for a message. */
    public String text(List<TypedColumn> columns) {
        Dialect dialect = planning.dialect();
        return columns.stream()
                .map(column -> "coalesce(" + dialect.asText("s." + source.column(column), column.type()) + ", 'NULL')")
                .collect(joining(" || ', ' || "));
    }

    private Statement rejecting(String choice, String reason) {
        Dialect dialect = planning.dialect();
        return Statement.of(about("""
                -- Rejected rows, but for those that an earlier run has kept already
                insert into {rejects} (run_id, source, table_name, reason, row_data)
                select {run}, {source}, {table}, b.reason, b.row_data
                from (
                  select {reason} as reason, s.vw_row_data as row_data
                  from {rows} s
                  {choice}
                ) b
                where not exists (
                  select 1 from {rejects} r
                  where r.source = {source} and r.table_name {same_table}
                    and r.reason = b.reason and r.row_data = b.row_data)
                """, choice)
                .with("rejects", RecordTable.REJECTS.in(planning))
                .with("run", planning.run().id())
                .with("source", dialect.text(source.name().text()))
                .with(
                        "table",
                        table == null
                                ? dialect.nullOf(DataType.TEXT)
                                : dialect.text(table.name().text()))
                .with(
                        "same_table",
                        table == null
                                ? "is null"
                                : "= " + dialect.text(table.name().text()))
                .with("reason", reason)
                .toString());
    }

    private Sql about(String pattern, String choice) {
        return Sql.of(pattern).with("rows", source.rows()).with("choice", choice);
    }
}
