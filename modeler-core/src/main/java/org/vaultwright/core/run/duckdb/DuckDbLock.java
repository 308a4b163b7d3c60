package org.vaultwright.core.run.duckdb;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.vaultwright.core.run.Connector;

/** The operating system's lock on an empty file beside the database. */
record DuckDbLock(Path file, FileChannel channel) implements Connector.Lock {
    /** Closing any channel to a file frees all of this process's locks on it, so a second is never opened. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    static Optional<Connector.Lock> beside(Path database) throws SQLException {
        Path file = database.resolveSibling(database.getFileName() + ".lock");
        if (!HELD.add(file)) {
            return Optional.empty();
        }
        boolean locked = false;
        try {
            Files.createDirectories(requireNonNull(file.getParent()));
            FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            try {
                locked = channel.tryLock() != null;
                return locked ? Optional.of(new DuckDbLock(file, channel)) : Optional.empty();
            } finally {
                if (!locked) {
                    channel.close();
                }
            }
        } catch (IOException e) {
            throw new SQLException("the file %s can't be written".formatted(file), e);
        } finally {
            if (!locked) {
                HELD.remove(file);
            }
        }
    }

    @Override
    public boolean isHeld() {
        return channel.isOpen();
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            HELD.remove(file);
        }
    }
}
