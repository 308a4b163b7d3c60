package org.vaultwright.core.run.spark;

import static java.util.Map.entry;
import static java.util.function.Predicate.not;

import com.databricks.client.jdbc.Driver;
import com.databricks.jdbc.api.impl.volume.DatabricksVolumeClientFactory;
import java.io.ByteArrayInputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;
import org.vaultwright.core.model.project.ConnectionSettings;
import org.vaultwright.core.run.Connector;

/** Opens sessions. The driver is large, and isn't loaded before this class is. */
record DatabricksWorkspace(ConnectionSettings settings) implements SparkServer {
    /** A connection's properties may change these. */
    private static final Map<String, String> DEFAULTS = Map.ofEntries(
            entry("EnableTelemetry", "0"),
            entry("TelemetryLogLevel", "OFF"),
            // With any of these three left open, the driver keeps asking the workspace for feature flags.
            entry("UseThriftClient", "1"),
            entry("UseBoundedSeaApi", "0"),
            entry("EnableThriftNativeMetadata", "0"),
            // Otherwise large results are fetched from the cloud's storage.
            entry("EnableQueryResultDownload", "0"),
            entry("EnableTokenFederation", "0"),
            // Otherwise the driver keeps sign-in tokens in a file.
            entry("EnableTokenCache", "0"),
            entry("LogLevel", "OFF"),
            entry("UserAgentEntry", "Vaultwright"));

    /** What the product takes for granted. A warehouse accepts only a few settings, and under these names. */
    private static final Map<String, String> FIXED = Map.ofEntries(
            entry("TIMEZONE", "UTC"),
            entry("ANSI_MODE", "true"),
            entry("LEGACY_TIME_PARSER_POLICY", "CORRECTED"),
            // Its row tells the rows added from those removed.
            entry("NonRowcountQueryPrefixes", "merge"));

    @Override
    public Connection connect() throws SQLException {
        return Driver.getInstance()
                .connect(
                        "jdbc:databricks://" + Connector.address(settings) + ";httpPath=" + settings.httpPath(),
                        properties());
    }

    private Properties properties() {
        Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        values.putAll(DEFAULTS);
        values.put("ConnCatalog", settings.catalog());
        values.putAll(
                settings.token().isEmpty()
                        ? Map.of(
                                "AuthMech",
                                "11",
                                "Auth_Flow",
                                "1",
                                "OAuth2ClientId",
                                settings.clientId(),
                                "OAuth2Secret",
                                settings.clientSecret())
                        : Map.of("AuthMech", "3", "PWD", settings.token()));
        if (uploadFolder().isPresent()) {
            values.put("enableVolumeOperations", "1");
        }
        settings.properties().forEach(each -> values.put(each.key(), each.value()));
        values.putAll(FIXED);
        Properties properties = new Properties();
        properties.putAll(values);
        return properties;
    }

    @Override
    public Optional<UploadFolder> uploadFolder() {
        return Optional.of(settings.stagingFolder())
                .filter(not(String::isEmpty))
                .map(folder -> new Volume(StringUtils.stripEnd(folder, "/") + "/"));
    }

    /** The folder is {@code /Volumes/catalog/schema/volume/}, or lies within that. */
    private record Volume(String folder) implements UploadFolder {
        @Override
        public String put(Connection session, String name, byte[] content) throws SQLException {
            String[] parts = parts(name);
            if (!DatabricksVolumeClientFactory.getVolumeClient(session)
                    .putObject(
                            parts[2],
                            parts[3],
                            parts[4],
                            parts[5],
                            new ByteArrayInputStream(content),
                            content.length,
                            true)) {
                throw new SQLException("No file could be put into the stagingFolder " + folder + ".");
            }
            return folder + name;
        }

        @Override
        public void remove(Connection session, String name) throws SQLException {
            String[] parts = parts(name);
            DatabricksVolumeClientFactory.getVolumeClient(session).deleteObject(parts[2], parts[3], parts[4], parts[5]);
        }

        private String[] parts(String name) {
            return (folder + name).split("/", 6);
        }
    }
}
