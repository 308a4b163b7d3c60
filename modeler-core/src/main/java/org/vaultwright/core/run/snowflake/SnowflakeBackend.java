package org.vaultwright.core.run.snowflake;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.project.ConnectionSettings;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.run.Database;
import org.vaultwright.core.run.EngineBackend;
import org.vaultwright.core.run.ResultColumn;
import org.vaultwright.core.run.ResultSpellings;
import org.vaultwright.core.sql.SqlCode;
import org.vaultwright.core.sql.SqlSyntax;
import org.vaultwright.core.sql.SqlToken;

final class SnowflakeBackend implements EngineBackend {
    private static final DataType WHOLE_NUMBER = DataType.decimal(19, 0);
    private static final int MICROSECONDS = 6;

    private static final List<String> QUERY_WORDS = List.of("select", "with", "show", "desc", "describe");

    /** What lets a query run another statement: the pipe, an anonymous procedure, a system function. */
    private static final Pattern ESCAPE = Pattern.compile("(?i)->>|\\bprocedure\\b|system\\$|\\bidentifier\\b");

    private final ConnectionSettings settings;
    private final List<String> shadows = new ArrayList<>();

    SnowflakeBackend(ConnectionSettings settings) {
        this.settings = settings;
    }

    static String quoted(Name name) {
        return '"' + name.folded().toUpperCase(Locale.ROOT) + '"';
    }

    @Override
    public Connection connect() throws SQLException {
        return SnowflakeSignIn.connect(settings);
    }

    /** Steps read what earlier ones wrote, so they share one session. */
    @Override
    public int parallelism() {
        return 1;
    }

    @Override
    public boolean hasCostlyStatements() {
        return true;
    }

    /** Only an account's administrator can make it so, with {@code READ_CONSISTENCY_MODE}. */
    @Override
    public boolean sharesCommitsAtOnce() {
        return false;
    }

    @Override
    public String hex(String bytes) {
        return "hex_encode(" + bytes + ", 0)";
    }

    /** The driver and the catalog have different names for some types. */
    @Override
    public ResultColumn column(String label, EngineType type) {
        return switch (type.name().replace("_", "")) {
            case "VARCHAR", "TEXT" -> new ResultColumn(label, DataType.TEXT, true);
            case "NUMBER" -> {
                DataType number = DataType.decimal(type.precision(), type.scale());
                yield number.equals(WHOLE_NUMBER)
                        ? new ResultColumn(label, DataType.INTEGER, false)
                        : new ResultColumn(label, number, true);
            }
            case "DOUBLE", "FLOAT" -> new ResultColumn(label, DataType.DOUBLE, true);
            case "BOOLEAN" -> new ResultColumn(label, DataType.BOOLEAN, true);
            case "DATE" -> new ResultColumn(label, DataType.DATE, true);
            case "TIMESTAMPNTZ", "TIMESTAMPLTZ" ->
                new ResultColumn(label, DataType.TIMESTAMP, type.scale() <= MICROSECONDS);
            // A cast would drop its offset and keep its wall clock.
            case "TIMESTAMPTZ" -> new ResultColumn(label, DataType.TIMESTAMP, false);
            default -> new ResultColumn(label, null, false);
        };
    }

    @Override
    public ValueReader reader(EngineType type) {
        return switch (type.name()) {
            case "BOOLEAN" ->
                ValueReader.respelling(printed ->
                        printed.toLowerCase(Locale.ROOT).replace("1", "true").replace("0", "false"));
            case "NUMBER" -> (row, column) -> ResultSpellings.decimal(row.getBigDecimal(column));
            case "DOUBLE" -> (row, column) -> Objects.toString(row.getObject(column), null);
            case "TIMESTAMPNTZ", "TIMESTAMPLTZ" -> ValueReader.respelling(ResultSpellings::timestamp);
            case "TIMESTAMPTZ" -> SnowflakeBackend::inUtc;
            default -> ResultSet::getString;
        };
    }

    private static @Nullable String inUtc(ResultSet row, int column) throws SQLException {
        Timestamp time = row.getTimestamp(column);
        return time == null
                ? null
                : ResultSpellings.timestamp(LocalDateTime.ofInstant(time.toInstant(), ZoneOffset.UTC));
    }

    @Override
    public Loader load(Connection session, String table, List<String> columns) {
        return new SnowflakeLoader(session, table, columns);
    }

    /** The engine has no read-only session. It refuses a second statement by itself. */
    @Override
    public void requireQuery(Connection session, String sql) throws SQLException {
        // It must be a query whether or not comments nest.
        boolean isQuery = Stream.of(SqlSyntax.values())
                .map(syntax -> SqlCode.of(sql, syntax).tokens().stream()
                        .dropWhile(token -> token.is("("))
                        .findFirst()
                        .orElse(SqlToken.NONE))
                .allMatch(first -> QUERY_WORDS.stream().anyMatch(first::is));
        if (!isQuery || ESCAPE.matcher(sql).find()) {
            throw new SQLException(ONLY_QUERIES);
        }
    }

    @Override
    public String stored(Name name) {
        return name.folded().toUpperCase(Locale.ROOT);
    }

    @Override
    public String literal(String text) {
        return EngineBackend.super.literal(text.replace("\\", "\\\\"));
    }

    /** The engine signs a session in even if it can't give it the database or the warehouse that it asked for. */
    @Override
    public List<String> obstacles(Database database, Name schema, List<Name> tables, boolean toWrite) {
        List<@Nullable String> session = database.query("select current_database(), current_warehouse()")
                .rows()
                .get(0);
        List<String> obstacles = new ArrayList<>();
        if (session.get(0) == null) {
            obstacles.add("The database %s doesn't exist, or the role may not use it. Grant it usage."
                    .formatted(settings.database()));
        }
        if (session.get(1) == null) {
            obstacles.add("The session has no warehouse. Name one that the role may use.");
        }
        if (toWrite && obstacles.isEmpty()) {
            collation(database, schema).ifPresent(obstacles::add);
        }
        return obstacles;
    }

    /** Every new text column would take it, staging tables' too, and 'Smith' might then equal 'SMITH'. */
    private Optional<String> collation(Database database, Name schema) {
        boolean exists = database.query(schemasQuery()).firstColumn().contains(stored(schema));
        String place = exists ? "schema " + quoted(schema) : "database";
        return database.query("show parameters like 'DEFAULT_DDL_COLLATION' in " + place).rows().stream()
                .map(parameter -> Objects.toString(parameter.get(1), ""))
                .filter(collation -> !collation.isEmpty())
                .findFirst()
                .map(collation ->
                        "New columns would have the collation '%s', under which a changed text can pass as the same. Run: %s schema %s %sdefault_ddl_collation = ''"
                                .formatted(
                                        collation, exists ? "alter" : "create", quoted(schema), exists ? "set " : ""));
    }

    @Override
    public void shadow(Database database, String schema, String shadow, List<String> tables) {
        shadows.add(shadow);
        database.execute("create transient schema " + shadow);
        tables.forEach(table ->
                database.execute("create transient table %s.%s clone %s.%s".formatted(shadow, table, schema, table)));
    }

    @Override
    public void close() throws SQLException {
        if (!shadows.isEmpty()) {
            try (Connection session = connect();
                    Statement statement = session.createStatement()) {
                for (String shadow : shadows) {
                    statement.execute("drop schema if exists " + shadow);
                }
            }
        }
    }
}
