package org.vaultwright.core.run.duckdb;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.project.ConnectionSettings;
import org.vaultwright.core.run.Connector;
import org.vaultwright.core.run.DatabaseAccess;
import org.vaultwright.core.run.Failure;

/**
 * This process's hold on one database file. The file's lock belongs to the whole process and ends
 * when any instance lets go, so all instances stay open until the last user has left.
 */
final class DuckDbFile {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final Duration RETRY = Duration.ofMillis(100);
    private static final Pattern LOCKED =
            Pattern.compile("Could not set lock|being used by another process|already open in");
    private static final Pattern HOLDER = Pattern.compile("(?:held|open) in\\s+(.*?\\(PID \\d+\\))");
    private static final Map<Path, DuckDbFile> FILES = new ConcurrentHashMap<>();

    private final List<DuckDbInstance> instances = new ArrayList<>();
    private @Nullable DuckDbInstance writable;
    private int users;

    private DuckDbFile() {}

    /** The same path for every name of a file, whether it exists yet or not. */
    static Path realPath(ConnectionSettings settings) throws SQLException {
        Path file = Path.of(settings.file());
        Path existing = nearestExisting(file);
        try {
            return existing.toRealPath().resolve(existing.relativize(file));
        } catch (IOException e) {
            throw new SQLException("the path %s can't be followed".formatted(file), e);
        }
    }

    static Path nearestExisting(Path file) {
        return Stream.iterate(file, Objects::nonNull, Path::getParent)
                .filter(Files::exists)
                .findFirst()
                .orElse(file);
    }

    /** Waits a while for whoever is in the way. */
    static DuckDbBackend open(Path path, Connector.Opening opening) throws SQLException {
        DuckDbFile file = FILES.computeIfAbsent(path, key -> new DuckDbFile());
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        boolean told = false;
        while (true) {
            String holder = "another task of this program";
            try {
                Optional<DuckDbInstance> instance = file.enter(opening);
                if (instance.isPresent()) {
                    return new DuckDbBackend(instance.get(), file::leave);
                }
            } catch (SQLException e) {
                String said = String.valueOf(e.getMessage());
                if (!LOCKED.matcher(said).find()) {
                    throw e;
                }
                holder = HOLDER.matcher(said)
                        .results()
                        .findFirst()
                        .map(found -> found.group(1))
                        .orElse("another program");
                if (!told) {
                    opening.cancellation()
                            .tellOfWait("The database %s is in use by %s. Waiting for at most %s seconds."
                                    .formatted(path, holder, PATIENCE.toSeconds()));
                    told = true;
                }
            }
            if (System.nanoTime() - deadline > 0) {
                throw new Failure("The database %s is in use by %s. Close it there or let it finish, and try again."
                        .formatted(path, holder));
            }
            opening.cancellation().pause(RETRY);
        }
    }

    private synchronized Optional<DuckDbInstance> enter(Connector.Opening opening) throws SQLException {
        DatabaseAccess access = opening.access();
        if (writable != null) {
            if (access == DatabaseAccess.SEALED || access == DatabaseAccess.TRIAL) {
                return Optional.empty();
            }
            users++;
            return Optional.of(writable);
        }
        if (access == DatabaseAccess.WRITE && users > 0) {
            return Optional.empty();
        }
        DuckDbInstance instance = DuckDbInstance.start(opening, true);
        instances.add(instance);
        writable = access == DatabaseAccess.WRITE ? instance : null;
        users++;
        return Optional.of(instance);
    }

    private synchronized void leave() throws SQLException {
        if (--users == 0) {
            List<DuckDbInstance> idle = List.copyOf(instances);
            instances.clear();
            writable = null;
            for (DuckDbInstance instance : idle) {
                instance.close();
            }
        }
    }
}
