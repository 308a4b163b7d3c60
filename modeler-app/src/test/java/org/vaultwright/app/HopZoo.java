package org.vaultwright.app;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.commons.io.file.PathUtils;

/** An invented Hop project that has a card of every kind. */
public final class HopZoo {
    private HopZoo() {}

    public static Path copyTo(Path folder) throws IOException {
        PathUtils.copyDirectory(Path.of("src/test/resources/org/vaultwright/app/hop"), folder);
        return folder;
    }
}
