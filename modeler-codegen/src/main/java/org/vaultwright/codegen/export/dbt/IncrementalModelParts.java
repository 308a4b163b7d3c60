package org.vaultwright.codegen.export.dbt;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.export.client.EngineCli;
import org.vaultwright.codegen.export.script.ScriptedRun;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.resolved.Table;

/** A table's load, cut at the insert that adds its rows. */
final class IncrementalModelParts {
    private final Dialect dialect;
    private final Table table;
    private final List<ScriptedRun.Task> before = new ArrayList<>();
    private final List<ScriptedRun.Task> after = new ArrayList<>();
    private Statement.@Nullable Insert insert;

    IncrementalModelParts(EngineCli client, Table table, List<Step> loads) {
        this.dialect = client.dialect();
        this.table = table;
        loads.forEach(this::add);
        if (insert == null
                && loads.stream()
                        .flatMap(step -> step.action().all(Statement.class).stream())
                        .anyMatch(statement -> statement.effect() == Statement.Effect.ADDS)) {
            throw new IllegalStateException(
                    "The load of " + table.name() + " adds rows, but by no insert that could be its model");
        }
        if (insert != null && !insert.table().equals(dialect.table(table.home().schema(), table.name()))) {
            throw new IllegalStateException("The load of " + table.name() + " inserts into " + insert.table());
        }
    }

    private void add(Step step) {
        if (insert == null && step.action() instanceof StepAction.Execute execute) {
            List<Statement> all = execute.statements();
            for (int index = 0; index < all.size(); index++) {
                if (all.get(index) instanceof Statement.Insert found) {
                    insert = found;
                    before.add(new ScriptedRun.Task(step.title(), new StepAction.Execute(all.subList(0, index))));
                    after.add(new ScriptedRun.Task(
                            step.title(), new StepAction.Execute(all.subList(index + 1, all.size()))));
                    return;
                }
            }
        }
        (insert == null ? before : after).add(ScriptedRun.Task.of(step));
    }

    List<ScriptedRun.Task> before() {
        return before;
    }

    List<ScriptedRun.Task> after() {
        return after;
    }

    /** The new rows. dbt keeps them in a table of its own first, so each column needs its name and its type. */
    String query() {
        List<String> given = insert == null ? List.of() : insert.columns();
        String columns = table.columns().stream()
                .map(column -> {
                    String name = dialect.name(column.name());
                    return dialect.cast(given.contains(name) ? name : "null", column.type()) + " as " + name;
                })
                .collect(joining(",\n"));
        Sql rows = insert == null
                ? Sql.of("""
                        -- Nothing feeds it.
                        select
                          {columns}
                        where false
                        """)
                : Sql.of("""
                        with new_rows ({given}) as (
                          {query}
                        )
                        select
                          {columns}
                        from new_rows
                        """).with("given", Sql.list(given)).with("query", insert.query());
        return rows.with("columns", columns).toString();
    }
}
