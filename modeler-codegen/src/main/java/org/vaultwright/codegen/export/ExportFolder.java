package org.vaultwright.codegen.export;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.vaultwright.core.run.Failure;

/**
 * A folder that an export is written to. It keeps a list of what it wrote, with digests, and replaces or
 * removes only files that still match that list.
 */
public final class ExportFolder {
    private static final Pattern ENTRY = Pattern.compile("([0-9a-f]{64})  (.+)");
    private static final int NAMED = 5;

    private final Path folder;
    private final Path list;

    private record Entry(String digest, String path) {}

    /** Each {@code format} has a list of its own, so that several can share a folder. */
    public ExportFolder(Path folder, String format) {
        this.folder = folder.toAbsolutePath().normalize();
        this.list = this.folder.resolve(".vaultwright-" + format);
    }

    /** Writes all of the export, or throws before it has touched anything. */
    public void write(Export export) {
        try {
            Set<Entry> earlier = listed();
            refuseOthersFiles(export, earlier);
            List<Entry> entries = export.files().entrySet().stream()
                    .map(file -> new Entry(digest(file.getValue().getBytes(StandardCharsets.UTF_8)), file.getKey()))
                    .toList();
            // Until the end both versions are listed, so that an export which is cut off can be repeated.
            list(Stream.concat(earlier.stream(), entries.stream()).distinct());
            for (Map.Entry<String, String> file : export.files().entrySet()) {
                replace(folder.resolve(file.getKey()), file.getValue());
            }
            for (Entry old : earlier) {
                if (!export.files().containsKey(old.path()) && isUntouched(old.path(), earlier)) {
                    Files.delete(folder.resolve(old.path()));
                }
            }
            list(entries.stream());
        } catch (IOException e) {
            throw new Failure("The export can't be written to %s: %s (%s). Choose a folder that you may write to."
                    .formatted(folder, e.getMessage(), e.getClass().getSimpleName()));
        }
    }

    private void refuseOthersFiles(Export export, Set<Entry> earlier) throws IOException {
        List<String> inTheWay = new ArrayList<>();
        for (String path : export.files().keySet()) {
            if (Files.exists(folder.resolve(path), LinkOption.NOFOLLOW_LINKS) && !isUntouched(path, earlier)) {
                inTheWay.add(path);
            }
        }
        if (!inTheWay.isEmpty()) {
            String more = inTheWay.size() > NAMED ? " and " + (inTheWay.size() - NAMED) + " more" : "";
            throw new Failure(
                    "Nothing was exported: %s has files that no export wrote, or that were edited since: %s%s. Move them away, or choose another folder."
                            .formatted(folder, inTheWay.stream().limit(NAMED).collect(joining(", ")), more));
        }
    }

    private boolean isUntouched(String path, Set<Entry> entries) throws IOException {
        Path file = folder.resolve(path);
        return Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
                && file.toRealPath().startsWith(folder.toRealPath())
                && entries.contains(new Entry(digest(Files.readAllBytes(file)), path));
    }

    /** A checkout that changes line ends is no edit. */
    private static String digest(byte[] content) {
        return DigestUtils.sha256Hex(new String(content, StandardCharsets.UTF_8).replace("\r\n", "\n"));
    }

    private Set<Entry> listed() throws IOException {
        return !Files.exists(list)
                ? Set.of()
                : Files.readAllLines(list).stream()
                        .map(ENTRY::matcher)
                        .filter(Matcher::matches)
                        .map(line -> new Entry(line.group(1), line.group(2)))
                        .collect(toSet());
    }

    private void list(Stream<Entry> entries) throws IOException {
        replace(
                list,
                entries.map(entry -> entry.digest() + "  " + entry.path() + "\n")
                        .collect(joining()));
    }

    /** In one move, since a scheduler may be reading the file. */
    private static void replace(Path file, String text) throws IOException {
        Files.createDirectories(requireNonNull(file.getParent()));
        Path draft = Files.writeString(file.resolveSibling("." + UUID.randomUUID()), text);
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }
}
