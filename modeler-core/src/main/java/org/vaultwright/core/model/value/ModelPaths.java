package org.vaultwright.core.model.value;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;

/** The paths by which one file of a project names another. Either kind of slash parts folders. */
public final class ModelPaths {
    private ModelPaths() {}

    /** The project's path of the file that this text names in {@code holder}. */
    public static Optional<Path> from(Path holder, String text) {
        try {
            return Optional.of(
                    holder.resolveSibling(text.strip().replace('\\', '/')).normalize());
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }

    /** The text by which {@code holder} names the target. */
    public static String between(Path holder, Path target) {
        Path folder = holder.getParent();
        return (folder == null ? target : folder.relativize(target)).toString().replace('\\', '/');
    }
}
