package org.vaultwright.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the list of checks in the docs to the codes that the source can raise. */
class FindingCodesTest {
    private static final Path PROJECT = Path.of("..");

    @Test
    void theDocsListExactlyTheCodesThatExist() throws IOException {
        Set<String> raised = new TreeSet<>();
        for (String module : List.of("modeler-core", "modeler-codegen")) {
            raised.addAll(codes(PROJECT.resolve(module + "/src/main/java"), "\"([A-Z]{2}\\d{3})\""));
        }

        assertThat(codes(PROJECT.resolve("docs/checks"), "(?m)^\\| `?([A-Z]{2}\\d{3})`? "))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(raised);
    }

    private static Set<String> codes(Path folder, String pattern) throws IOException {
        Set<String> codes = new TreeSet<>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Pattern.compile(pattern)
                        .matcher(Files.readString(file))
                        .results()
                        .forEach(found -> codes.add(found.group(1)));
            }
        }
        return codes;
    }
}
