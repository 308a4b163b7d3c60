package org.vaultwright.core.run.spark;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.vaultwright.core.model.SqlText;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.DeclaredKeys;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.plan.StoredType;
import org.vaultwright.core.run.Cancellation;
import org.vaultwright.core.run.Database;
import org.vaultwright.core.run.EngineBackend;
import org.vaultwright.core.run.ResultColumn;
import org.vaultwright.core.run.ResultSpellings;
import org.vaultwright.core.run.RowCounts;
import org.vaultwright.core.run.Rows;
import org.vaultwright.core.run.Session;
import org.vaultwright.core.run.SqlCheck;
import org.vaultwright.core.sql.SqlCode;
import org.vaultwright.core.sql.SqlSyntax;
import org.vaultwright.core.sql.SqlToken;

final class SparkBackend implements EngineBackend {
    private static final List<String> QUERY_WORDS =
            List.of("select", "with", "values", "table", "show", "desc", "describe");

    /** Planning a statement takes most of its time and leaves the executors idle. */
    private static final int STEPS_AT_ONCE = 4;

    private final SparkServer server;
    private final SparkWriter writer = new SparkWriter();
    private final List<String> shadows = new ArrayList<>();

    SparkBackend(SparkServer server) {
        this.server = server;
    }

    @Override
    public Connection connect() throws SQLException {
        return server.connect();
    }

    /** Opening a session has shown that already. */
    @Override
    public List<String> greeting() {
        return List.of();
    }

    @Override
    public int parallelism() {
        return STEPS_AT_ONCE;
    }

    @Override
    public boolean hasCostlyStatements() {
        return true;
    }

    @Override
    public boolean hasTransactions() {
        return false;
    }

    @Override
    public List<RowCounts> run(Session session, List<Statement> statements, Runnable beforeCommit) throws SQLException {
        return writer.run(session, statements, beforeCommit);
    }

    /** An update, a delete and a merge answer with a row that has the number. */
    @Override
    public long rowsWritten(java.sql.Statement statement, boolean hasResult) throws SQLException {
        if (!hasResult) {
            return Math.max(0, statement.getUpdateCount());
        }
        try (ResultSet result = statement.getResultSet()) {
            ResultSetMetaData columns = result.getMetaData();
            return columns.getColumnCount() > 0
                            && columns.getColumnLabel(1).equals("num_affected_rows")
                            && result.next()
                    ? result.getLong(1)
                    : 0;
        }
    }

    @Override
    public String quoted(String label) {
        return SparkText.quoted(label);
    }

    @Override
    public String literal(String text) {
        return SparkText.literal(text);
    }

    @Override
    public boolean isFoundUnquoted(String spelling) {
        return true;
    }

    @Override
    public String typeName(DataType type) {
        return type.equals(DataType.TEXT) ? "string" : "double";
    }

    @Override
    public String cause(SQLException error) {
        return SparkText.cause(error);
    }

    @Override
    public ResultColumn column(String label, EngineType type) {
        return switch (kind(type)) {
            case "string", "varchar", "char", "void" -> new ResultColumn(label, DataType.TEXT, true);
            case "tinyint", "smallint", "int", "bigint", "byte", "short", "long" ->
                new ResultColumn(label, DataType.INTEGER, true);
            case "decimal" -> new ResultColumn(label, DataType.decimal(type.precision(), type.scale()), true);
            case "double" -> new ResultColumn(label, DataType.DOUBLE, true);
            case "float" -> new ResultColumn(label, DataType.DOUBLE, StoredType.Fit.SINGLE_PRECISION);
            case "boolean" -> new ResultColumn(label, DataType.BOOLEAN, true);
            case "date" -> new ResultColumn(label, DataType.DATE, true);
            case "timestamp", "timestamp_ntz" -> new ResultColumn(label, DataType.TIMESTAMP, true);
            default -> new ResultColumn(label, null, false);
        };
    }

    @Override
    public ValueReader reader(EngineType type) {
        return kind(type).equals("decimal")
                ? (row, column) -> ResultSpellings.decimal(row.getBigDecimal(column))
                : ResultSet::getString;
    }

    /**
     * Has the server spell dates and times. Both drivers pass them through {@code java.sql.Timestamp}, which moves the hour
     * that this machine's zone skips in spring, and ten days of 1582.
     */
    @Override
    public String forReading(Session session, String sql) throws SQLException {
        if (Stream.of("show", "desc", "describe").anyMatch(firstWord(sql)::is)) {
            return sql;
        }
        String query = SqlText.unterminated(sql);
        List<Map.Entry<String, EngineType>> columns = session.columnsOf(withoutRows(query));
        List<String> places = new ArrayList<>();
        List<String> values = new ArrayList<>();
        for (Map.Entry<String, EngineType> column : columns) {
            String place = "vw_column_" + places.size();
            places.add(place);
            values.add(spelled(place, column.getValue()) + " as " + quoted(column.getKey()));
        }
        return columns.stream()
                        .map(Map.Entry::getValue)
                        .allMatch(type -> spelled("", type).isEmpty())
                ? sql
                : "select %s from (\n%s\n) as spelled (%s)"
                        .formatted(String.join(", ", values), query, String.join(", ", places));
    }

    private static String spelled(String value, EngineType type) {
        return switch (kind(type)) {
            case "date" -> "cast(" + value + " as string)";
            case "timestamp", "timestamp_ntz" ->
                "replace(date_format(" + value + ", 'yyyy-MM-dd HH:mm:ss.SSSSSS'), '.000000', '')";
            default -> value;
        };
    }

    private static SqlToken firstWord(String sql) {
        return SqlCode.of(sql, SqlSyntax.RAW_LITERALS).tokens().stream()
                .dropWhile(token -> token.is("("))
                .findFirst()
                .orElse(SqlToken.NONE);
    }

    private static String kind(EngineType type) {
        return StringUtils.substringBefore(type.name(), "(").toLowerCase(Locale.ROOT);
    }

    @Override
    public Loader load(Connection session, String table, List<String> columns) {
        return new SparkLoader(new Session(session, this, new Cancellation()), server.uploadFolder(), table, columns);
    }

    /** {@code select transform(…) using 'command'} runs a program on the cluster, even as a subquery. */
    @Override
    public void admit(String sql) throws SQLException {
        SqlCode code = SqlCode.of(sql, SqlSyntax.RAW_LITERALS);
        if (code.indexes()
                .filter(index -> code.at(index - 1).is("using"))
                .mapToObj(code::at)
                .anyMatch(next ->
                        next.kind() == SqlToken.Kind.LITERAL || next.text().startsWith("\""))) {
            throw new SQLException(
                    "This SQL would run a program on the cluster, with 'using'. Put it into a view there, and read that.");
        }
    }

    /** The engine has no read-only session, and a statement that writes may begin with {@code with}. */
    @Override
    public void requireQuery(Connection session, String sql) throws SQLException {
        SqlCode code = SqlCode.of(sql, SqlSyntax.RAW_LITERALS);
        boolean writes = code.has("insert", "into")
                || code.has("insert", "overwrite")
                || code.has("delete", "from")
                || code.has("merge", "into")
                || code.has("schema", "evolution")
                || code.has(")", "update");
        if (QUERY_WORDS.stream().noneMatch(firstWord(sql)::is)
                || writes
                || !SqlCheck.isHarmless(sql, new SparkConnector())) {
            throw new SQLException(ONLY_QUERIES);
        }
    }

    @Override
    public String schemasQuery() {
        return SparkCatalog.SCHEMAS;
    }

    @Override
    public Rows columns(Session session, Name schema) throws SQLException {
        return new SparkCatalog(session).columns(stored(schema));
    }

    @Override
    public Rows tables(Session session) throws SQLException {
        return new SparkCatalog(session).tables();
    }

    /** Delta tables have none that the engine would uphold. */
    @Override
    public DeclaredKeys keysOf(Connection session, String schema, String table) {
        return new DeclaredKeys(List.of(), List.of());
    }

    /** Spark can't be asked for a user's rights. A missing one shows in the statement that needs it. */
    @Override
    public List<String> obstacles(Database database, Name schema, List<Name> tables, boolean toWrite) {
        return List.of();
    }

    /** A shallow clone copies no rows. */
    @Override
    public void shadow(Database database, String schema, String shadow, List<String> tables) {
        shadows.add(shadow);
        database.execute("create schema " + shadow);
        tables.forEach(
                table -> database.execute("create table %s.%s shallow clone %s.%2$s".formatted(shadow, table, schema)));
    }

    @Override
    public void close() throws SQLException {
        if (!shadows.isEmpty()) {
            try (Connection session = connect()) {
                for (String shadow : shadows) {
                    new Session(session, this, new Cancellation())
                            .execute("drop schema if exists " + shadow + " cascade");
                }
            }
        }
    }
}
