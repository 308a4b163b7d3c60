package org.vaultwright.core.run;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.UserPrincipal;
import java.util.UUID;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/**
 * This process's private folder for temporary files, which may hold source data. It is locked for as long as the
 * process lives, so the next command can tell the folder of a killed one, and removes it.
 */
public final class TemporaryFolder {
    private static final String PREFIX = "vaultwright-process-";
    private static final String LOCK = "lock";

    private static @Nullable Path folder;

    /** Kept here, since a channel that nobody holds is closed and frees its lock. */
    @SuppressWarnings("UnusedVariable")
    private static @Nullable FileChannel lock;

    private TemporaryFolder() {}

    /** A path in it that nothing else uses. Whoever creates something there removes it again. */
    public static synchronized Path newPath() {
        if (folder == null) {
            try {
                folder = create();
            } catch (IOException e) {
                throw new Failure(
                        "No temporary folder can be made in %s. Free some room there, or name another with JAVA_OPTS=-Djava.io.tmpdir=DIR."
                                .formatted(FileUtils.getTempDirectoryPath()));
            }
        }
        return folder.resolve(UUID.randomUUID().toString());
    }

    private static Path create() throws IOException {
        Path created = Files.createTempDirectory(PREFIX);
        // The lock gets its name once it is held, so that no other process takes this folder for a dead one.
        Path unnamed = created.resolve("starting");
        FileChannel channel = FileChannel.open(unnamed, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        channel.lock();
        lock = channel;
        created.toFile().deleteOnExit();
        Files.move(unnamed, created.resolve(LOCK)).toFile().deleteOnExit();
        try (DirectoryStream<Path> all = Files.newDirectoryStream(created.resolveSibling(""), PREFIX + "*")) {
            for (Path other : all) {
                if (!other.equals(created)) {
                    removeIfAbandoned(other, Files.getOwner(created));
                }
            }
        }
        return created;
    }

    @SuppressWarnings("EmptyCatch")
    private static void removeIfAbandoned(Path other, UserPrincipal user) {
        try {
            if (Files.isDirectory(other, LinkOption.NOFOLLOW_LINKS)
                    && Files.getOwner(other).equals(user)) {
                boolean isFree;
                try (FileChannel channel = FileChannel.open(other.resolve(LOCK), StandardOpenOption.WRITE)) {
                    isFree = channel.tryLock() != null;
                }
                if (isFree) {
                    PathUtils.deleteDirectory(other);
                }
            }
        } catch (IOException e) {
            // Its process is just starting, or another is removing it.
        }
    }
}
