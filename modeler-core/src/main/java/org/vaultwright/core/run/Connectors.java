package org.vaultwright.core.run;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import org.vaultwright.core.model.ConnectionSettings;
import org.vaultwright.core.model.Name;
import org.vaultwright.core.run.duckdb.DuckDbConnector;
import org.vaultwright.core.run.postgresql.PostgreSqlConnector;
import org.vaultwright.core.run.snowflake.SnowflakeConnector;

/** The engines that the product can reach. */
public final class Connectors {
    /** Needs nothing installed: new projects start on it, and it reads every file. */
    public static final Connector DEFAULT = new DuckDbConnector();

    private static final List<Connector> ALL = List.of(DEFAULT, new PostgreSqlConnector(), new SnowflakeConnector());

    private Connectors() {}

    public static List<Connector> all() {
        return ALL;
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
        return named(Name.of(settings.engine()))
                .orElseThrow(() -> new Failure("The connection %s has the engine '%s'. Choose one of %s."
                        .formatted(settings.name(), settings.engine(), choices())));
    }

    static ConnectionSettings withFallbacks(ConnectionSettings settings) {
        ConnectionSettings filled = settings;
        for (Connector.Parameter parameter : of(settings).settings()) {
            if (parameter.setting().of(filled).isEmpty()) {
                filled = parameter.setting().set(filled, parameter.fallback());
            }
        }
        return filled;
    }
}
