package org.vaultwright.core.file;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.params.provider.Arguments.arguments;
import static org.vaultwright.core.file.Library.FILES;
import static org.vaultwright.core.file.Library.VAULT;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.project.Project;

class FaultsTest {
    static Stream<Arguments> faults() {
        return Stream.of(
                arguments("", "FI005", 1, "empty"),
                arguments("# nothing yet\n", "FI005", 1, "empty"),
                arguments("id,name\n1,Ann\n", "FI005", 1, "no settings"),
                arguments("connection: main\n", "FI005", 1, "format: 1"),
                arguments("```yaml\nformat: 1\n```\n", "FI004", 1, "Markdown"),
                arguments("format: one\n", "FI005", 1, "whole number"),
                arguments("\nformat: 2\nfutureKey: x\n", "FI005", 2, "format 2"),
                arguments("<?xml version=\"1.0\"?>\n<data-vault-model/>\n", "FI004", 1, "Apache Hop"),
                arguments("format: 1\nhubs:\n\th: {}\n", "FI004", 3, "tab"),
                arguments("format: 1\nhubs:\n  h:\n    hashKey: a\n   feeds: []\n", "FI004", 5, "indentation"),
                arguments("format: 1\nhubs:\n  h:\n    hashKey: a\n      feeds: []\n", "FI004", 5, "indentation"),
                arguments("format: 1\nschema raw\nhubs: {}\n", "FI004", 2, "colon"),
                arguments("format: 1\nschema: \"raw\nhubs: {}\n", "FI004", 2, "never closed"),
                arguments("format: 1\nfolded: [a, b\nhubs: {}\n", "FI004", 2, "closing bracket"),
                arguments("format: 1\nsources:\n  s: {file: ${DIR}/s.csv}\n", "FI004", 3, "\"${NAME}\""),
                arguments("format: 1\nsources:\n  s: {file: \"C:\\data\\s.csv\"}\n", "FI004", 3, "backslash"),
                arguments("format: 1\nsources:\n  s: {where: a in (1, 2)}\n", "FI004", 3, "comma needs quotes"),
                arguments("format: 1\nsources:\n  s:\n    file: *.csv\n", "FI004", 4, "quotes"),
                arguments("format: 1\nsources:\n  s:\n    deleted: !active\n", "FI004", 4, "quotes"),
                arguments("format: 1\ntests:\n  t: {{ ref('a') }}\n", "FI004", 3, "quotes"),
                arguments(
                        "format: 1\n<<<<<<< HEAD\nschema: a\n=======\nschema: b\n>>>>>>> other\n",
                        "FI004",
                        2,
                        "merge conflict"),
                arguments("format: 1\n---\nformat: 1\n", "FI004", 2, "second document"),
                arguments("format: 1\nschema: a\0\n", "FI004", 2, "control character"),
                arguments("format: 1\n# off\u2028external: true\n", "FI004", 2, "control character"),
                arguments("format: 1\nfolded: &a [*a]\n", "FI004", 2, "alias"),
                arguments("format: 1\nHubs: {}\n", "FI006", 2, "Did you mean 'hubs'?"),
                arguments("format: 1\nhashing:\n  colour: red\n", "FI006", 3, "nearest known key is"),
                arguments("format: 1\nschema: a\nschema: b\n", "FI007", 3, "line 2"),
                arguments("format: 1\nhubs:\n  h: {}\n  H: {}\n", "FI007", 4, "letter case"),
                arguments("format: 1\nhubs:\n  - name: h\n", "FI008", 3, "no dashes"),
                arguments("format: 1\nhubs:\n  h:\n    businessKeys: a, b\n", "FI008", 4, "[a, b]"),
                arguments("format: 1\nfolded:\n  - a\n  -\n", "FI008", 4, "Item 2 of 'folded' is empty"),
                arguments("format: 1\nlayout:\n  h:\n", "FI008", 3, "[320, 180]"),
                arguments("format: 1\nexternal: maybe\n", "FI009", 2, "true or false"),
                arguments("format: 1\nsnapshots:\n  s: {openEnd: 2024-02-30}\n", "FI009", 3, "2024-02-30"),
                arguments("format: 1\nfolded: " + "[".repeat(50_000), "FI003", 2, "32 levels"),
                arguments("format: 1\nschema: " + "x".repeat(FileLimits.LINE_LENGTH), "FI003", 2, "100000 characters"),
                arguments("#\n".repeat(FileLimits.SIZE / 2 + 1), "FI003", 1, "4 MB"),
                arguments(aliasBomb(), "FI003", 2, "aliases"));
    }

    private static String aliasBomb() {
        return IntStream.range(1, 30)
                .mapToObj(n -> ", &a%d [*a%d, *a%d, *a%d]".formatted(n, n - 1, n - 1, n - 1))
                .collect(joining("", "format: 1\nfolded: [&a0 x", "]"));
    }

    @ParameterizedTest(name = "{index}: {3}")
    @MethodSource("faults")
    void aFaultHasItsLineAndItsCause(String text, String code, int line, String cause) {
        ProjectFiles files = FILES.withText(VAULT, text);
        assertThat(files.findings()).singleElement().satisfies(finding -> {
            assertThat(finding.message()).contains(cause);
            assertThat(finding.code()).isEqualTo(code);
            assertThat(finding.line()).isEqualTo(line);
        });
        assertThat(files.project().unreadable()).containsExactly(VAULT);
        assertThat(files.project().model(VAULT)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"format: 1\nhubs:\n\u00A0\u00A0h: {}\n", "format: 1\n\nschema:\u00A0raw\nhubs: {}\n"})
    void aNoBreakSpaceIsNamedBeforeTheFaultsThatItCauses(String text) {
        Finding first = FILES.withText(VAULT, text).findings().get(0);
        assertThat(first.message()).contains("no-break space");
        assertThat(first.line()).isEqualTo(3);
    }

    @Test
    void allFaultsComeAtOnceAndTheirSuggestionsMendThem() {
        ProjectFiles files = FILES.withText(VAULT, """
                format: 1
                satelites:
                  s:
                    knd: status  # kept
                    compare: exakt
                """);
        assertThat(files.findings())
                .extracting(Finding::line, Finding::suggestion)
                .containsExactly(tuple(2, "satellites"), tuple(4, "kind"), tuple(5, "exact"));
        for (int left = 3; left > 0; left--) {
            Finding first = files.findings().get(0);
            files = files.withValue(first.place(), first.suggestion());
        }
        assertThat(files.findings()).isEmpty();
        assertThat(files.text(VAULT))
                .isEqualTo("format: 1\nsatellites:\n  s:\n    kind: status  # kept\n    compare: exact\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{password: a,hunter2}",
                "{password:hunter2}",
                "{password: [hunter2]}",
                "{password: {hunter2}}",
                "{password: *hunter2}",
                "{password: &hunter2}",
                "{password: !hunter2 }",
                "{password: !hunter2!x }",
                "{password: @hunter2}",
                "{password: \"hunter2}",
                "{password: \"\\xhunter2\"}",
                "{password: ${P:-hunter2}}",
                "{pasword: hunter2}",
                "{password: hunter2, password: hunter2}",
                "{properties: {token:hunter2}}",
                "postgresql://me:hunter2@localhost/db",
                "\n    password: hunter2: x",
                "\n    password:hunter2"
            })
    void noMessageHoldsASecret(String connection) {
        List<Finding> findings = FILES.withText(
                        Project.SETTINGS_FILE, "format: 1\nconnections:\n  main: " + connection + "\n")
                .findings();
        assertThat(findings).isNotEmpty();
        assertThat(findings.toString()).doesNotContain("hunter2");
    }
}
