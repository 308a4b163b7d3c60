package org.vaultwright.core.run.duckdb;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.vaultwright.core.model.project.ConnectionSettings;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.run.ConnectionSetting;
import org.vaultwright.core.run.Connector;
import org.vaultwright.core.run.DatabaseAccess;
import org.vaultwright.core.run.EngineBackend;

/** The embedded engine. A database is one file. */
public final class DuckDbConnector implements Connector {
    /** Commands in the shape of a function, and the functions that could hide one. A refused log file ends the process. */
    static final String COMMAND_NAMES = "enable_logging|enable_profiling|query|json_execute_serialized_sql|nextval";

    private static final Pattern COMMANDS = Pattern.compile("(" + COMMAND_NAMES + ")\\(");

    @Override
    public Pattern commands() {
        return COMMANDS;
    }

    @Override
    public Name engine() {
        return Name.of("duckdb");
    }

    @Override
    public String label() {
        return "DuckDB";
    }

    @Override
    public List<Parameter> settings() {
        return List.of(Parameter.required(ConnectionSetting.FILE));
    }

    @Override
    public List<String> faults(ConnectionSettings settings) {
        return Files.isDirectory(Path.of(settings.file()))
                ? List.of(settings.file() + " is a folder. Name a file, such as warehouse.duckdb.")
                : List.of();
    }

    @Override
    public EngineBackend open(Opening opening) throws SQLException {
        if (opening.settings().file().isEmpty()) {
            return DuckDbBackend.inMemory(opening);
        }
        Path file = DuckDbFile.realPath(opening.settings());
        return opening.access() == DatabaseAccess.WRITE || Files.exists(file)
                ? DuckDbFile.open(file, opening)
                : DuckDbBackend.inMemory(opening);
    }

    /** A file keeps old bytes in its free blocks, so its tables are copied to a new one that takes its place. */
    @Override
    public void purge(Opening opening) throws SQLException {
        Path file = DuckDbFile.realPath(opening.settings());
        Path fresh = file.resolveSibling(file.getFileName() + ".new");
        try {
            for (String leftover : List.of("", ".wal")) {
                Files.deleteIfExists(Path.of(fresh + leftover));
            }
            try (DuckDbBackend backend = DuckDbFile.open(file, opening)) {
                backend.copyTo(fresh);
            }
            Files.move(fresh, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new SQLException("the file %s can't be put in the place of %s".formatted(fresh, file), e);
        }
    }

    /** One process at a time can write a file, so the lock is for all its schemas. */
    @Override
    public Optional<Lock> lock(ConnectionSettings settings, Set<Name> schemas) throws SQLException {
        return DuckDbLock.beside(DuckDbFile.realPath(settings));
    }
}
