package org.vaultwright.core.run.duckdb;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.function.FailableRunnable;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.StoredType;
import org.vaultwright.core.run.Connector;
import org.vaultwright.core.run.Database;
import org.vaultwright.core.run.EngineBackend;
import org.vaultwright.core.run.ResultColumn;
import org.vaultwright.core.run.ResultSpellings;
import org.vaultwright.core.run.Rows;
import org.vaultwright.core.run.Session;

final class DuckDbBackend implements EngineBackend {
    private static final Pattern COMMANDS =
            Pattern.compile("\\b(" + DuckDbConnector.COMMAND_NAMES + ")\\b", Pattern.CASE_INSENSITIVE);

    private final DuckDbInstance instance;
    private final FailableRunnable<SQLException> release;
    private final List<String> shadows = new ArrayList<>();

    DuckDbBackend(DuckDbInstance instance, FailableRunnable<SQLException> release) {
        this.instance = instance;
        this.release = release;
    }

    /** An empty database that leaves no file. */
    static EngineBackend inMemory(Connector.Opening opening) throws SQLException {
        DuckDbInstance instance = DuckDbInstance.start(opening, false);
        return new DuckDbBackend(instance, instance::close);
    }

    @Override
    public Connection connect() throws SQLException {
        return instance.session();
    }

    /** Writes all that the database holds to a new file, which is no more open to others than its own. */
    void copyTo(Path file) throws SQLException, IOException {
        try (Connection session = connect();
                Statement statement = session.createStatement()) {
            statement.execute("checkpoint");
            statement.execute("attach %s as vw_copy (type duckdb)".formatted(literal(file.toString())));
            if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                Files.setPosixFilePermissions(file, Files.getPosixFilePermissions(instance.file()));
            }
            statement.execute("copy from database %s to vw_copy".formatted(instance.catalog()));
            statement.execute("detach vw_copy");
        }
    }

    /** One statement keeps all cores busy, but for the stretches in which it writes. */
    @Override
    public int parallelism() {
        return Math.max(2, Math.min(4, Runtime.getRuntime().availableProcessors()));
    }

    @Override
    public ResultColumn column(String label, EngineType type) {
        return switch (family(type)) {
            case "VARCHAR", "ENUM" -> new ResultColumn(label, DataType.TEXT, true);
            case "TINYINT", "SMALLINT", "INTEGER", "BIGINT", "UTINYINT", "USMALLINT", "UINTEGER" ->
                new ResultColumn(label, DataType.INTEGER, true);
            case "UBIGINT" -> new ResultColumn(label, DataType.decimal(20, 0), true);
            case "HUGEINT", "UHUGEINT" -> new ResultColumn(label, DataType.decimal(DataType.MAX_PRECISION, 0), false);
            case "DECIMAL" -> new ResultColumn(label, DataType.decimal(type.precision(), type.scale()), true);
            case "FLOAT" -> new ResultColumn(label, DataType.DOUBLE, StoredType.Fit.SINGLE_PRECISION);
            case "DOUBLE" -> new ResultColumn(label, DataType.DOUBLE, true);
            case "BOOLEAN" -> new ResultColumn(label, DataType.BOOLEAN, true);
            case "DATE" -> new ResultColumn(label, DataType.DATE, true);
            case "TIMESTAMP", "TIMESTAMP_S", "TIMESTAMP_MS", "TIMESTAMP WITH TIME ZONE" ->
                new ResultColumn(label, DataType.TIMESTAMP, true);
            case "TIMESTAMP_NS" -> new ResultColumn(label, DataType.TIMESTAMP, false);
            default -> new ResultColumn(label, null, false);
        };
    }

    @Override
    public ValueReader reader(EngineType type) {
        return switch (family(type)) {
            case "DECIMAL" -> (row, column) -> ResultSpellings.decimal(row.getBigDecimal(column));
            case "TIMESTAMP", "TIMESTAMP_S", "TIMESTAMP_MS", "TIMESTAMP_NS" ->
                (row, column) -> ResultSpellings.timestamp(row.getObject(column, LocalDateTime.class));
            case "TIMESTAMP WITH TIME ZONE" -> DuckDbBackend::inUtc;
            default -> ResultSet::getString;
        };
    }

    private static @Nullable String inUtc(ResultSet row, int column) throws SQLException {
        OffsetDateTime time = row.getObject(column, OffsetDateTime.class);
        return time == null
                ? null
                : ResultSpellings.timestamp(LocalDateTime.ofInstant(time.toInstant(), ZoneOffset.UTC));
    }

    private static String family(EngineType type) {
        return type.name().endsWith("]") ? "LIST" : StringUtils.substringBefore(type.name(), "(");
    }

    @Override
    public Loader load(Connection session, String table, List<String> columns) throws SQLException {
        return new DuckDbLoader(session, table, columns);
    }

    /** The driver runs all statements but the last while it prepares a text, so the engine's parser reads it first. */
    @Override
    public void requireQuery(Connection session, String sql) throws SQLException {
        try (PreparedStatement parse = session.prepareStatement("""
                select tree ->> 'error_type', tree ->> 'error_message', json_array_length(tree, 'statements'),
                  tree ->> '$..function_name'
                from (select json_serialize_sql(cast(? as varchar)) as tree)""")) {
            parse.setString(1, sql);
            try (ResultSet parsed = parse.executeQuery()) {
                parsed.next();
                if ("parser".equals(parsed.getString(1))) {
                    throw new SQLException(parsed.getString(2));
                }
                if (parsed.getLong(3) != 1
                        || COMMANDS.matcher(parsed.getString(4)).find()) {
                    throw new SQLException(ONLY_QUERIES);
                }
            }
        }
    }

    /**
     * When a streamed query fails, the driver ends its result as if that were all. The aborted transaction
     * gives it away, and running the query to its end inside the engine gives the cause.
     */
    @Override
    public void requireWhole(Connection session, String sql) throws SQLException {
        try (Statement statement = session.createStatement()) {
            statement.execute("select 1");
        } catch (SQLException aborted) {
            session.rollback();
            try (Statement statement = session.createStatement()) {
                statement.execute("select max(hash(q)) from query(" + literal(sql) + ") as q");
            }
            throw new SQLException("The query failed before its last row. Try again.", aborted);
        }
    }

    @Override
    public Rows columns(Session session, Name schema) throws SQLException {
        return session.query("""
                select table_name, table_oid not in (select table_oid from duckdb_tables()),
                  column_name, data_type, numeric_precision, numeric_scale
                from duckdb_columns()
                where database_name in (current_database(), 'memory') and lower(schema_name) = %s
                order by table_name, column_index""".formatted(literal(schema.folded())));
    }

    @Override
    public boolean isFoundUnquoted(String spelling) {
        return true;
    }

    @Override
    public Rows tables(Session session) throws SQLException {
        return session.query("""
                select table_schema, table_name, table_type = 'VIEW' from information_schema.tables
                where table_catalog = current_database() order by 1, 2""");
    }

    @Override
    public String schemasQuery() {
        return "select lower(schema_name) from duckdb_schemas() where database_name in (current_database(), 'memory')";
    }

    @Override
    public List<String> obstacles(Database database, Name schema, List<Name> tables, boolean toWrite) {
        Path file = instance.file();
        return toWrite
                        && !Stream.of(file, file.resolveSibling(""))
                                .map(DuckDbFile::nearestExisting)
                                .allMatch(Files::isWritable)
                ? List.of("The file %s or its folder can't be written. Change their permissions.".formatted(file))
                : List.of();
    }

    @Override
    public void shadow(Database database, String schema, String shadow, List<String> tables) {
        shadows.add("memory." + shadow);
        database.execute("create schema memory." + shadow);
        database.execute("set search_path = " + literal(instance.catalog() + ".main," + String.join(",", shadows)));
        tables.forEach(table ->
                database.execute("create table memory.%s.%s as from %s.%s".formatted(shadow, table, schema, table)));
    }

    @Override
    public String cause(SQLException error) {
        return EngineBackend.super
                .cause(error)
                .replaceFirst("(?s)^.*pending query result\\s+Error: ", "")
                .replaceFirst("(?s)\\s+(LINE \\d+:|Stack Trace:).*", "");
    }

    @Override
    public void close() throws SQLException {
        release.run();
    }
}
