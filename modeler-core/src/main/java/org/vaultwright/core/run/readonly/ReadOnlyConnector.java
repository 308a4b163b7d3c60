package org.vaultwright.core.run.readonly;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import org.vaultwright.core.model.project.ConnectionSettings;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.run.ConnectionSetting;
import org.vaultwright.core.run.Connector;
import org.vaultwright.core.run.Connectors;
import org.vaultwright.core.run.EngineBackend;

/** A kind of database from which sources are read, and in which no model can lie. The product needs no SQL of its dialect. */
public abstract class ReadOnlyConnector implements Connector {
    static final String ONLY_READ = "This database is only read.";

    /** A new session, as far from being able to write as the driver allows. */
    abstract Connection connect(ConnectionSettings settings) throws SQLException;

    /** How the values of a column of this type are read. */
    ValueType valueType(EngineBackend.EngineType type) {
        return ValueType.standard(type);
    }

    /** The schemas that the engine keeps for itself, in lower case. */
    Set<String> systemSchemas() {
        return Set.of("information_schema", "sys");
    }

    /** Where OpenLineage's naming conventions put its tables. */
    public String namespace(ConnectionSettings settings) {
        return engine() + "://" + Connector.address(Connectors.withFallbacks(settings));
    }

    @Override
    public List<String> faults(ConnectionSettings settings) {
        return Connector.addressFaults(settings);
    }

    @Override
    public final EngineBackend open(Opening opening) throws SQLException {
        return new ReadOnlyBackend(this, opening.settings());
    }

    @Override
    public final Optional<Lock> lock(ConnectionSettings settings, Set<Name> schemas) throws SQLException {
        throw new SQLException(ONLY_READ);
    }

    static List<Parameter> serverSettings(String port) {
        return List.of(
                Parameter.optional(ConnectionSetting.HOST, "localhost"),
                Parameter.optional(ConnectionSetting.PORT, port),
                Parameter.required(ConnectionSetting.DATABASE),
                Parameter.required(ConnectionSetting.USER),
                Parameter.optional(ConnectionSetting.PASSWORD, ""));
    }

    /**
     * What the driver is handed.
     *
     * @param defaults the connection's own properties take their place
     * @param fixed they take the place of the connection's, in any letter case
     */
    static Properties properties(ConnectionSettings settings, Map<String, String> defaults, Map<String, String> fixed) {
        Map<String, String> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        all.putAll(defaults);
        if (!settings.user().isEmpty()) {
            all.put("user", settings.user());
        }
        if (!settings.password().isEmpty()) {
            all.put("password", settings.password());
        }
        settings.properties().forEach(each -> all.put(each.key(), each.value()));
        fixed.keySet().forEach(all::remove);
        all.putAll(fixed);
        Properties properties = new Properties();
        all.forEach(properties::setProperty);
        return properties;
    }

    /** The session, once it has run these. */
    static Connection prepared(Connection session, String... statements) throws SQLException {
        try (java.sql.Statement statement = session.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
            return session;
        } catch (SQLException e) {
            session.close();
            throw e;
        }
    }
}
