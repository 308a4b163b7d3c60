package org.vaultwright.core.file;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.Layer;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.project.ProjectSettings;

/** A line of help for each setting. It comes from the tables of the manual's page on files, which the build puts beside this class. */
public final class SettingHelp {
    private static final Pattern KEY = Pattern.compile("`(\\w+)`");
    /** In the head of a table that is about a part of a card: "an input's key". */
    private static final Pattern PART = Pattern.compile("(\\w+)`?'s ");

    private static final String EVERY_MODEL = "In every model";
    private static final List<Line> LINES = read();

    /**
     * @param chapter the heading that names its kind of file
     * @param section the key of the cards that it is about; empty at the top of a file
     * @param parts where it is about a part of a card, the starts of the keys that such parts stand under
     */
    private record Line(String chapter, String section, List<String> parts, String key, String meaning) {
        /** How well it fits the last of these settings, which has its key: 0 for not at all. */
        int fit(String kindOfFile, List<String> settings) {
            String parent = settings.size() == 1
                    ? ""
                    : settings.get(settings.size() - 2).toLowerCase(Locale.ROOT);
            boolean inChapter = chapter.contains(kindOfFile);
            if (parts.isEmpty()
                    ? !section.isEmpty() && parent.startsWith(section)
                    : parts.stream().anyMatch(parent::startsWith)) {
                return inChapter ? 4 : 3;
            } else if (!parts.isEmpty()) {
                return settings.size() > 2 && settings.get(0).equalsIgnoreCase(section) ? 2 : 0;
            }
            return chapter.equals(EVERY_MODEL) || (inChapter && section.isEmpty() && parent.isEmpty()) ? 1 : 0;
        }
    }

    private SettingHelp() {}

    /** Of the setting at a place, or else of the nearest one around it that has a line. Empty if none has. */
    public static String at(Place place) {
        Class<?> content = Layer.of(place.file())
                .<Class<?>>map(layer -> layer.blank().getClass())
                .orElse(ProjectSettings.class);
        List<String> settings = settingsOn(RecordShape.ofFile(content), place.keys());
        String kind = Layer.of(place.file()).map(Layer::extension).orElse(Project.SETTINGS_FILE.toString());
        return IntStream.iterate(settings.size(), depth -> depth > 0, depth -> depth - 1)
                .mapToObj(depth -> of(kind, settings.subList(0, depth)))
                .flatMap(Optional::stream)
                .findFirst()
                .orElse("")
                .replace("`", "");
    }

    public static boolean isKey(String word) {
        return LINES.stream().anyMatch(line -> line.key().equals(word));
    }

    /** @param settings the keys from the top of a file, without the names and positions between them */
    static Optional<String> of(String kindOfFile, List<String> settings) {
        return LINES.stream()
                .filter(line ->
                        line.key().equals(settings.get(settings.size() - 1)) && line.fit(kindOfFile, settings) > 0)
                .max(comparingInt(line -> line.fit(kindOfFile, settings)))
                .map(Line::meaning);
    }

    private static List<String> settingsOn(SettingShape shape, List<String> keys) {
        if (keys.isEmpty()) {
            return List.of();
        }
        List<String> rest = keys.subList(1, keys.size());
        if (shape instanceof SettingShape.Listed listed) {
            return settingsOn(listed.element(), rest);
        } else if (shape instanceof SettingShape.ByName byName) {
            return settingsOn(byName.element(), rest);
        } else if (!(shape instanceof RecordShape fields)) {
            return List.of();
        } else {
            return fields.settings().stream()
                    .filter(setting -> setting.key().equals(keys.get(0)))
                    .findFirst()
                    .or(() -> fields.shorthands().stream().findFirst())
                    .map(setting -> Stream.concat(
                                    Stream.of(setting.key()),
                                    settingsOn(setting.shape(), setting.key().equals(keys.get(0)) ? rest : keys)
                                            .stream())
                            .toList())
                    .orElse(List.of());
        }
    }

    private static List<Line> read() {
        List<Line> lines = new ArrayList<>();
        String chapter = "";
        String section = "";
        Optional<List<String>> parts = Optional.empty();
        for (String text : page().lines().toList()) {
            List<String> cells = Stream.of(text.split("(?<!\\\\)\\|"))
                    .skip(1)
                    .map(String::strip)
                    .toList();
            if (text.startsWith("## ")) {
                chapter = text.substring(3);
                section = "";
            } else if (text.startsWith("### ")) {
                section = text.substring(text.lastIndexOf(' ') + 1).toLowerCase(Locale.ROOT);
            } else if (!text.startsWith("|")) {
                parts = Optional.empty();
            } else if (cells.get(0).endsWith("key")) {
                parts = Optional.of(PART.matcher(cells.get(0))
                        .results()
                        .map(part -> part.group(1).toLowerCase(Locale.ROOT))
                        .toList());
            } else if (parts.isPresent() && !cells.get(cells.size() - 1).isEmpty()) {
                String meaning =
                        StringUtils.capitalize(cells.get(cells.size() - 1).replaceAll("\\[([^]]*)]\\([^)]*\\)", "$1"));
                for (MatchResult key : KEY.matcher(cells.get(0)).results().toList()) {
                    lines.add(new Line(
                            chapter,
                            section,
                            parts.get(),
                            key.group(1),
                            meaning.endsWith(".") ? meaning : meaning + "."));
                }
            }
        }
        return lines;
    }

    private static String page() {
        try {
            return IOUtils.toString(requireNonNull(SettingHelp.class.getResource("files.md")), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
