package org.vaultwright.core.run;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.math.NumberUtils;
import org.vaultwright.core.model.project.ConnectionSettings;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.sql.SqlSyntax;

/** All that the product knows of reaching one kind of database. */
public interface Connector {
    /** A setting that the engine takes; {@code fallback} counts while it is empty. */
    record Parameter(ConnectionSetting setting, boolean required, String fallback) {
        public static Parameter required(ConnectionSetting setting) {
            return new Parameter(setting, true, "");
        }

        public static Parameter optional(ConnectionSetting setting, String fallback) {
            return new Parameter(setting, false, fallback);
        }
    }

    /**
     * How wide a table can be.
     *
     * @param columns the most, less those that a load adds while it works
     * @param bytes the most in a row, where long values count as a pointer of up to {@code pointerBytes}
     */
    record RowLimits(int columns, int bytes, int pointerBytes) {}

    default Optional<RowLimits> rowLimits() {
        return Optional.empty();
    }

    /**
     * One use of a database.
     *
     * @param settings with the fallbacks filled in
     * @param schemas those of the project's models
     * @param sourceFiles the only files, beside the database, that a trial may read
     */
    record Opening(
            ConnectionSettings settings,
            DatabaseAccess access,
            Set<Name> schemas,
            List<Path> sourceFiles,
            Cancellation cancellation) {}

    /** The right to update a schema. It ends with the process that holds it. */
    interface Lock extends AutoCloseable {
        /** False once it may have passed to someone else. */
        boolean isHeld();

        @Override
        void close();
    }

    /** Its name in the project file. */
    Name engine();

    /** The product's name, as its maker spells it. */
    String label();

    List<Parameter> settings();

    default SqlSyntax syntax() {
        return SqlSyntax.STANDARD;
    }

    /**
     * The built-in functions that act, or reach a file, even in a session that only reads. It matches a name in lower
     * case, which is followed by an opening bracket where it is called.
     */
    Pattern commands();

    /** Sentences on what is wrong with settings that have all that is required. */
    default List<String> faults(ConnectionSettings settings) {
        return List.of();
    }

    /** Sentences on settings that are complete, and probably won't work. */
    default List<String> doubts(ConnectionSettings settings) {
        return List.of();
    }

    static Optional<String> portFault(ConnectionSettings settings) {
        int port = NumberUtils.toInt(settings.port());
        return port >= 1 && port <= 65_535
                ? Optional.empty()
                : Optional.of("Its port is '%s'. Write a number from 1 to 65535.".formatted(settings.port()));
    }

    /** A host goes into a driver's URL, where anything more could set properties. */
    static List<String> addressFaults(ConnectionSettings settings) {
        return settings.host().matches("[\\w.-]+|\\[?[0-9a-fA-F:.]+]?")
                ? portFault(settings).stream().toList()
                : List.of("Its host must be a name or an address alone, such as db.example.com.");
    }

    /** The host and the port as a URL has them. */
    static String address(ConnectionSettings settings) {
        String host = settings.host();
        return (host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host) + ":" + settings.port();
    }

    EngineBackend open(Opening opening) throws SQLException;

    /**
     * Rids a database's storage of the rows that were deleted or changed, where that is up to its user. The caller holds
     * its lock, and doesn't have it open.
     */
    default void purge(Opening opening) throws SQLException {}

    /** Locks these schemas of one database, or none of them if another update holds one. */
    Optional<Lock> lock(ConnectionSettings settings, Set<Name> schemas) throws SQLException;
}
