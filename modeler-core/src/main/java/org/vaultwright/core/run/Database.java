package org.vaultwright.core.run;

import static java.util.stream.Collectors.joining;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.DeclaredKeys;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.sql.SqlLexer;

/**
 * A database of any engine. Several threads may use it at once. Each call is one transaction, and
 * throws a {@link Failure} with the engine's words if it fails or is cancelled.
 */
public final class Database {
    private static final int COUNTS_IN_A_STATEMENT = 20;
    private final SessionPool sessions;
    private final Cancellation cancellation;
    private final Runnable beforeCommit;

    Database(SessionPool sessions, Cancellation cancellation) {
        this(sessions, cancellation, () -> {});
    }

    private Database(SessionPool sessions, Cancellation cancellation, Runnable beforeCommit) {
        this.sessions = sessions;
        this.cancellation = cancellation;
        this.beforeCommit = beforeCommit;
    }

    /** The same database, on which a write is undone if this check throws just before the commit. */
    public Database committingAfter(Runnable check) {
        return new Database(sessions, cancellation, check);
    }

    /** The same database, for the tidying that must go on after a cancellation. */
    public Database uncancellable() {
        return new Database(sessions, new Cancellation(), beforeCommit);
    }

    public EngineBackend backend() {
        return sessions.backend();
    }

    /** Throws unless it answers. */
    public void reach() {
        execute(backend().greeting());
    }

    public void execute(String sql) {
        execute(List.of(sql));
    }

    /** Runs all statements or none. */
    public void execute(List<String> statements) {
        run(Statement.allOf(statements));
    }

    /** The same for a plan's statements, with the rows that each one wrote. */
    public List<RowCounts> run(List<Statement> statements) {
        return inSession(session -> backend().run(session, statements, beforeCommit));
    }

    /** A result that is known to be small. */
    public Rows query(String sql) {
        return inSession(session -> session.query(sql));
    }

    /** The first rows of a result. */
    public Rows query(String sql, int limit) {
        RowSink.Collecting sink = new RowSink.Collecting();
        inSession(session -> session.read(sql, Math.max(1, Math.min(limit, Session.ROWS_AT_A_TIME)), limit, sink));
        return sink.results().get(0);
    }

    /** The whole number in a query's only row; NULL counts as 0. */
    public long number(String sql) {
        return inSession(session -> session.number(sql));
    }

    public long count(String query) {
        return number(counting(query));
    }

    /** The numbers of rows of several queries, in few statements. */
    public List<Long> counts(List<String> queries) {
        List<Long> counts = new ArrayList<>();
        for (int start = 0; start < queries.size(); start += COUNTS_IN_A_STATEMENT) {
            counts.addAll(
                    countsAtOnce(queries.subList(start, Math.min(queries.size(), start + COUNTS_IN_A_STATEMENT))));
        }
        return counts;
    }

    private List<Long> countsAtOnce(List<String> queries) {
        String sql = queries.stream().map(query -> "(" + counting(query) + ")").collect(joining(",\n", "select ", ""));
        List<@Nullable String> row =
                inSession(session -> session.plainRows(sql)).rows().get(0);
        return IntStream.range(0, row.size())
                .mapToObj(column -> Rows.number(row, column))
                .toList();
    }

    private static String counting(String query) {
        return "select count(*) from (\n" + query + "\n) as counted";
    }

    /** Streams what a user typed, if it is one query. */
    public void streamUntrusted(String sql, RowSink sink) {
        inSession(session -> {
            backend().requireQuery(session.connection(), sql);
            return session.read(sql, Session.ROWS_AT_A_TIME, Session.NO_LIMIT, sink);
        });
    }

    /** Streams one of the product's queries, and counts its rows. */
    public long stream(String sql, RowSink sink) {
        return inSession(session -> session.read(sql, Session.ROWS_AT_A_TIME, Session.NO_LIMIT, sink));
    }

    /** The same for no more than its first rows. */
    public long stream(String sql, int limit, RowSink sink) {
        return inSession(session -> session.readFirst(sql, limit, sink));
    }

    /** The schema and name of each table, and whether it is a view. */
    public Rows tables() {
        return inSession(backend()::tables);
    }

    /** The columns of a schema, as {@link EngineBackend#columns} lists them. */
    public Rows columns(Name schema) {
        return inSession(session -> backend().columns(session, schema));
    }

    /** A query's columns, found without reading its rows. */
    public List<ResultColumn> describe(String query) {
        return inSession(session -> session.columnsOf(backend().withoutRows(query))).stream()
                .map(column -> backend().column(column.getKey(), column.getValue()))
                .toList();
    }

    public DeclaredKeys keysOf(String schema, String table) {
        return sessions.transaction(session -> backend().keysOf(session, schema, table));
    }

    /** Streams another database's rows into a table of this one, and counts them. {@code bounds} fill the query's marks. */
    public long copy(Database from, String query, List<Long> bounds, String into, List<Name> columns) {
        Iterator<Long> next = bounds.iterator();
        String bounded = bounds.isEmpty()
                ? query
                : SqlLexer.replace(query, token -> token.is("?") ? "(" + next.next() + ")" : token.text());
        return fill(into, columns.stream().map(this::name).toList(), sink -> from.stream(bounded, sink));
    }

    /** Adds to a table the rows that a reader pours into the sink, and gives the reader's count. The names are SQL. */
    public long fill(String into, List<String> columns, ToLongFunction<RowSink> reader) {
        return sessions.transaction(session -> {
            try (EngineBackend.Loader loader = backend().load(session, into, columns)) {
                long rows = RowTransfer.run(reader, loader);
                loader.finish();
                beforeCommit.run();
                return rows;
            }
        });
    }

    /** An identifier that is spelled exactly so. */
    public String quoted(String label) {
        return backend().quoted(label);
    }

    /** A value as a text or a double, which engines have different names for. */
    public String cast(String value, DataType type) {
        return "cast(" + value + " as " + backend().typeName(type) + ")";
    }

    /** The identifier of something that the product has named. */
    public String name(Name name) {
        return quoted(backend().stored(name));
    }

    public String table(Name schema, Name table) {
        return name(schema) + "." + name(table);
    }

    private interface Work<T> {
        T in(Session session) throws SQLException;
    }

    private <T> T inSession(Work<T> work) {
        return sessions.transaction(connection -> work.in(new Session(connection, backend(), cancellation)));
    }
}
