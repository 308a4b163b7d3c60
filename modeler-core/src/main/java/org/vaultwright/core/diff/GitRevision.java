package org.vaultwright.core.diff;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.vaultwright.core.file.ProjectFiles;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.ModelPaths;
import org.vaultwright.core.run.Failure;

/** A project's files as a git repository holds them. It asks the {@code git} on the path. */
public final class GitRevision {
    private GitRevision() {}

    /** Whether the folder lies in a repository. */
    public static boolean covers(Path root) {
        return Stream.iterate(root, Objects::nonNull, Path::getParent)
                .anyMatch(folder -> Files.exists(folder.resolve(".git")));
    }

    /** Empty where the project's folder had no files at that revision. */
    public static ProjectFiles read(Path root, String revision) {
        String commit = git(root, "rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{commit}")
                .orElseThrow(() ->
                        new Failure("'%s' is no revision of a git repository that holds %s.".formatted(revision, root)))
                .strip();
        List<Path> paths = Stream.of(git(root, "ls-tree", "-r", "-z", "--name-only", commit)
                        .orElse("")
                        .split("\0"))
                .filter(name -> name.endsWith(Project.SETTINGS_FILE.toString()) || name.matches("(?i).*\\.h(dv|bv|dm)"))
                .map(Path::of)
                .toList();
        List<Path> otherProjects = paths.stream()
                .filter(path -> path.endsWith(Project.SETTINGS_FILE))
                .flatMap(path -> Stream.ofNullable(path.getParent()))
                .toList();
        Map<Path, String> texts = new HashMap<>();
        for (Path path : paths) {
            if (otherProjects.stream().noneMatch(path::startsWith)) {
                git(root, "cat-file", "blob", commit + ":./" + ModelPaths.between(Project.SETTINGS_FILE, path))
                        .ifPresent(text -> texts.put(path, text));
            }
        }
        return ProjectFiles.of(root, texts);
    }

    /** What the command prints; empty if it fails. */
    private static Optional<String> git(Path folder, String... arguments) {
        try {
            Process git = new ProcessBuilder(Stream.concat(Stream.of("git"), Stream.of(arguments))
                            .toList())
                    .directory(folder.toFile())
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            String printed = new String(git.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            return git.waitFor() == 0 ? Optional.of(printed) : Optional.empty();
        } catch (IOException e) {
            throw new Failure("git can't be started. Install it, or compare with a folder or the database.");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Failure("Cancelled.");
        }
    }
}
