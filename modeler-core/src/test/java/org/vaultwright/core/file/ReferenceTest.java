package org.vaultwright.core.file;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.vaultwright.core.check.ModelChecks;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.Layer;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.project.ProjectSettings;
import org.vaultwright.core.resolved.RunContext;
import org.vaultwright.core.resolver.ProjectResolver;

/** Holds the manual's page on files to what the reader takes. */
class ReferenceTest {
    private static final Path PAGE = Path.of("..", "docs", "files.md");

    @ParameterizedTest
    @MethodSource("kindsOfFile")
    void everySettingHasARowInItsOwnTableOrIsNamedInTheRowAroundIt(String kindOfFile, Class<?> content) {
        assertThat(paths(RecordShape.ofFile(content), List.of()))
                .isNotEmpty()
                .filteredOn(path -> !isDescribed(kindOfFile, path))
                .isEmpty();
    }

    static Stream<Arguments> kindsOfFile() {
        return Stream.concat(
                Stream.of(Arguments.of(Project.SETTINGS_FILE.toString(), ProjectSettings.class)),
                Stream.of(Layer.values())
                        .map(layer ->
                                Arguments.of(layer.extension(), layer.blank().getClass())));
    }

    private static boolean isDescribed(String kindOfFile, List<String> path) {
        Pattern asCode = Pattern.compile("[`{ ]" + path.get(path.size() - 1) + "[`:,}]");
        return SettingHelp.of(kindOfFile, path).isPresent()
                || IntStream.range(1, path.size())
                        .mapToObj(depth -> SettingHelp.of(kindOfFile, path.subList(0, depth)))
                        .flatMap(Optional::stream)
                        .anyMatch(asCode.asPredicate());
    }

    @Test
    void itsExamplesMakeASoundProject() throws IOException {
        Matcher examples = Pattern.compile("(?s)```yaml\n(.*?)```").matcher(Files.readString(PAGE));
        ProjectFiles files = ProjectFiles.empty(Path.of(""));
        for (String name : List.of("vaultwright.yaml", "shop.hdv", "shop.hbv", "shop.hdm")) {
            assertThat(examples.find()).isTrue();
            files = files.withText(Path.of(name), examples.group(1));
        }
        assertThat(files.findings()).isEmpty();
        assertThat(ModelChecks.of(ProjectResolver.resolve(files.project(), RunContext.at(files.root()))))
                .noneMatch(Finding::isError);
    }

    /** The keys that lead to each setting below this one. */
    private static Stream<List<String>> paths(SettingShape shape, List<String> above) {
        if (shape instanceof RecordShape fields) {
            return fields.settings().stream().flatMap(setting -> {
                List<String> path =
                        Stream.concat(above.stream(), Stream.of(setting.key())).toList();
                return Stream.concat(
                        fields.hasLongForm() ? Stream.of(path) : Stream.empty(), paths(setting.shape(), path));
            });
        }
        if (shape instanceof SettingShape.ByName byName) {
            return paths(byName.element(), above);
        }
        return shape instanceof SettingShape.Listed listed ? paths(listed.element(), above) : Stream.empty();
    }
}
