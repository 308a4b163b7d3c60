package org.vaultwright.codegen.dialect;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.resolved.Column;

/** A {@link QueryDialect}, and how its engine makes and changes tables: staging, DDL, and the statements that write rows. */
public abstract class Dialect extends QueryDialect {

    /** Makes the place for staging tables, on an engine that keeps them outside the model's schema. */
    public List<String> openStaging() {
        return List.of();
    }

    /** Where the staging table of this name lives while a model in this schema runs. */
    public String stagingTable(Name schema, Name table) {
        return table(schema, table);
    }

    /** What a staging table is created as. */
    protected String stagingKind() {
        return "table";
    }

    /** The clause, after a space, that says how a table is stored; or nothing. */
    protected String storage(boolean isStaging) {
        return "";
    }

    /**
     * Creates a staging table from a query, ready to be joined.
     *
     * @param chosenBy of a wide table, the only columns that it is joined and filtered by
     */
    public List<Statement> stage(String table, String query, List<Name> chosenBy) {
        return Stream.<Statement>concat(
                        Stream.of(new Statement.Stage(stagingKind(), table, storage(true), query)),
                        analyze(table, chosenBy).stream().map(Statement.OnStaging::new))
                .toList();
    }

    /** Creates an empty staging table. */
    public Statement createStaging(String table, List<Column> columns) {
        return new Statement.OnStaging(createTable(stagingKind(), table, columns) + storage(true));
    }

    /** Creates a table that outlasts the run. */
    public List<Statement> createTable(String table, List<Column> columns) {
        return replicable(table, new Statement.CreateTable(createTable("table", table, columns) + storage(false)));
    }

    /** One statement that does so and gives the table a first row, where a second would be costly. Its values are in the columns' order. */
    public Optional<Statement> createTableWith(String table, List<Column> columns, List<String> row) {
        return Optional.empty();
    }

    /** Creates a table that outlasts the run, with the columns of a query. */
    public List<Statement> createTableLike(String table, String query) {
        return replicable(table, new Statement.CreateLike(table, storage(false), query));
    }

    private List<Statement> replicable(String table, Statement creation) {
        return Stream.concat(
                        Stream.of(creation),
                        identifyRowsForReplication(table).stream().map(Statement::of))
                .toList();
    }

    /** Drops a table, and creates it empty with these columns. */
    public List<Statement> recreateTable(String table, List<Column> columns) {
        return Stream.concat(
                        Stream.of(Statement.of("drop table if exists " + table)), createTable(table, columns).stream())
                .toList();
    }

    /** A typed statement in a form that the engine takes. */
    public Statement spelled(Statement statement) {
        return statement;
    }

    /** One statement for both, where a reader could otherwise see the table between the two. */
    public Optional<Statement> replacement(Statement.Delete delete, Statement.Insert insert) {
        return Optional.empty();
    }

    /** Lets the rows of a table without a primary key be changed while its database is replicated. */
    public List<String> identifyRowsForReplication(String table) {
        return List.of();
    }

    private String createTable(String kind, String table, List<Column> columns) {
        return "create " + kind + " if not exists " + table + " (\n  "
                + columns.stream().map(this::definition).collect(joining(",\n  ")) + ")";
    }

    /** Whether a statement's window functions have a single core, however many rows there are. */
    public boolean runsWindowsOnOneCore() {
        return false;
    }

    /** Whether {@link #index} does anything. */
    public boolean hasIndexes() {
        return false;
    }

    /**
     * Statements of one transaction, with what lets the engine look keys up in an index. They must be so simple that it can
     * tell how many keys there are.
     */
    public List<Statement> byIndex(List<Statement> statements) {
        return statements;
    }

    /** Stages a table's rows of a query's keys, {@link #byIndex}. */
    public List<Statement> stageByKeys(String staging, String table, String key, String keys) {
        return byIndex(stage(staging, "select * from " + table + "\nwhere " + key + " in (" + keys + ")", List.of()));
    }

    /** An {@link #index} that is left out where the user may only write the table's rows. */
    public List<String> indexIfAllowed(Name schema, Name table, Name column) {
        return List.of();
    }

    /** Makes look-ups by these columns fast, on an engine that needs to be told. It can be repeated. */
    public List<String> index(Name schema, Name table, List<Name> columns) {
        return List.of();
    }

    /** Applies a table's {@code clusterBy}. */
    public List<String> cluster(Name schema, Name table, List<Name> columns) {
        return index(schema, table, columns);
    }

    /** Tells the engine's optimizer of a table's new rows. It may run inside the load's transaction. */
    public List<String> analyze(String table, List<Name> columns) {
        return List.of();
    }

    /** Stores a description, which is no SQL, in the database. */
    public String comment(String relation, boolean isView, String description) {
        return "comment on %s %s is %s".formatted(isView ? "view" : "table", relation, text(description));
    }

    /** The same for a column's. Empty where there is no place for it. */
    public Optional<String> comment(String relation, boolean isView, Column column) {
        return Optional.of(
                "comment on column " + relation + "." + name(column.name()) + " is " + text(column.description()));
    }

    /**
     * What follows {@code from} in a query for the columns of a stored table or view, with those of the standard
     * {@code information_schema.columns} that give their names, places and types.
     */
    public String columnsOf(Name schema, Name table) {
        return "information_schema.columns\nwhere table_catalog = current_database() and lower(table_schema) = %s and lower(table_name) = %s"
                .formatted(text(schema.folded()), text(table.folded()));
    }

    public List<String> renameColumn(String table, Name from, Name to) {
        return List.of("alter table %s rename column %s to %s".formatted(table, name(from), name(to)));
    }

    public String renameTable(Name schema, Name from, Name to) {
        return "alter table " + renaming(schema, from, to);
    }

    public String renameView(Name schema, Name from, Name to) {
        return "alter view " + renaming(schema, from, to);
    }

    protected String renaming(Name schema, Name from, Name to) {
        return table(schema, from) + " rename to " + name(to);
    }

    /** Statements that drop or alter a relation, with what it takes to get its views out of their way. */
    public List<String> aroundViews(String relation, List<String> statements) {
        return statements;
    }

    /** Puts a table that was built aside in another's place, in one transaction, and keeps what was granted on that. */
    public List<String> replaceTable(Name schema, Name aside, Name table) {
        return List.of("drop table if exists " + table(schema, table), renameTable(schema, aside, table));
    }

    /** The same for a view, whose columns may change. The name {@code aside} is free to use. */
    public List<String> replaceView(Name schema, Name aside, Name view, String query) {
        return List.of("create or replace view " + table(schema, view) + " as\n" + query);
    }

    /** Gives a view another query, whose columns begin with those that it has. The views that read it stay. */
    public String redefineView(String view, String query) {
        return "create or replace view " + view + " as\n" + query;
    }

    /** A query for the policies that hide rows or values of a table or view; empty where there can be none. */
    public Optional<String> policiesOn(String relation, boolean isView) {
        return Optional.empty();
    }

    /** Whether {@link #widen} can make this change. */
    public boolean canWiden(DataType from, DataType to) {
        return true;
    }

    /** Gives a column a type that holds all its values. */
    public List<String> widen(String table, Name column, DataType to) {
        return List.of("alter table " + table + " alter column " + name(column) + " type " + type(to));
    }

    /** Makes a column text. {@code values} is SQL over the column as it was. */
    public List<String> widenToText(String table, Name column, String values) {
        return List.of("alter table " + table + " alter column " + name(column) + " type " + type(DataType.TEXT)
                + " using " + values);
    }
}
