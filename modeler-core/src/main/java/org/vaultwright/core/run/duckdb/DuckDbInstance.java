package org.vaultwright.core.run.duckdb;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.run.Connector;
import org.vaultwright.core.run.DatabaseAccess;
import org.vaultwright.core.run.TemporaryFolder;
import org.vaultwright.core.source.ReaderSql;

/**
 * A running engine. It lives in memory and has the file attached, which leaves room for shadow
 * copies beside a file that is only read.
 *
 * @param catalog the name under which SQL finds the file
 */
record DuckDbInstance(DuckDBConnection root, String catalog, Path file) {
    private static final String MEMORY = "memory";
    private static final List<Name> TAKEN = Name.listOf("", MEMORY, "main", "temp", "system", "vw_scratch");

    static DuckDbInstance start(Connector.Opening opening, boolean attaching) throws SQLException {
        Path file = Path.of(opening.settings().file());
        DuckDBConnection root = new DuckDBDriver()
                .connect("jdbc:duckdb:", properties(opening, attaching))
                .unwrap(DuckDBConnection.class);
        String catalog = attaching ? catalog(file, opening.schemas()) : MEMORY;
        try (Statement statement = root.createStatement()) {
            statement.execute("set global TimeZone = 'UTC'; set global Calendar = 'gregorian'");
            if (attaching) {
                statement.execute("attach '%s' as %s (type duckdb%s)"
                        .formatted(
                                file.toString().replace("'", "''"),
                                catalog,
                                opening.access() == DatabaseAccess.WRITE ? "" : ", read_only"));
            }
            if (attaching && opening.access() == DatabaseAccess.WRITE) {
                removeSpilledFiles(Path.of(file + ".tmp"));
            }
            if (opening.access() != DatabaseAccess.WRITE) {
                statement.execute(sealing(opening.sourceFiles()));
            }
        } catch (SQLException e) {
            root.close();
            throw e;
        }
        return new DuckDbInstance(root, catalog, file);
    }

    /** Those of a killed process. No other can be using them, since this one now has the database to itself. */
    private static void removeSpilledFiles(Path folder) {
        File[] spilled = folder.toFile().listFiles((parent, name) -> name.startsWith("duckdb_temp_"));
        if (spilled != null && Stream.of(spilled).allMatch(File::delete)) {
            folder.toFile().delete();
        }
    }

    /** The reader takes a path for a pattern, so it is allowed in that spelling too. */
    private static String sealing(List<Path> sourceFiles) {
        String allowed = sourceFiles.stream()
                .flatMap(file -> Stream.of(file.toAbsolutePath().toString(), ReaderSql.withoutWildcards(file)))
                .distinct()
                .map(path -> "'" + path.replace("'", "''") + "'")
                .collect(joining(", "));
        return (allowed.isEmpty() ? "" : "set global allowed_paths = [" + allowed + "]; ")
                + "set global enable_external_access = false; set global lock_configuration = true";
    }

    private static Properties properties(Connector.Opening opening, boolean attaching) {
        Properties properties = new Properties();
        properties.setProperty("autoinstall_known_extensions", "false");
        properties.setProperty("autoload_known_extensions", "false");
        // A table's rows have no order, and keeping that of a large insert costs time and memory.
        properties.setProperty(
                "preserve_insertion_order", String.valueOf(!attaching || opening.access() != DatabaseAccess.WRITE));
        // Row groups that are written as they fill need less memory, and the checkpoint rewrites fewer of them.
        properties.setProperty("write_buffer_row_group_count", "1");
        // The engine makes this folder only when memory runs short, and removes it again.
        properties.setProperty(
                "temp_directory",
                attaching && opening.access() == DatabaseAccess.WRITE
                        ? opening.settings().file() + ".tmp"
                        : TemporaryFolder.newPath().toString());
        opening.settings().properties().forEach(each -> properties.setProperty(each.key(), each.value()));
        properties.setProperty(DuckDBDriver.JDBC_STREAM_RESULTS, "true");
        return properties;
    }

    /** The file's own name, as in any other tool, unless a schema of that name would make SQL ambiguous. */
    private static String catalog(Path file, Set<Name> schemas) {
        Name own = Name.of(StringUtils.substringBefore(String.valueOf(file.getFileName()), "."));
        String name = TAKEN.contains(own) || schemas.contains(own) ? own + "_db" : own.text();
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    Connection session() throws SQLException {
        Connection session = root.duplicate();
        try (Statement statement = session.createStatement()) {
            statement.execute("use " + catalog + ".main");
        }
        return session;
    }

    void close() throws SQLException {
        root.close();
    }
}
