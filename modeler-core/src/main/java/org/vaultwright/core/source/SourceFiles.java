package org.vaultwright.core.source;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.resolved.ResolvedSource;

/** Finds the files that a source's pattern names. Only {@code *}, {@code ?} and {@code **} are wildcards. */
public final class SourceFiles {
    private static final Pattern REMOTE = Pattern.compile("(?s)([A-Za-z][A-Za-z0-9+.-]+:)?//.*");
    private static final Pattern WILDCARD = Pattern.compile("[*?]");

    /** Hidden files and spreadsheets' lock files are nobody's delivery. */
    private static final Pattern PASSED_OVER = Pattern.compile("(?s)(\\.|~\\$).*");

    private final ResolvedSource source;
    private final Set<String> databases;
    private final Set<Path> found = new TreeSet<>();

    private SourceFiles(ResolvedSource source, Set<String> databases) {
        this.source = source;
        this.databases = databases;
    }

    /** Whether its name is that of a kind of file that can be a source. */
    public static boolean isReadable(Path file) {
        return FileKind.known(file.toString()).isPresent();
    }

    /** In the order of their paths. A database file is never among them, since opening one releases its lock. */
    static List<SourceFile> of(ResolvedSource source, ResolvedSource.InFiles location, Set<String> databases) {
        String pattern = location.pattern().strip().replace('\\', '/');
        Place place = source.place().at("file");
        if (REMOTE.matcher(pattern).matches()) {
            throw new UnreadableSource(Finding.error(
                    "SO012",
                    place,
                    "The source %s names a remote address. Fetch the file to a local folder, and name it there.",
                    source.name()));
        }
        SourceFiles search = new SourceFiles(source, databases);
        try {
            Matcher wildcard = WILDCARD.matcher(pattern);
            int fixed = pattern.lastIndexOf('/', wildcard.find() ? wildcard.start() : pattern.length()) + 1;
            search.walk(
                    location.folder().resolve(pattern.substring(0, fixed)),
                    List.of(pattern.substring(fixed).split("/+", 0)));
        } catch (IOException | UncheckedIOException | InvalidPathException e) {
            throw new UnreadableSource(Finding.error(
                    "SO001",
                    place,
                    "The files %s of the source %s can't be listed: %s",
                    pattern,
                    source.name(),
                    e.getMessage()));
        }
        if (search.found.isEmpty() && !source.card().optional()) {
            throw new UnreadableSource(Finding.error(
                    "SO001",
                    place,
                    "No file matches %s, which the source %s reads (from the folder %s). "
                            + "Correct the path, or set optional: true if there may be no delivery.",
                    pattern,
                    source.name(),
                    location.folder()));
        }
        return search.found.stream()
                .map(path -> search.file(path, location.folder().normalize()))
                .toList();
    }

    private SourceFile file(Path path, Path folder) {
        boolean related = Objects.equals(path.getRoot(), folder.getRoot());
        Path fromFolder = related ? folder.relativize(path) : path;
        Path label = fromFolder.getNameCount() < path.getNameCount() ? fromFolder : path;
        return new SourceFile(source, path, label.toString().replace(File.separatorChar, '/'));
    }

    private void walk(Path at, List<String> segments) throws IOException {
        if (segments.isEmpty()) {
            Path file = at.normalize();
            if (Files.isRegularFile(file) && databases.stream().noneMatch(database -> belongsTo(file, database))) {
                found.add(file);
            }
            return;
        }
        String segment = segments.get(0);
        List<String> rest = segments.subList(1, segments.size());
        if (!WILDCARD.matcher(segment).find()) {
            walk(at.resolve(segment), rest);
        } else if (segment.equals("**")) {
            walk(at, rest.isEmpty() ? List.of("*") : rest);
            for (Path child : children(at, "*")) {
                if (Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)) {
                    walk(child, segments);
                }
            }
        } else {
            for (Path child : children(at, segment)) {
                walk(child, rest);
            }
        }
    }

    private static boolean belongsTo(Path file, String database) {
        return (file + ".").startsWith(database + ".");
    }

    /** Letter case doesn't count, so that a pattern finds the same files on every system. */
    private static List<Path> children(Path folder, String segment) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        Pattern wanted = Pattern.compile(
                Pattern.quote(segment).replaceAll("\\*+", "\\\\E.*\\\\Q").replace("?", "\\E.\\Q"),
                Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE | Pattern.DOTALL);
        try (Stream<Path> children = Files.list(folder)) {
            return children.filter(child -> {
                        String name = String.valueOf(child.getFileName());
                        return wanted.matcher(name).matches()
                                && !PASSED_OVER.matcher(name).matches();
                    })
                    .toList();
        }
    }
}
