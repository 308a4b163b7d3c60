package org.vaultwright.core.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.TypedColumn;

/** What a step does. None of them branches: the same state gives the same SQL. */
public sealed interface StepAction {
    /** Its SQL, for a reader. */
    List<String> sql();

    /** Its statements of one kind, if it executes any. */
    default <T extends Statement> List<T> all(Class<T> kind) {
        return this instanceof Execute execute
                ? execute.statements().stream()
                        .filter(kind::isInstance)
                        .map(kind::cast)
                        .toList()
                : List.of();
    }

    /** Statements that run in one transaction. */
    record Execute(List<Statement> statements) implements StepAction {
        /** Of statements whose row counts say nothing. */
        public static Execute of(List<String> sql) {
            return new Execute(Statement.allOf(sql));
        }

        @Override
        public List<String> sql() {
            return statements.stream().map(Statement::sql).toList();
        }
    }

    /** Fails if one of the files that a step has read is no longer the one that the plan was made for. */
    record FilesUnchanged(List<FileScan.DataFile> files) implements StepAction {
        @Override
        public List<String> sql() {
            return List.of();
        }
    }

    /** Stands in front of a model that can't run on its database as that is, and fails with these errors. */
    record Refusal(List<Finding> errors) implements StepAction {
        @Override
        public List<String> sql() {
            return List.of();
        }
    }

    /**
     * A query whose rows are reported: the message, their count, the first few by column name, and
     * the advice.
     */
    sealed interface Probe extends StepAction {
        String query();

        String message();

        String advice();

        @Override
        default List<String> sql() {
            return List.of(query());
        }
    }

    /** Any row fails the step. */
    record Guard(String query, String message, String advice) implements Probe {}

    /** Rows are worth a warning, and the run goes on. */
    record Notice(String query, String message, String advice) implements Probe {}

    /** Unless its query has a row, the steps that name it in their {@code after} would change nothing, and are left out. */
    record Gate(String query) implements StepAction {
        @Override
        public List<String> sql() {
            return List.of(query);
        }
    }

    /**
     * Reports a share of rows, unless it is none. It is no test, and can't fail.
     *
     * @param query its one row has the number of the rows meant, and that of all
     * @param message what follows the percentage
     */
    record Share(String query, String message) implements StepAction {
        @Override
        public List<String> sql() {
            return List.of(query);
        }
    }

    /**
     * Fails unless a total is what a source says, which may be in another database.
     *
     * @param query its one row has the total, and by how much rounding may have moved that
     * @param subject what is summed, for the message
     * @param expected its one row starts with the source's total
     */
    record Comparison(String query, String subject, SourceQuestion expected) implements StepAction {

        @Override
        public List<String> sql() {
            return List.of(query, expected.query());
        }
    }

    /**
     * Streams a query's rows from another database into a table on the step's connection.
     *
     * @param into the table's name in SQL; it has these columns, in the query's order
     * @param bounds a query on the step's connection whose one row of integers fills the {@code ?}
     *     marks of {@code query}, so that only new rows cross
     */
    record Copy(Name from, String query, @Nullable String bounds, String into, List<TypedColumn> columns)
            implements StepAction {
        @Override
        public List<String> sql() {
            return bounds == null ? List.of(query) : List.of(bounds, query);
        }
    }

    /**
     * Makes a table of a source's rows in the embedded engine.
     *
     * @param to the step's connection, or the file reader
     * @param into the table's name in SQL
     */
    record Extract(Extraction rows, Name to, String into) implements StepAction {
        @Override
        public List<String> sql() {
            return List.of(rows.query());
        }
    }
}
