package org.vaultwright.core.run;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.vaultwright.core.model.project.ConnectionSettings;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.run.duckdb.DuckDbConnector;
import org.vaultwright.core.run.postgresql.PostgreSqlConnector;
import org.vaultwright.core.run.readonly.JdbcConnector;
import org.vaultwright.core.run.readonly.MariaDbConnector;
import org.vaultwright.core.run.readonly.OracleConnector;
import org.vaultwright.core.run.readonly.ReadOnlyConnector;
import org.vaultwright.core.run.readonly.SqlServerConnector;
import org.vaultwright.core.run.readonly.SqliteConnector;
import org.vaultwright.core.run.snowflake.SnowflakeConnector;
import org.vaultwright.core.run.spark.DatabricksConnector;
import org.vaultwright.core.run.spark.SparkConnector;

/** The engines that the product can reach. */
public final class Connectors {
    /** Needs nothing installed: new projects start on it, and it reads every file. */
    public static final Connector DEFAULT = new DuckDbConnector();

    private static final List<Connector> ALL = List.of(
            DEFAULT,
            new PostgreSqlConnector(),
            new SnowflakeConnector(),
            new SparkConnector(),
            new DatabricksConnector());

    private static final List<ReadOnlyConnector> READ_ONLY = List.of(
            new MariaDbConnector(),
            new SqlServerConnector(),
            new OracleConnector(),
            new SqliteConnector(),
            new JdbcConnector());

    private Connectors() {}

    /** Those in which a model can lie. */
    public static List<Connector> all() {
        return ALL;
    }

    /** Those too from which only sources are read. */
    public static List<Connector> withReadOnly() {
        return Stream.<Connector>concat(ALL.stream(), READ_ONLY.stream()).toList();
    }

    /** Empty if the project has no such connection, or if a model could lie in it. */
    public static Optional<ReadOnlyConnector> readOnly(ResolvedProject project, Name connection) {
        return project.connection(connection)
                .flatMap(found -> READ_ONLY.stream()
                        .filter(each -> each.engine().equals(found.engine()))
                        .findFirst());
    }

    /** The one of any kind that reaches this engine. */
    public static Optional<Connector> reaching(Name engine) {
        return withReadOnly().stream()
                .filter(each -> each.engine().equals(engine))
                .findFirst();
    }

    public static List<Name> engines() {
        return ALL.stream().map(Connector::engine).toList();
    }

    /** The engines' names, for a message. */
    public static String choices() {
        return engines().stream().map(Name::text).collect(joining(", "));
    }

    public static Optional<Connector> named(Name engine) {
        return ALL.stream().filter(each -> each.engine().equals(engine)).findFirst();
    }

    static Connector of(ConnectionSettings settings) {
        return reaching(Name.of(settings.engine()))
                .orElseThrow(() -> new Failure("The connection %s has the engine '%s'. Choose one of %s."
                        .formatted(settings.name(), settings.engine(), choices())));
    }

    public static ConnectionSettings withFallbacks(ConnectionSettings settings) {
        ConnectionSettings filled = settings;
        for (Connector.Parameter parameter : of(settings).settings()) {
            if (parameter.setting().of(filled).isEmpty()) {
                filled = parameter.setting().set(filled, parameter.fallback());
            }
        }
        return filled;
    }

    /** Whether its rows go through the embedded engine: those of a database that is only read, and nested ones. */
    public static boolean needsExtraction(ResolvedProject project, ResolvedSource source) {
        return source.connection()
                .filter(connection ->
                        source.card().unnests() || readOnly(project, connection).isPresent())
                .isPresent();
    }
}
