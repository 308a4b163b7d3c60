package org.vaultwright.core.run.readonly;

import java.math.BigInteger;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.project.ConnectionSettings;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.run.Connector;
import org.vaultwright.core.run.Connectors;
import org.vaultwright.core.run.EngineBackend;
import org.vaultwright.core.sql.SqlSyntax;

/** MariaDB and MySQL. */
public final class MariaDbConnector extends ReadOnlyConnector {
    private static final Pattern COMMANDS = Pattern.compile("outfile|dumpfile|(load_file|get_lock|nextval|setval)\\(");

    /** A model must not make the driver send a file, or follow a server to another. A tinyint(1) can hold 2. In this machine's zone, the driver would move a time that daylight saving skips. */
    private static final Map<String, String> FIXED = Map.of(
            "allowLocalInfile",
            "false",
            "allowMultiQueries",
            "false",
            "permitRedirect",
            "false",
            "tinyInt1isBit",
            "false",
            "yearIsDateType",
            "false",
            "useCatalogTerm",
            "Schema",
            "connectionTimeZone",
            "+00:00",
            "preserveInstants",
            "true");

    @Override
    public Name engine() {
        return Name.of("mariadb");
    }

    @Override
    public String label() {
        return "MariaDB or MySQL";
    }

    @Override
    public List<Parameter> settings() {
        return serverSettings("3306");
    }

    @Override
    public SqlSyntax syntax() {
        return SqlSyntax.MARIADB;
    }

    @Override
    public Pattern commands() {
        return COMMANDS;
    }

    @Override
    public String namespace(ConnectionSettings settings) {
        return "mysql://" + Connector.address(Connectors.withFallbacks(settings));
    }

    @Override
    Set<String> systemSchemas() {
        return Set.of("information_schema", "mysql", "performance_schema", "sys");
    }

    @Override
    Connection connect(ConnectionSettings settings) throws SQLException {
        // Else the driver prints each error of the server a second time.
        System.setProperty("mariadb.logging.disable", "true");
        Properties properties =
                properties(settings, Map.of("connectTimeout", "20000", "database", settings.database()), FIXED);
        return prepared(
                new org.mariadb.jdbc.Driver()
                        .connect("jdbc:mariadb://" + Connector.address(settings) + "/", properties),
                "set session transaction read only",
                // The server gives up on a client that is slow to take a streamed result.
                "set time_zone = '+00:00', net_write_timeout = 3600, sql_mode = replace(@@sql_mode, 'NO_BACKSLASH_ESCAPES', '')");
    }

    @Override
    ValueType valueType(EngineBackend.EngineType type) {
        return switch (type.name()) {
            case "BIGINT UNSIGNED" -> ValueType.decimal(20, 0);
            case "BIGINT", "INTEGER UNSIGNED", "YEAR" -> ValueType.INTEGER;
            case "BIT" ->
                type.precision() == 1
                        ? ValueType.BOOLEAN
                        : new ValueType(DataType.decimal(20, 0), true, MariaDbConnector::bits);
            case "DECIMAL", "DATE" -> ValueType.standard(type).asPrinted();
            case "DATETIME", "TIMESTAMP" -> new ValueType(DataType.TIMESTAMP, false, MariaDbConnector::timestamp);
            default -> ValueType.standard(type);
        };
    }

    /** The driver takes 0000-00-00 for NULL, and fails on 31 February. As the server prints them, both get vetted. */
    private static @Nullable String timestamp(ResultSet row, int column) throws SQLException {
        try {
            String time = ValueType.TIMESTAMP.reader().read(row, column);
            return time == null ? row.getString(column) : time;
        } catch (DateTimeException | SQLDataException e) {
            return row.getString(column);
        }
    }

    private static @Nullable String bits(ResultSet row, int column) throws SQLException {
        byte[] bits = row.getBytes(column);
        return bits == null ? null : new BigInteger(1, bits).toString();
    }
}
