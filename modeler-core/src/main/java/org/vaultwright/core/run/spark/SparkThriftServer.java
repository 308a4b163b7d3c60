package org.vaultwright.core.run.spark;

import static java.util.function.Predicate.not;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.apache.hive.jdbc.HiveDriver;
import org.vaultwright.core.model.project.ConnectionSettings;
import org.vaultwright.core.run.Connector;

/** Opens sessions through Hive's driver, which isn't loaded before this class is. */
record SparkThriftServer(ConnectionSettings settings) implements SparkServer {
    private static final String SESSION_SETTING = "hiveconf:";

    @Override
    public Connection connect() throws SQLException {
        return connect(true);
    }

    @Override
    public Connection connectForConstants() throws SQLException {
        return connect(false);
    }

    /** Unless results are streamed the server holds them whole, and if they are, each takes a task on an executor. */
    private Connection connect(boolean streamsResults) throws SQLException {
        Connection session = new HiveDriver()
                .connect("jdbc:hive2://" + Connector.address(settings) + "/", properties(streamsResults));
        if (!settings.catalog().isEmpty()) {
            try (Statement statement = session.createStatement()) {
                statement.execute("set catalog " + SparkText.quoted(settings.catalog()));
            } catch (SQLException e) {
                session.close();
                throw new SQLException(SparkText.cause(e), e);
            }
        }
        return session;
    }

    private Properties properties(boolean streamsResults) {
        Map<String, String> values = new HashMap<>(SparkConnector.driverSettings(settings));
        values.put("user", settings.user());
        values.put("password", settings.password());
        settings.properties()
                .forEach(each -> values.put(
                        (each.key().startsWith("spark.") ? SESSION_SETTING : "") + each.key(), each.value()));
        SparkConnector.SESSION.forEach((key, value) -> values.put(SESSION_SETTING + key, value));

        values.put(SESSION_SETTING + "spark.sql.thriftServer.incrementalCollect", String.valueOf(streamsResults));
        values.values().removeIf(String::isEmpty);
        Properties properties = new Properties();
        properties.putAll(values);
        return properties;
    }

    @Override
    public Optional<UploadFolder> uploadFolder() {
        return Optional.of(settings.stagingFolder())
                .filter(not(String::isEmpty))
                .map(Path::of)
                .map(SharedFolder::new);
    }

    /** One that this machine and the cluster have both mounted. */
    private record SharedFolder(Path folder) implements UploadFolder {
        @Override
        public String put(Connection session, String name, byte[] content) throws SQLException {
            try {
                return "file:" + Files.write(folder.resolve(name), content);
            } catch (IOException e) {
                throw new SQLException("The stagingFolder " + folder + " doesn't exist, or can't be written to.", e);
            }
        }

        @Override
        public void remove(Connection session, String name) throws SQLException {
            try {
                Files.deleteIfExists(folder.resolve(name));
            } catch (IOException e) {
                throw new SQLException("The file " + folder.resolve(name) + " can't be removed.", e);
            }
        }
    }
}
