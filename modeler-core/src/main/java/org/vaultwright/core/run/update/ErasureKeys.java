package org.vaultwright.core.run.update;

import static java.util.function.Predicate.not;

import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.vaultwright.core.finding.NearestName;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.ModelPaths;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.HubTable;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.TableLists;
import org.vaultwright.core.run.Failure;

/** The hub and the keys of an erasure, as a user gives them. */
public final class ErasureKeys {
    private ErasureKeys() {}

    /** {@code word} is a hub's name, with its model file and a colon before it if several vaults have such a hub. */
    public static HubTable hubNamed(ResolvedProject project, String word) {
        List<HubTable> all = TableLists.ofType(HubTable.class, project.tables());
        Name name = Name.of(word.substring(word.lastIndexOf(':') + 1));
        List<HubTable> named = all.stream()
                .filter(hub -> hub.name().equals(name)
                        && (!word.contains(":") || Name.of(word).equals(Name.of(spelled(hub)))))
                .toList();
        if (named.size() > 1) {
            throw new Failure("Several vaults have a hub %s. Write one of %s."
                    .formatted(name, named.stream().map(ErasureKeys::spelled).toList()));
        }
        return named.stream()
                .findFirst()
                .orElseThrow(() -> new Failure("There is no hub '%s'. %s"
                        .formatted(
                                word,
                                NearestName.hint(name, Named.names(all), 20)
                                        .orElse("Run 'vaultwright check' to see why the models have none."))));
    }

    /** Words that follow each other are the parts of one key. */
    public static List<List<String>> typed(HubTable hub, List<String> words) {
        int parts = Math.max(1, hub.businessKeys().size());
        return IntStream.iterate(0, start -> start < words.size(), start -> start + parts)
                .mapToObj(start -> words.subList(start, Math.min(words.size(), start + parts)))
                .toList();
    }

    /** A key on each line. Only one of several parts is split at its commas. */
    public static List<List<String>> inLines(HubTable hub, String text) {
        return text.lines()
                .filter(not(String::isBlank))
                .map(line -> List.of(line.split(",", hub.businessKeys().size())))
                .toList();
    }

    /** A key in each row of a CSV file in UTF-8. A first row that names the business keys is a header. */
    public static List<List<String>> inFile(HubTable hub, Path file) {
        try (Reader text = new InputStreamReader(
                        BOMInputStream.builder().setPath(file).get(), StandardCharsets.UTF_8.newDecoder());
                CSVParser rows = CSVFormat.DEFAULT.parse(text)) {
            List<List<String>> keys = rows.stream()
                    .map(CSVRecord::toList)
                    .filter(parts -> !parts.stream().allMatch(String::isBlank))
                    .limit(Corrector.MOST_KEYS + 2L)
                    .toList();
            boolean hasHeader = !keys.isEmpty()
                    && keys.get(0).stream().map(Name::of).toList().equals(Named.names(hub.businessKeys()));
            return keys.subList(hasHeader ? 1 : 0, keys.size());
        } catch (IOException | UncheckedIOException e) {
            throw new Failure(
                    "%s can't be read as CSV in UTF-8: %s".formatted(file, ExceptionUtils.getRootCauseMessage(e)));
        }
    }

    private static String spelled(HubTable hub) {
        return ModelPaths.between(Project.SETTINGS_FILE, hub.home().file()) + ":" + hub.name();
    }
}
