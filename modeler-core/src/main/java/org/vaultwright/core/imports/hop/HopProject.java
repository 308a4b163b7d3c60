package org.vaultwright.core.imports.hop;

import static java.util.function.Predicate.not;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.vaultwright.core.model.value.ModelPaths;
import org.vaultwright.core.run.Failure;

/** What surrounds Hop's models: the project's variables, its metadata and its source catalog. */
final class HopProject {
    private static final String SETTINGS = "project-config.json";
    private static final String HOME = "${PROJECT_HOME}";
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{([A-Za-z_]\\w*)}");

    private final Path home;
    private final Map<String, String> variables = new HashMap<>();
    private final Map<Path, List<HopNode>> folders = new HashMap<>();
    private final Path metadata;

    HopProject(Path home) throws IOException {
        this.home = home;
        Path file = home.resolve(SETTINGS);
        HopNode settings = Files.isRegularFile(file) ? HopFiles.json(file) : new HopNode("");
        settings.child("config")
                .items("variables")
                .forEach(each -> variables.put(each.text("name"), each.text("value")));
        metadata = home.resolve(path(settings.text("metadataBaseFolder", "metadata"), home));
    }

    /** The nearest folder upwards that holds a Hop project, or else the one that holds the path. */
    static Path homeOf(Path path) {
        Path folder = Files.isDirectory(path) ? path : path.resolveSibling("");
        return Stream.iterate(folder, Objects::nonNull, Path::getParent)
                .filter(HopProject::isHome)
                .findFirst()
                .orElse(folder);
    }

    static boolean isHome(Path folder) {
        return Files.isRegularFile(folder.resolve(SETTINGS)) || Files.isDirectory(folder.resolve("metadata/rdbms"));
    }

    Path home() {
        return home;
    }

    String label(Path file) {
        return file.startsWith(home) ? ModelPaths.between(home.resolve(SETTINGS), file) : file.toString();
    }

    /** The file that a text names, with the project's variables filled in. */
    Path path(String text, Path from) {
        String filled = VARIABLE.matcher(text)
                .replaceAll(use -> Matcher.quoteReplacement(variables.getOrDefault(use.group(1), use.group())));
        try {
            return from.resolve(filled.replace(HOME, home.toString()).replace('\\', '/'))
                    .normalize();
        } catch (InvalidPathException e) {
            throw new Failure("The Hop project names a path that can't exist here: " + e.getMessage());
        }
    }

    /** Whether a path needs a variable that only Hop's environment sets. */
    boolean dependsOnEnvironment(String text) {
        return VARIABLE.matcher(path(text, home).toString()).find();
    }

    /** A variable's value in the project becomes its fallback. This is never for a secret. */
    String withFallbacks(String text) {
        return VARIABLE.matcher(text.replace(HOME, home.toString())).replaceAll(use -> {
            String value = variables.getOrDefault(use.group(1), "");
            return Matcher.quoteReplacement(
                    value.isEmpty() || value.contains("}") ? use.group() : "${" + use.group(1) + ":-" + value + "}");
        });
    }

    Optional<HopNode> metadata(String kind, String name) {
        return named(entries(metadata.resolve(kind)).stream(), name);
    }

    /** A source in any of the catalogs that are kept as files. */
    Optional<HopNode> source(String name) {
        Stream<String> catalogs = entries(metadata.resolve("data-catalog")).stream()
                .map(catalog -> catalog.child("catalog").child("FILE").text("storageDirectory"))
                .filter(not(String::isEmpty));
        return named(
                Stream.concat(catalogs, Stream.of("catalog-data"))
                        .flatMap(folder -> entries(path(folder, home)).stream())
                        .filter(entry -> !entry.child("dvSource").children().isEmpty()),
                name);
    }

    private static Optional<HopNode> named(Stream<HopNode> entries, String name) {
        return entries.filter(entry -> entry.text("name").equalsIgnoreCase(name))
                .findFirst();
    }

    private List<HopNode> entries(Path folder) {
        return folders.computeIfAbsent(folder, key -> {
            try {
                List<HopNode> entries = new ArrayList<>();
                for (Path file : HopFiles.below(folder)) {
                    if (file.toString().endsWith(".json")) {
                        entries.add(HopFiles.json(file));
                    }
                }
                return entries;
            } catch (IOException e) {
                throw new Failure("The folder " + folder + " can't be read: " + e.getMessage());
            }
        });
    }
}
