package org.vaultwright.codegen.plan;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.LoadSelection;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.ResolvedSqlTable;
import org.vaultwright.core.resolved.Table;

/** Publishes a model: its descriptions as comments in the database, and its columns in {@code vw_catalog}. */
record CatalogPublisher(ModelPlanning planning, LoadSelection selection) {
    private static final Name TABLE = Name.of("vw_catalog");
    private static final List<Column> COLUMNS = List.of(
            RunLog.column("model", DataType.TEXT),
            RunLog.column("table_name", DataType.TEXT),
            RunLog.column("table_description", DataType.TEXT),
            RunLog.column("column_name", DataType.TEXT),
            RunLog.column("ordinal", DataType.INTEGER),
            RunLog.column("data_type", DataType.TEXT),
            RunLog.column("description", DataType.TEXT),
            RunLog.column("comes_from", DataType.TEXT));

    /** A type of the standard catalog, as model files spell it. */
    private static final String OUR_TYPE = """
            case when lower(data_type) in ('text', 'varchar', 'character varying', 'string') then 'text'
              when lower(data_type) in ('smallint', 'int', 'integer', 'bigint') then 'integer'
              when lower(data_type) in ('double', 'double precision', 'float', 'real') then 'double'
              when lower(data_type) like 'timestamp%' then 'timestamp'
              when lower(data_type) = 'number' and numeric_precision = 19 and numeric_scale = 0 then 'integer'
              when numeric_precision = 38 and numeric_scale = 9 then 'decimal'
              when lower(data_type) in ('number', 'numeric')
                then coalesce('decimal(' || numeric_precision || ',' || numeric_scale || ')', 'decimal')
              else lower(data_type) end""";

    void add() {
        List<? extends Table> tables =
                planning.model().tables().stream().filter(selection::has).toList();
        if (planning.ownership().lacksRecordTable(TABLE, COLUMNS)) {
            StepAction create = new StepAction.Execute(planning.dialect().createTable(planning.table(TABLE), COLUMNS));
            planning.add(Phase.DEFINE, "Create the catalog", null, create, List.of());
        }
        add(Phase.FINISH, "Publish the descriptions", tables.stream().flatMap(this::comments));
        add(
                Phase.FINISH,
                "Publish the catalog",
                Stream.concat(Stream.of(forget(tables)), tables.stream().map(this::listing)));
    }

    private Stream<String> comments(Table table) {
        Dialect dialect = planning.dialect();
        String relation = planning.table(table);
        return Stream.concat(
                Stream.of(table.card().description())
                        .filter(not(String::isEmpty))
                        .map(text -> dialect.comment(relation, table.isView(), text)),
                table.columns().stream()
                        .filter(column -> !column.description().isEmpty())
                        .flatMap(column -> dialect.comment(relation, table.isView(), column).stream()));
    }

    private String forget(List<? extends Table> tables) {
        String all = "delete from %s where model = %s".formatted(planning.table(TABLE), model());
        return selection.isWhole()
                ? all
                : all + " and table_name in ("
                        + Sql.list(
                                tables.stream().map(table -> text(table.name().folded()))) + ")";
    }

    private String listing(Table table) {
        return Sql.of("""
                insert into {catalog}
                  ({names})
                select {model}, {table}, {description}, listed.*
                from (
                  {columns}
                ) as listed
                """)
                .with("catalog", planning.table(TABLE))
                .with(
                        "names",
                        COLUMNS.stream().map(column -> column.name().text()).collect(joining(", ")))
                .with("model", model())
                .with("table", text(table.name().folded()))
                .with("description", text(table.card().description()))
                .with("columns", table instanceof ResolvedSqlTable ? storedColumns(table) : modelledColumns(table))
                .toString();
    }

    private String modelledColumns(Table table) {
        List<Column> columns = table.columns();
        return IntStream.range(0, columns.size())
                .mapToObj(i -> "(%s, %s, %s, %s, %s)"
                        .formatted(
                                text(columns.get(i).name().folded()),
                                i + 1,
                                text(columns.get(i).type().toString()),
                                text(columns.get(i).description()),
                                text(columns.get(i).origins().stream()
                                        .map(origin -> origin.card().key().folded() + "."
                                                + origin.column().folded())
                                        .collect(joining(", ")))))
                .collect(joining(",\n  ", "values\n  ", ""));
    }

    /** Only the engine knows the columns of a user's query. Any of them may come from any table that it reads. */
    private String storedColumns(Table table) {
        return Sql.of("""
                select lower(column_name) as column_name, ordinal_position,
                  {type} as data_type,
                  {none} as description, {reads} as comes_from
                from {columns}
                """)
                .with("type", OUR_TYPE)
                .with("none", planning.dialect().nullOf(DataType.TEXT))
                .with(
                        "reads",
                        text(table.reads().stream()
                                .map(read -> read.name().folded() + ".*")
                                .collect(joining(", "))))
                .with("columns", planning.dialect().columnsOf(table.home().schema(), table.name()))
                .toString();
    }

    private String model() {
        return RunLog.model(planning.dialect(), planning.model());
    }

    private String text(String value) {
        return value.isEmpty() ? "null" : planning.dialect().text(value);
    }

    private void add(Phase phase, String title, Stream<String> sql) {
        List<Statement> statements = sql.map(Statement::of).toList();
        if (!statements.isEmpty()) {
            planning.add(phase, title, null, new StepAction.Execute(statements), List.of());
        }
    }
}
