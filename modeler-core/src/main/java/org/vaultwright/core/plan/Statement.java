package org.vaultwright.core.plan;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.vaultwright.core.resolved.CardId;

/** One SQL statement of a plan. Exports ask its kind and its parts, and never take its text apart. */
public sealed interface Statement {
    String sql();

    /** What its row count means for the table that its step is for. */
    default Effect effect() {
        return Effect.NONE;
    }

    enum Effect {
        NONE,
        ADDS,
        CHANGES,
        REMOVES,
        /** It removes rows and adds others at once. */
        REPLACES
    }

    /** One that concerns only what the run makes for itself, and drops at its end. */
    sealed interface Temporary extends Statement {}

    /**
     * Adds a query's rows to the table that its step is for.
     *
     * @param columns their names in SQL; none where the query gives all columns in their order
     */
    record Insert(String table, List<String> columns, String query) implements Statement {
        @Override
        public String sql() {
            return "insert into " + table + (columns.isEmpty() ? "" : " (" + String.join(", ", columns) + ")") + "\n"
                    + query;
        }

        @Override
        public Effect effect() {
            return Effect.ADDS;
        }
    }

    /**
     * Some rows of a table.
     *
     * @param alias what the condition calls a row
     * @param decidedBy columns in which two rows differ, unless the statement treats them alike. An engine that takes no
     *     subquery in such a condition finds the rows first, and then knows them by these.
     */
    record Selection(String table, String alias, List<String> decidedBy, String condition) {
        public static Selection all(String table) {
            return new Selection(table, "", List.of(), "");
        }

        /** The rows that have one of a query's values in a column. */
        public static Selection among(String table, String column, String query) {
            return new Selection(table, "", List.of(column), column + " in (" + query + ")");
        }

        public boolean isAll() {
            return condition.isEmpty();
        }

        private String target() {
            return alias.isEmpty() ? table : table + " as " + alias;
        }

        private String where() {
            return isAll() ? "" : "\nwhere " + condition;
        }
    }

    /**
     * Removes some rows.
     *
     * @param comment lines of SQL comments, or nothing
     */
    record Delete(String comment, Selection rows, Effect effect) implements Statement {
        public Delete(Selection rows) {
            this("", rows, Effect.REMOVES);
        }

        @Override
        public String sql() {
            return comment + "delete from " + rows.target() + rows.where();
        }
    }

    record Assignment(String column, String value) {}

    /**
     * Changes some rows.
     *
     * @param comment lines of SQL comments, or nothing
     * @param from a relation with its alias, of which each of the rows meets one; or nothing
     */
    record Update(String comment, Selection rows, List<Assignment> assignments, String from, Effect effect)
            implements Statement {
        @Override
        public String sql() {
            return comment + "update " + rows.target()
                    + assignments.stream()
                            .map(each -> each.column() + " = " + each.value())
                            .collect(joining(",\n  ", "\nset ", ""))
                    + (from.isEmpty() ? "" : "\nfrom " + from) + rows.where();
        }
    }

    /** Adds a query's rows to {@code vw_facts}. It reads nothing that a note beside it writes, so they can be made one. */
    record Note(String table, String query) implements Statement {
        @Override
        public String sql() {
            return "insert into " + table + " (table_name, fact, fact_value, run_id)\n" + query;
        }

        /** With more clauses for its query, such as a {@code from} or a {@code where}. */
        public Note followedBy(Object clauses) {
            return new Note(table, query + "\n" + clauses);
        }
    }

    /** One that makes a table or a view, and that changes nothing when it is repeated. */
    sealed interface Creation extends Statement {}

    /** Creates a table unless it exists. */
    record CreateTable(String sql) implements Creation {}

    record CreateView(String view, String query) implements Creation {
        @Override
        public String sql() {
            return "create or replace view " + view + " as\n" + query;
        }
    }

    /**
     * Creates an empty table with a query's columns, unless it exists.
     *
     * @param storage the clause that says how the engine stores it, after a space; or nothing
     */
    record CreateLike(String table, String storage, String query) implements Creation {
        @Override
        public String sql() {
            return "create table if not exists " + table + storage + " as\nselect * from (\n" + query
                    + "\n) shape where false";
        }
    }

    /**
     * Creates a staging table with a query's rows.
     *
     * @param kind what the engine calls such a table, as in {@code unlogged table}
     * @param storage as for {@link CreateLike}
     */
    record Stage(String kind, String table, String storage, String query) implements Temporary {
        @Override
        public String sql() {
            return "create " + kind + " " + table + storage + " as\n" + query;
        }
    }

    record DropStaging(String table) implements Temporary {
        @Override
        public String sql() {
            return "drop table if exists " + table;
        }
    }

    /**
     * One of a row of inserts into a staging table, each of which goes on from the one before. Once one adds nothing, the
     * rest may be left out.
     *
     * @param pending a query that has rows only if this one has anything to do
     */
    record Round(String sql, String pending) implements Temporary {}

    /** Any other work on a staging table or on one of the run's functions. */
    record OnStaging(String sql) implements Temporary {}

    /** One whose row count goes to another table than its step's, in a transaction that writes several. */
    record Counted(CardId table, Statement statement) implements Statement {
        @Override
        public String sql() {
            return statement.sql();
        }

        @Override
        public Effect effect() {
            return statement.effect();
        }
    }

    /** Any other statement. */
    record Other(String sql, Effect effect) implements Statement {}

    /** The same statement, with a row count that says nothing of its step's table. */
    default Statement uncounted() {
        if (this instanceof Delete delete) {
            return new Delete(delete.comment(), delete.rows(), Effect.NONE);
        }
        if (this instanceof Update update) {
            return new Update(update.comment(), update.rows(), update.assignments(), update.from(), Effect.NONE);
        }
        return of(sql());
    }

    static Statement of(String sql) {
        return new Other(sql, Effect.NONE);
    }

    static List<Statement> allOf(List<String> sql) {
        return sql.stream().map(Statement::of).toList();
    }

    static Statement adding(String sql) {
        return new Other(sql, Effect.ADDS);
    }
}
