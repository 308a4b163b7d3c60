package org.vaultwright.codegen.export.dbt;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.export.client.Client;
import org.vaultwright.codegen.export.script.Run;
import org.vaultwright.codegen.export.script.Statements;
import org.vaultwright.codegen.export.script.Statements.Filling;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.core.plan.Action;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.resolve.Table;

/** A table's load, cut at the insert that adds its rows. */
final class SplitLoad {
    private final Dialect dialect;
    private final Table table;
    private final List<Run.Task> before = new ArrayList<>();
    private final List<Run.Task> after = new ArrayList<>();
    private @Nullable Filling insert;

    SplitLoad(Client client, Table table, List<Step> loads) {
        this.dialect = client.dialect();
        this.table = table;
        loads.forEach(this::add);
    }

    private void add(Step step) {
        if (insert == null && step.action() instanceof Action.Execute execute) {
            List<Statement> all = execute.statements();
            for (int index = 0; index < all.size(); index++) {
                insert = asInsert(all.get(index)).orElse(null);
                if (insert != null) {
                    before.add(new Run.Task(step.title(), new Action.Execute(all.subList(0, index))));
                    after.add(new Run.Task(step.title(), new Action.Execute(all.subList(index + 1, all.size()))));
                    return;
                }
            }
        }
        (insert == null ? before : after).add(Run.Task.of(step));
    }

    private Optional<Filling> asInsert(Statement statement) {
        return Statements.filling(statement.sql())
                .filter(filling -> statement.effect() == Statement.Effect.ADDS
                        && filling.relation().equals(dialect.table(table.home().schema(), table.name())));
    }

    List<Run.Task> before() {
        return before;
    }

    List<Run.Task> after() {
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
