package org.vaultwright.core.run.postgresql;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Pattern;
import org.postgresql.Driver;
import org.vaultwright.core.model.project.ConnectionSettings;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.run.ConnectionSetting;
import org.vaultwright.core.run.Connector;
import org.vaultwright.core.run.EngineBackend;

/** PostgreSQL 15 and later. */
public final class PostgreSqlConnector implements Connector {
    private static final int WATCHES_CLIENTS_SINCE = 14;

    /** A function of one argument can be called without brackets, as if it were a column of that argument. */
    private static final Pattern COMMANDS = Pattern.compile("""
            (pg_read_\\w*file\\w* | pg_ls_\\w+ | pg_stat_file | pg_file_\\w+ | pg_logdir_ls | lo_(import|export|unlink|creat|create|put|from_bytea)
            | dblink\\w* | query_to_xml\\w* | ts_stat | ts_rewrite | (crosstab\\d?|connectby|xpath_table)\\( | set_config | nextval | setval
            | pg_(terminate|cancel)_backend | pg_reload_conf | pg_rotate_logfile\\w* | pg_promote | pg_switch_wal | pg_notify
            | pg_backup_\\w+ | pg_wal_replay_\\w+ | pg_log_\\w+ | pg_(create|copy|drop)_\\w+ | pg_logical_\\w+ | pg_replication_(origin|slot)_\\w+
            | pg_stat_\\w*reset\\w* | pg_(try_)?advisory_\\w+ | pg_import_system_collations | pg_truncate_visibility_map
            | heap_force_\\w+ | brin_\\w*summarize_\\w+ | gin_clean_pending_list)\\(?""", Pattern.COMMENTS);

    /** What the SQL takes for granted, whatever the server's or the role's own settings say. */
    private static final String SESSION = """
            set time zone 'UTC';
            set standard_conforming_strings = on;
            set extra_float_digits = 3;
            set default_transaction_isolation = 'read committed';
            set jit = off;
            set client_min_messages = error;
            set tcp_keepalives_idle = 60;
            set tcp_keepalives_interval = 10;
            """;

    @Override
    public Name engine() {
        return Name.of("postgresql");
    }

    @Override
    public String label() {
        return "PostgreSQL";
    }

    @Override
    public List<Parameter> settings() {
        return List.of(
                Parameter.optional(ConnectionSetting.HOST, "localhost"),
                Parameter.optional(ConnectionSetting.PORT, "5432"),
                Parameter.required(ConnectionSetting.DATABASE),
                Parameter.required(ConnectionSetting.USER),
                Parameter.optional(ConnectionSetting.PASSWORD, ""));
    }

    /** A table has at most 1,600 columns, and a row must fit a page of 8 kB with its header. */
    @Override
    public Optional<RowLimits> rowLimits() {
        return Optional.of(new RowLimits(1_550, 7_900, 24));
    }

    @Override
    public Pattern commands() {
        return COMMANDS;
    }

    @Override
    public List<String> faults(ConnectionSettings settings) {
        return Connector.addressFaults(settings);
    }

    @Override
    public EngineBackend open(Opening opening) {
        return new PostgreSqlBackend(opening.settings(), opening.access(), new PostgreSqlLockQueue());
    }

    @Override
    public Optional<Lock> lock(ConnectionSettings settings, Set<Name> schemas) throws SQLException {
        return PostgreSqlLock.take(connect(settings), schemas);
    }

    static Connection connect(ConnectionSettings settings) throws SQLException {
        Properties properties = new Properties();
        properties.setProperty("user", settings.user());
        if (!settings.password().isEmpty()) {
            properties.setProperty("password", settings.password());
        }
        properties.setProperty("ApplicationName", "Vaultwright");
        properties.setProperty("tcpKeepAlive", "true");
        properties.setProperty("loginTimeout", "20");
        settings.properties().forEach(each -> properties.setProperty(each.key(), each.value()));
        // Values arrive as the server prints them, and the server takes one statement at a time.
        properties.setProperty("binaryTransfer", "false");
        properties.setProperty("preferQueryMode", "extended");
        // DriverManager would start every other driver as well.
        Connection session = new Driver().connect(url(settings), properties);
        try (Statement statement = session.createStatement()) {
            if (session.getMetaData().getDatabaseMajorVersion() >= WATCHES_CLIENTS_SINCE) {
                watchClient(statement);
            }
            statement.execute(SESSION);
        } catch (SQLException e) {
            session.close();
            throw e;
        }
        return session;
    }

    /** Ends a killed client's statement. A server on Windows can't, and refuses the setting. */
    private static void watchClient(Statement statement) throws SQLException {
        try {
            statement.execute("set client_connection_check_interval = '1s'");
        } catch (SQLException e) {
            if (!"22023".equals(e.getSQLState())) {
                throw e;
            }
        }
    }

    private static String url(ConnectionSettings settings) {
        return "jdbc:postgresql://%s/%s"
                .formatted(Connector.address(settings), URLEncoder.encode(settings.database(), StandardCharsets.UTF_8));
    }
}
