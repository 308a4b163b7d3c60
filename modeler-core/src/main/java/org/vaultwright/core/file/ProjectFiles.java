package org.vaultwright.core.file;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.Layer;
import org.vaultwright.core.model.Model;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.project.ProjectSettings;

/**
 * The texts of a project's files at one moment, and the project that they state. It never changes: an edit gives
 * another, which shares the files that the edit didn't touch.
 *
 * <p>Paths are relative to the root. An edit that no file could hold throws {@link RefusedEdit}.
 */
public final class ProjectFiles {
    private final Path root;
    private final SortedMap<Path, ParsedFile> documents = new TreeMap<>();
    private final Project project;

    private ProjectFiles(Path root, Collection<ParsedFile> all) {
        this.root = root.toAbsolutePath().normalize();
        all.forEach(document -> documents.put(document.path(), document));
        ProjectSettings settings = ProjectSettings.BLANK;
        List<Project.ModelFile> models = new ArrayList<>();
        List<Path> unreadable = new ArrayList<>();
        for (ParsedFile document : documents.values()) {
            Object content = document.model().orElse(null);
            if (content instanceof Model model) {
                models.add(new Project.ModelFile(document.path(), model));
            } else if (content instanceof ProjectSettings stated) {
                settings = stated;
            } else {
                unreadable.add(document.path());
            }
        }
        this.project = new Project(settings, List.copyOf(models), List.copyOf(unreadable));
    }

    /** Reads the settings and every model below them. Whatever goes wrong is among the {@link #findings()}. */
    public static ProjectFiles read(Path root) {
        return new ProjectFiles(root, new ProjectFolder(root).readAll());
    }

    /** The project that these texts would be in that folder. It leaves out the files that a reading wouldn't find. */
    public static ProjectFiles of(Path root, Map<Path, String> texts) {
        return new ProjectFiles(
                root,
                texts.entrySet().stream()
                        .filter(file -> ProjectFolder.isProjectFile(file.getKey()))
                        .map(file -> ParsedFile.parse(file.getKey(), FileText.of(file.getValue())))
                        .toList());
    }

    /** A project without a file. */
    public static ProjectFiles empty(Path root) {
        return new ProjectFiles(root, List.of());
    }

    /** The nearest folder, from this file or folder upwards, that holds a project. */
    public static Optional<Path> findRoot(Path from) {
        return Stream.iterate(from.toAbsolutePath().normalize(), Objects::nonNull, Path::getParent)
                .filter(folder -> Files.isRegularFile(folder.resolve(Project.SETTINGS_FILE)))
                .findFirst();
    }

    public Path root() {
        return root;
    }

    /** The files that have no fault. The others are only named, never half-read. */
    public Project project() {
        return project;
    }

    public List<Finding> findings() {
        return documents.values().stream()
                .flatMap(document -> document.findings().stream())
                .toList();
    }

    /** The line, from 1, of the place or else of the nearest one around it that is written. */
    public int lineOf(Place place) {
        return document(place.file())
                .map(document -> document.lineOf(place.keys()))
                .orElse(1);
    }

    public List<Path> paths() {
        return List.copyOf(documents.keySet());
    }

    /** Its lines end in {@code \n} however they are saved. Empty for a file that is missing or isn't text. */
    public String text(Path path) {
        return document(path).map(ParsedFile::text).orElse("");
    }

    /** Replaces a file's text, or adds the file. */
    public ProjectFiles withText(Path path, String text) {
        return replacing(document(path)
                .map(document -> document.withText(text))
                .orElseGet(() -> ParsedFile.parse(vetted(path), FileText.of(text))));
    }

    /** Writes a finding's suggestion at its place. */
    public ProjectFiles withValue(Place place, String value) {
        return replacing(document(place.file())
                .orElseThrow(() -> new RefusedEdit(place.file() + " is no longer in the project."))
                .withValue(place.keys(), value));
    }

    /** The files that state this project, changed no more than it takes. */
    public ProjectFiles with(Project edited) {
        List<ParsedFile> next = new ArrayList<>();
        edited.unreadable().forEach(path -> document(path).ifPresent(next::add));
        if (!project.unreadable().contains(Project.SETTINGS_FILE)
                || !edited.settings().equals(project.settings())) {
            next.add(stating(Project.SETTINGS_FILE, edited.settings(), document(Project.SETTINGS_FILE)));
        } else {
            document(Project.SETTINGS_FILE).ifPresent(next::add);
        }
        for (Project.ModelFile file : edited.files()) {
            Layer layer = file.model().layer();
            if (!Layer.of(file.path()).equals(Optional.of(layer))) {
                throw new RefusedEdit("The name of " + file.path() + " must end in " + layer.extension() + ".");
            }
            next.add(stating(file.path(), file.model(), document(file.path()).or(() -> renamedTo(file, edited))));
        }
        return new ProjectFiles(root, next);
    }

    /** The files that were changed, added or removed. */
    public List<Path> changedSince(ProjectFiles earlier) {
        return Stream.concat(documents.keySet().stream(), earlier.documents.keySet().stream())
                .distinct()
                .filter(path -> !document(path)
                        .map(ParsedFile::text)
                        .equals(earlier.document(path).map(ParsedFile::text)))
                .sorted()
                .toList();
    }

    /**
     * Writes and deletes what differs from the files on disk, each in one step.
     *
     * @throws IOException with a message for the user; also if a file to be replaced is no longer as in {@code onDisk}
     */
    public void save(ProjectFiles onDisk) throws IOException {
        ProjectFolder folder = new ProjectFolder(root);
        Map<Path, FileText> texts = new TreeMap<>();
        List<Path> removed = new ArrayList<>();
        for (Path path : changedSince(onDisk)) {
            folder.requireUnchanged(path, onDisk.document(path).flatMap(ParsedFile::saved));
            document(path)
                    .ifPresentOrElse(
                            document -> document.saved().ifPresent(text -> texts.put(path, text)),
                            () -> removed.add(path));
        }
        folder.write(texts, removed);
    }

    private static ParsedFile stating(Path path, Object model, Optional<ParsedFile> present) {
        return present.map(document -> document.with(model)).orElseGet(() -> ParsedFile.of(vetted(path), model));
    }

    /** A file that goes while one with the same cards comes was renamed, and keeps its text. */
    private Optional<ParsedFile> renamedTo(Project.ModelFile added, Project edited) {
        return project.files().stream()
                .filter(old -> edited.model(old.path()).isEmpty()
                        && old.model().layer() == added.model().layer())
                .filter(old -> old.model().cards().stream()
                        .map(Card::layoutKey)
                        .toList()
                        .equals(added.model().cards().stream()
                                .map(Card::layoutKey)
                                .toList()))
                .findFirst()
                .flatMap(old -> document(old.path()))
                .map(document -> document.movedTo(vetted(added.path())));
    }

    private static Path vetted(Path path) {
        if (!ProjectFolder.isProjectFile(path.normalize())) {
            throw new RefusedEdit(
                    path
                            + " can't be a file of the project. A model lies in the project's folder or below it, isn't hidden, and ends in .hdv, .hbv or .hdm.");
        }
        return path.normalize();
    }

    private Optional<ParsedFile> document(Path path) {
        return Optional.ofNullable(documents.get(path.normalize()));
    }

    private ProjectFiles replacing(ParsedFile document) {
        return new ProjectFiles(
                root,
                Stream.concat(documents.values().stream(), Stream.of(document)).toList());
    }
}
