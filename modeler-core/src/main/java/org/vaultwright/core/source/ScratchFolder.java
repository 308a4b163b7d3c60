package org.vaultwright.core.source;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.FileScan;
import org.vaultwright.core.run.Cancellation;
import org.vaultwright.core.run.Failure;
import org.vaultwright.core.run.TemporaryFolder;

/** A private temporary folder for prepared copies. It is made when first needed. */
final class ScratchFolder implements AutoCloseable {
    private final Cancellation cancellation;
    private @Nullable Path folder;
    private int files;

    ScratchFolder(Cancellation cancellation) {
        this.cancellation = cancellation;
    }

    PreparedCopy copyOf(SourceFile file, List<Name> header, FileScan.Numbering numbering) throws IOException {
        return new PreparedCopy(file, newFile(".csv"), header, numbering, cancellation);
    }

    /** For a pass over a file that writes nothing. */
    void checkCancellation() {
        cancellation.check();
    }

    synchronized Path newFile(String extension) throws IOException {
        if (folder == null) {
            folder = Files.createDirectories(TemporaryFolder.newPath());
        }
        files++;
        return folder.resolve(files + extension);
    }

    @Override
    public synchronized void close() {
        try {
            if (folder != null) {
                PathUtils.deleteDirectory(folder);
            }
        } catch (IOException e) {
            throw new Failure("The temporary folder " + folder
                    + " holds copies of source files and can't be removed. Delete it.");
        } finally {
            folder = null;
        }
    }
}
