package org.vaultwright.core.run;

import static java.util.Objects.requireNonNullElse;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.DeclaredKeys;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Statement;

/** One opened database, as far as its engine differs from the others. {@link Database} does the rest. */
public interface EngineBackend extends AutoCloseable {
    String ONLY_QUERIES = "This is read-only: give one query, such as a select, at a time.";

    /** Reads one column of the present row. */
    interface ValueReader {
        @Nullable
        String read(ResultSet row, int column) throws SQLException;

        static ValueReader respelling(UnaryOperator<String> change) {
            return (row, column) -> {
                String printed = row.getString(column);
                return printed == null ? null : change.apply(printed);
            };
        }
    }

    /** Takes rows of text in bulk, within the session's transaction. */
    interface Loader extends AutoCloseable {
        void add(List<@Nullable String> row) throws SQLException;

        void finish() throws SQLException;

        /** Gives up the rows that are not finished. */
        @Override
        void close() throws SQLException;
    }

    /** An engine's queues for locks, in which a waiting statement holds up all that come after it. */
    interface LockQueue {
        boolean isTimeout(SQLException error);

        /** How long to go on trying. */
        Duration patience();

        /** Describes the sessions of others that a session of this backend is waiting for now. */
        List<String> holders(Connection observer) throws SQLException;
    }

    /** A type as the engine's catalog or its driver reports it. */
    record EngineType(String name, int precision, int scale, int jdbcType) {
        public EngineType(String name, int precision, int scale) {
            this(name, precision, scale, java.sql.Types.OTHER);
        }
    }

    /** A new session in UTC. */
    Connection connect() throws SQLException;

    /** The statements that show a new session to be usable. */
    default List<String> greeting() {
        return List.of("select 1");
    }

    /** A query with the columns of this one, and no row. */
    default String withoutRows(String query) {
        return "select * from (\n" + query + "\n) as described limit 0";
    }

    /** An identifier that is spelled exactly so. */
    default String quoted(String label) {
        return '"' + label.replace("\"", "\"\"") + '"';
    }

    /** Whether even the smallest takes so long that several questions are better asked in one. */
    default boolean hasCostlyStatements() {
        return false;
    }

    /** Without them, {@link #run} must make up for it. */
    default boolean hasTransactions() {
        return true;
    }

    /** Carries out statements so that all count or none, and undoes them if {@code beforeCommit} throws. */
    default List<RowCounts> run(Session session, List<Statement> statements, Runnable beforeCommit)
            throws SQLException {
        List<RowCounts> counts = new ArrayList<>();
        long written = 0;
        boolean followsRound = false;
        for (Statement statement : statements) {
            boolean isRound = statement instanceof Statement.Round;
            written = isRound && followsRound && written == 0 ? 0 : session.execute(statement.sql());
            followsRound = isRound;
            counts.add(RowCounts.of(statement.effect(), written));
        }
        session.cancellation().check();
        beforeCommit.run();
        return counts;
    }

    /** Of a statement that has just run. */
    default long rowsWritten(java.sql.Statement statement, boolean hasResult) throws SQLException {
        return hasResult ? 0 : Math.max(0, statement.getLargeUpdateCount());
    }

    /** How many steps are worth running side by side. */
    int parallelism();

    /** Whether a session that is open already is sure to see what another has just committed. */
    default boolean sharesCommitsAtOnce() {
        return true;
    }

    ResultColumn column(String label, EngineType type);

    /** A query with the same rows, in types that the driver hands over unchanged. */
    default String forReading(Session session, String sql) throws SQLException {
        return sql;
    }

    /** Spells the values of a column of this type as {@link Rows} holds them. */
    ValueReader reader(EngineType type);

    Loader load(Connection session, String table, List<String> columns) throws SQLException;

    /** Throws if a text could slip past what keeps this session from writing. */
    default void admit(String sql) throws SQLException {}

    /** Throws unless the text is a single query, without running any of it. */
    void requireQuery(Connection session, String sql) throws SQLException;

    /** Throws if the query that the session has just read ended early, where the driver doesn't say so. */
    default void requireWhole(Connection session, String sql) throws SQLException {}

    /** How the engine stores a name that was written without quotes. */
    default String stored(Name name) {
        return name.folded();
    }

    /** Whether the product's SQL finds a table that is stored under this spelling. {@code "Hub"} may be another than {@code hub}. */
    default boolean isFoundUnquoted(String spelling) {
        return stored(Name.of(spelling)).equals(spelling);
    }

    /** A query for the tables of a schema that are replicated, and can't be changed until they are given an identity. */
    default Optional<String> replicatedWithoutIdentityQuery(Name schema) {
        return Optional.empty();
    }

    /** Where a statement gives up its place in the queue for a lock after a few seconds: what is needed to try again. */
    default Optional<LockQueue> lockQueue() {
        return Optional.empty();
    }

    /**
     * The columns of a schema, in order: table, whether it is a view, column, type name, precision and scale.
     */
    default Rows columns(Session session, Name schema) throws SQLException {
        return session.query("""
                select c.table_name, t.table_type = 'VIEW', c.column_name, c.data_type, c.numeric_precision, c.numeric_scale
                from information_schema.columns c
                join information_schema.tables t
                  on t.table_catalog = c.table_catalog and t.table_schema = c.table_schema and t.table_name = c.table_name
                where c.table_schema = %s
                order by c.table_name, c.ordinal_position""".formatted(literal(stored(schema))));
    }

    /** The schema and name of each table, and whether it is a view. */
    default Rows tables(Session session) throws SQLException {
        return session.query("""
                select table_schema, table_name, table_type = 'VIEW' from information_schema.tables
                where lower(table_schema) not in ('information_schema', 'pg_catalog')
                order by 1, 2""");
    }

    default DeclaredKeys keysOf(Connection session, String schema, String table) throws SQLException {
        return DeclaredKeysReader.read(session, schema, table);
    }

    /** The type that a cast to this one names. */
    default String typeName(DataType type) {
        return type.equals(DataType.DOUBLE)
                ? "double precision"
                : type.kind().name().toLowerCase(Locale.ROOT);
    }

    default String schemasQuery() {
        return "select schema_name from information_schema.schemata";
    }

    /**
     * Where views keep a table from being changed: a query for each relation of the schema, with the
     * schema and name of each view that reads it, directly or not.
     */
    default Optional<String> dependentsQuery(Name schema) {
        return Optional.empty();
    }

    /** Sentences on what keeps this user from reading these tables of a schema, or from loading them. */
    List<String> obstacles(Database database, Name schema, List<Name> tables, boolean toWrite);

    /** In a trial: makes a schema with copies of these tables. All names are SQL. */
    void shadow(Database database, String schema, String shadow, List<String> tables);

    /** Bytes as lower-case hex. */
    default String hex(String bytes) {
        return "lower(hex(" + bytes + "))";
    }

    /** A literal for any text. */
    default String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    /** What the engine said, without the driver's wrapping. */
    default String cause(SQLException error) {
        return requireNonNullElse(error.getMessage(), "The database gave no reason.");
    }

    /** Ends a unit of work that has succeeded. */
    default void keep(Connection session) throws SQLException {
        session.commit();
    }

    @Override
    default void close() throws SQLException {}
}
