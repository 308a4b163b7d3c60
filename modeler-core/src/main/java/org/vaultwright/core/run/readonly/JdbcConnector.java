package org.vaultwright.core.run.readonly;

import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.vaultwright.core.model.project.ConnectionSettings;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.run.ConnectionSetting;

/** Any other database, through a driver that the user has installed. */
public final class JdbcConnector extends ReadOnlyConnector {
    /** Nothing is known of the engine's functions. */
    private static final Pattern COMMANDS = Pattern.compile("nextval\\(?");

    private static final Pattern EMBEDDED_SECRET =
            Pattern.compile("(?i)(password|pwd|token|secret)\\s*=|//[^/:@\\s]+:[^@\\s]+@");

    /** A driver with a native library can be loaded only once in a process. */
    private final Map<Path, ClassLoader> jars = new ConcurrentHashMap<>();

    @Override
    public Name engine() {
        return Name.of("jdbc");
    }

    @Override
    public String label() {
        return "Another database";
    }

    @Override
    public List<Parameter> settings() {
        return List.of(
                Parameter.required(ConnectionSetting.URL),
                Parameter.required(ConnectionSetting.DRIVER),
                Parameter.optional(ConnectionSetting.USER, ""),
                Parameter.optional(ConnectionSetting.PASSWORD, ""));
    }

    @Override
    public Pattern commands() {
        return COMMANDS;
    }

    /** Drivers quote their URL in messages, and lineage names it. */
    @Override
    public List<String> faults(ConnectionSettings settings) {
        return EMBEDDED_SECRET.matcher(settings.url()).find()
                ? List.of("Its url holds a secret. Give that as the password, or under properties.")
                : List.of();
    }

    @Override
    public String namespace(ConnectionSettings settings) {
        return settings.url().replaceFirst("^jdbc:", "").replaceFirst("(?s)[?;].*", "");
    }

    @Override
    Connection connect(ConnectionSettings settings) throws SQLException {
        Path jar = Path.of(settings.driver());
        if (!Files.isRegularFile(jar)) {
            throw new SQLException("There is no file " + jar);
        }
        try {
            for (Driver driver : ServiceLoader.load(Driver.class, jars.computeIfAbsent(jar, JdbcConnector::loaderOf))) {
                if (driver.acceptsURL(settings.url())) {
                    return forReading(driver.connect(settings.url(), properties(settings, Map.of(), Map.of())));
                }
            }
        } catch (ServiceConfigurationError | LinkageError e) {
            throw new SQLException(
                    jar + " can't be loaded. Use a jar that holds all that the driver needs: " + e.getMessage(), e);
        }
        throw new SQLException(jar + " holds no driver that takes its url");
    }

    /** It is only a hint, and some drivers refuse it. All that a session does is rolled back anyway. */
    @SuppressWarnings("EmptyCatch")
    private static Connection forReading(Connection session) {
        try {
            session.setReadOnly(true);
        } catch (SQLException e) {
            // See above.
        }
        return session;
    }

    @SuppressWarnings("BanClassLoader") // The resolver admits only a jar from the user's own folder.
    private static ClassLoader loaderOf(Path jar) {
        try {
            return new URLClassLoader(new URL[] {jar.toUri().toURL()}, ClassLoader.getPlatformClassLoader());
        } catch (MalformedURLException e) {
            throw new UncheckedIOException(e);
        }
    }
}
