package org.vaultwright.core.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.function.Predicate.not;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.Layer;
import org.vaultwright.core.model.project.Project;

/** Finds, reads and writes a project's files on disk. */
final class ProjectFolder {
    private final Path root;

    ProjectFolder(Path root) {
        this.root = root;
    }

    /** Whether reading the project would find a file at this relative path. */
    static boolean isProjectFile(Path path) {
        boolean visible = IntStream.range(0, path.getNameCount()).noneMatch(at -> isHidden(path.getName(at)));
        return path.equals(Project.SETTINGS_FILE) || (Layer.of(path).isPresent() && !path.isAbsolute() && visible);
    }

    List<ParsedFile> readAll() {
        List<ParsedFile> documents = new ArrayList<>(List.of(read(Project.SETTINGS_FILE)));
        if (Files.exists(root.resolve(Project.SETTINGS_FILE))) {
            readModelsIn(Path.of(""), documents);
        }
        return documents;
    }

    private void readModelsIn(Path folder, List<ParsedFile> documents) {
        try (Stream<Path> entries = Files.list(root.resolve(folder))) {
            for (Path entry : entries.filter(not(ProjectFolder::isHidden)).toList()) {
                Path path = folder.resolve(entry.getFileName());
                if (!Files.isDirectory(entry)) {
                    Layer.of(path).ifPresent(layer -> documents.add(read(path)));
                } else if (!Files.isSymbolicLink(entry) && !Files.exists(entry.resolve(Project.SETTINGS_FILE))) {
                    readModelsIn(path, documents);
                }
            }
        } catch (IOException e) {
            documents.add(ParsedFile.unopened(FileFault.UNREADABLE.at(
                    Place.of(folder), 1, "The folder can't be searched for models: " + reason(e) + ".")));
        }
    }

    private ParsedFile read(Path path) {
        Place place = Place.of(path);
        try {
            BasicFileAttributes file = Files.readAttributes(root.resolve(path), BasicFileAttributes.class);
            if (!file.isRegularFile()) {
                return ParsedFile.unopened(FileFault.UNREADABLE.at(place, 1, "This is not an ordinary file."));
            }
            if (file.size() > FileLimits.SIZE) {
                return ParsedFile.unopened(FileFault.OVER_LIMIT.at(place, 1, FileLimits.TOO_LARGE));
            }
            return decoded(path, Files.readAllBytes(root.resolve(path)));
        } catch (IOException e) {
            boolean noProject = e instanceof NoSuchFileException && path.equals(Project.SETTINGS_FILE);
            return ParsedFile.unopened(FileFault.UNREADABLE.at(
                    place,
                    1,
                    noProject
                            ? root + " is not a project: it has no " + path + ". Start one with: vaultwright init"
                            : "The file can't be read: " + reason(e) + "."));
        }
    }

    private static ParsedFile decoded(Path path, byte[] saved) {
        ByteBuffer bytes = ByteBuffer.wrap(saved);
        try {
            return ParsedFile.parse(
                    path, FileText.of(UTF_8.newDecoder().decode(bytes).toString()));
        } catch (CharacterCodingException e) {
            int line = new LineIndex(new String(saved, 0, bytes.position(), UTF_8)).numberAt(bytes.position());
            return ParsedFile.unopened(FileFault.NOT_UTF8.at(
                    Place.of(path), line, "This isn't UTF-8 text. Save the file again with the encoding UTF-8."));
        }
    }

    /** Refuses to go on if someone else has written to the file since it was known to be like this. */
    void requireUnchanged(Path path, Optional<FileText> known) throws IOException {
        if (Files.exists(root.resolve(path)) && !read(path).saved().equals(known)) {
            throw new IOException(path + " has changed on disk since it was read. Nothing was saved.");
        }
    }

    /** Every new text is on disk beside its file before the first file is replaced, so a full disk changes nothing. */
    void write(Map<Path, FileText> texts, List<Path> removed) throws IOException {
        Map<Path, Path> staged = new LinkedHashMap<>();
        try {
            for (Map.Entry<Path, FileText> text : texts.entrySet()) {
                Path file = root.resolve(text.getKey());
                Path target = Files.exists(file) ? file.toRealPath() : file;
                Path draft = target.resolveSibling("." + UUID.randomUUID() + ".tmp");
                staged.put(draft, target);
                stage(draft, target, text.getValue());
            }
            for (Map.Entry<Path, Path> move : staged.entrySet()) {
                Files.move(move.getKey(), move.getValue(), StandardCopyOption.ATOMIC_MOVE);
            }
            for (Path path : removed) {
                remove(root.resolve(path), staged.values());
            }
        } catch (IOException e) {
            throw new IOException("The project in " + root + " can't be saved: " + reason(e) + ".", e);
        } finally {
            for (Path draft : staged.keySet()) {
                if (Files.exists(draft)) {
                    Files.delete(draft);
                }
            }
        }
    }

    private static void stage(Path draft, Path target, FileText text) throws IOException {
        Files.createDirectories(draft.getParent());
        if (Files.exists(target)) {
            // For its permissions: a private file must not become readable.
            Files.copy(target, draft, StandardCopyOption.COPY_ATTRIBUTES);
        }
        Files.write(
                draft,
                text.bytes(),
                StandardOpenOption.CREATE,
                StandardOpenOption.TRUNCATE_EXISTING,
                StandardOpenOption.WRITE,
                StandardOpenOption.SYNC);
    }

    /** Where letter case doesn't tell files apart, the old name of a renamed file is the new file. */
    private static void remove(Path file, Collection<Path> written) throws IOException {
        if (Files.exists(file) && !written.contains(file.toRealPath())) {
            Files.delete(file);
        }
    }

    private static boolean isHidden(Path path) {
        return path.getFileName().toString().startsWith(".");
    }

    private static String reason(IOException e) {
        if (e instanceof AccessDeniedException) {
            return "permission denied";
        }
        return e instanceof NoSuchFileException ? "no such file or folder" : String.valueOf(e.getMessage());
    }
}
