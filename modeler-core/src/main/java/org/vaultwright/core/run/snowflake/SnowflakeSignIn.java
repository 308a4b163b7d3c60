package org.vaultwright.core.run.snowflake;

import static java.util.Map.entry;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.logging.Level;
import java.util.logging.Logger;
import net.snowflake.client.api.driver.SnowflakeDriver;
import org.vaultwright.core.model.project.ConnectionSettings;

/** Opens sessions. The driver is large, and isn't loaded before this class is. */
final class SnowflakeSignIn {
    /** Kept here, since a logger that nobody holds forgets its level. */
    private static final Logger DRIVER_LOG = Logger.getLogger("net.snowflake");

    private static final String TIME = "YYYY-MM-DD HH24:MI:SS.FF9";

    /** A connection's properties may change these. */
    private static final Map<String, String> DEFAULTS = Map.ofEntries(
            // Otherwise the driver probes the metadata addresses of every cloud at each sign-in.
            entry("disablePlatformDetection", "true"),
            entry("CLIENT_TELEMETRY_ENABLED", "false"),
            entry("CLIENT_OUT_OF_BAND_TELEMETRY_ENABLED", "false"),
            // Otherwise the driver keeps sign-in tokens in a file.
            entry("clientStoreTemporaryCredential", "false"),
            entry("clientRequestMfaToken", "false"),
            entry("ABORT_DETACHED_QUERY", "true"),
            // In seconds. The account's default is twelve hours.
            entry("LOCK_TIMEOUT", "600"),
            entry("loginTimeout", "30"),
            entry("application", "Vaultwright"),
            entry("QUERY_TAG", "vaultwright"));

    /** What the SQL takes for granted, whatever the account's own parameters say. */
    private static final Map<String, String> FIXED = Map.ofEntries(
            entry("TIMEZONE", "UTC"),
            entry("WEEK_START", "1"),
            // The lease sends no commit.
            entry("AUTOCOMMIT", "true"),
            // Any other number cuts a result short without an error.
            entry("ROWS_PER_RESULTSET", "0"),
            entry("DEFAULT_NULL_ORDERING", "LAST"),
            entry("MULTI_STATEMENT_COUNT", "1"),
            entry("QUOTED_IDENTIFIERS_IGNORE_CASE", "false"),
            entry("TIMESTAMP_TYPE_MAPPING", "TIMESTAMP_NTZ"),
            entry("DATE_INPUT_FORMAT", "AUTO"),
            entry("TIMESTAMP_INPUT_FORMAT", "AUTO"),
            entry("DATE_OUTPUT_FORMAT", "YYYY-MM-DD"),
            entry("TIMESTAMP_NTZ_OUTPUT_FORMAT", TIME),
            entry("TIMESTAMP_LTZ_OUTPUT_FORMAT", TIME),
            entry("TIMESTAMP_TZ_OUTPUT_FORMAT", TIME + "TZH:TZM"));

    private SnowflakeSignIn() {}

    static Connection connect(ConnectionSettings settings) throws SQLException {
        DRIVER_LOG.setLevel(Level.OFF);
        String host = settings.host().isEmpty() ? settings.account() + ".snowflakecomputing.com" : settings.host();
        return new SnowflakeDriver().connect("jdbc:snowflake://" + host + ":" + settings.port(), properties(settings));
    }

    private static Properties properties(ConnectionSettings settings) {
        // The driver ignores the letter case of a key, and refuses one that is given twice.
        Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        values.putAll(DEFAULTS);
        values.put("account", settings.account());
        values.put("db", settings.database());
        values.put("warehouse", settings.warehouse());
        values.put("role", settings.role());
        values.put("user", settings.user());
        values.put("password", settings.password());
        values.put("token", settings.token());
        values.put("private_key_file", settings.privateKeyFile());
        values.put("private_key_pwd", settings.privateKeyPassword());
        values.put("authenticator", authenticator(settings));
        settings.properties().forEach(each -> values.put(each.key(), each.value()));
        values.putAll(FIXED);
        values.values().removeIf(String::isEmpty);
        Properties properties = new Properties();
        properties.putAll(values);
        return properties;
    }

    private static String authenticator(ConnectionSettings settings) {
        if (!settings.authenticator().isEmpty()) {
            return settings.authenticator();
        }
        if (!settings.privateKeyFile().isEmpty()) {
            return "snowflake_jwt";
        }
        return settings.token().isEmpty() ? "" : "programmatic_access_token";
    }
}
