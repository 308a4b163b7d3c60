package org.vaultwright.core.model.project;

import static java.util.Comparator.comparing;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.vaultwright.core.model.Model;

/**
 * A project's files. Paths are normalized and relative to the project's folder.
 *
 * @param unreadable the files that exist and don't parse
 */
@RecordBuilder
public record Project(ProjectSettings settings, List<ModelFile> files, List<Path> unreadable)
        implements ProjectBuilder.With {
    public static final Path SETTINGS_FILE = Path.of("vaultwright.yaml");

    public record ModelFile(Path path, Model model) {}

    /** False while the project file can't be read. What it would define is then unknown, and not to be reported as missing. */
    public boolean hasSettings() {
        return !unreadable.contains(SETTINGS_FILE);
    }

    public Optional<Model> model(Path path) {
        return files.stream()
                .filter(file -> file.path().equals(path))
                .map(ModelFile::model)
                .findFirst();
    }

    /** Replaces the model at this path, or adds it. */
    public Project withModel(Path path, Model model) {
        Stream<ModelFile> others = files.stream().filter(file -> !file.path().equals(path));
        return withFiles(Stream.concat(others, Stream.of(new ModelFile(path, model)))
                .sorted(comparing(ModelFile::path))
                .toList());
    }
}
