package org.vaultwright.codegen.plan;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.core.model.StandardColumns;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.EnumSpelling;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.RunDetail;
import org.vaultwright.core.plan.RunStatus;
import org.vaultwright.core.plan.SchemaState;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.ResolvedModel;

/** The table {@code vw_run_details}. Only a run's outcome tells its rows, so they are written after the plan. */
public record RunDetails(Dialect dialect, ResolvedModel model, SchemaState state) {
    private static final List<Column> COLUMNS = Stream.of(
                    Stream.of(Column.of(StandardColumns.RUN_ID, DataType.INTEGER, Column.Role.RUN_ID)),
                    Stream.of("subject", "name", "source", "outcome", "message")
                            .map(name -> RunLog.column(name, DataType.TEXT)),
                    Stream.of("added_rows", "changed_rows", "removed_rows", "breaking_rows", "duration_ms")
                            .map(name -> RunLog.column(name, DataType.INTEGER)))
            .flatMap(columns -> columns)
            .toList();

    public List<Statement> statements(@Nullable Moment refusedAt, List<RunDetail> details) {
        List<Statement> statements = new ArrayList<>();
        if (refusedAt != null) {
            if (!state.exists()) {
                statements.add(Statement.of("create schema if not exists "
                        + dialect.name(model.home().schema())));
            }
            statements.addAll(creation(SchemaState.RUNS, RunLog.COLUMNS));
            statements.add(Statement.of(refusal(refusedAt)));
        }
        statements.addAll(creation(RunDetail.TABLE, COLUMNS));
        statements.add(Statement.of(Sql.of("""
                insert into {details} ({columns})
                select (select max(run_id) from {runs} where model = {model}), told.*
                from (values
                  {rows}
                ) as told ({told})
                """)
                .with("details", table(RunDetail.TABLE))
                .with("columns", dialect.names(COLUMNS))
                .with("runs", table(SchemaState.RUNS))
                .with("model", RunLog.model(dialect, model))
                .with("rows", details.stream().map(this::row).collect(joining(",\n")))
                .with("told", dialect.names(COLUMNS.subList(1, COLUMNS.size())))
                .toString()));
        return statements;
    }

    /** It never got to choose its tables, so its {@code is_whole} is NULL. */
    private String refusal(Moment runTime) {
        return Sql.of("""
                insert into {runs} (run_id, model, run_time, status, began_loading, started_at, ended_at)
                select {id}, {model}, {time}, {failed}, false, {clock}, {clock}
                """)
                .with("runs", table(SchemaState.RUNS))
                .with("id", state.lastRunId() + 1)
                .with("model", RunLog.model(dialect, model))
                .with("time", dialect.timestamp(runTime))
                .with("failed", dialect.text(EnumSpelling.of(RunStatus.FAILED)))
                .with("clock", dialect.clock())
                .toString();
    }

    private String row(RunDetail detail) {
        return Stream.concat(
                        Stream.of(
                                        EnumSpelling.of(detail.subject()),
                                        detail.name(),
                                        detail.source(),
                                        detail.outcome(),
                                        detail.message())
                                .map(dialect::text),
                        Stream.of(
                                        detail.added(),
                                        detail.changed(),
                                        detail.removed(),
                                        detail.rows(),
                                        detail.milliseconds())
                                .map(String::valueOf))
                .collect(joining(", ", "(", ")"));
    }

    private List<Statement> creation(Name name, List<Column> columns) {
        return state.table(name).isPresent() ? List.of() : dialect.createTable(table(name), columns);
    }

    private String table(Name name) {
        return dialect.table(model.home().schema(), name);
    }
}
