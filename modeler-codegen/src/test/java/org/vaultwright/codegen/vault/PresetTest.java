package org.vaultwright.codegen.vault;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.core.hash.KeyRecipe;
import org.vaultwright.core.model.Hashing;
import org.vaultwright.core.model.Hashing.Preset;
import org.vaultwright.core.model.value.EnumSpelling;

class PresetTest {
    private static final Hashing QUOTING = Hashing.BLANK.withPreset(Preset.DATAVAULT4DBT);
    private static final Hashing PLAIN = Hashing.BLANK.withPreset(Preset.AUTOMATE_DV);

    private static String key(Hashing hashing, @Nullable String... parts) {
        return KeyRecipe.key(
                hashing,
                Stream.of(parts).map(part -> new KeyRecipe.Part(part, false)).toList());
    }

    @Test
    void datavault4dbtQuotesEachPartAndTakesAnEmptyTextForAKey() {
        assertThat(key(QUOTING, " größe\t7 ", null, "")).isEqualTo(DigestUtils.md5Hex("\"GRÖßE7\"||^^||\"\""));
        assertThat(key(QUOTING, "x\\y\\ \"q\" ^^||"))
                .isEqualTo(DigestUtils.md5Hex(
                        "\"X\\\\Y\\ DV4DBT-QUOTE-REPLACEMENTQ\" DV4DBT-NULL-REPLACEMENTDV4DBT-CONCAT-REPLACEMENT\""));
        assertThat(key(QUOTING, null, null)).isEqualTo("0".repeat(32));
    }

    @Test
    void automateDvOnlyTrimsSpacesAndUpperCases() {
        assertThat(key(PLAIN, " größe\t", " ", "|")).isEqualTo(DigestUtils.md5Hex("GRÖßE\t||^^|||"));
        assertThat(key(PLAIN, "  ")).isEqualTo("0".repeat(32));
        assertThat(key(PLAIN.withDigest(Hashing.Algorithm.SHA256), "k")).isEqualTo(DigestUtils.sha256Hex("K"));
    }

    @ParameterizedTest
    @MethodSource("org.vaultwright.codegen.Layout#engines")
    void everyEngineLoadsTheKeysOfTheRecipeInJava(Layout layout) {
        List<String> pieces =
                List.of("a", "É", "ß", "ﬁ", " ", "\t", "\n", "\r", "\\", "\"", "'", "^^", "||", "|", "\u00a0");
        Random random = new Random(8);
        List<List<@Nullable String>> rows = Stream.generate(() -> Stream.<@Nullable String>generate(
                                () -> random.nextInt(6) == 0
                                        ? null
                                        : random.ints(random.nextInt(5), 0, pieces.size())
                                                .mapToObj(pieces::get)
                                                .collect(joining()))
                        .limit(4)
                        .toList())
                .limit(200)
                .toList();
        try (TestProject project = TestProject.in(layout)) {
            Dialect dialect = project.dialect("dv");
            project.execute(
                    "dv",
                    "create schema landing",
                    "create table landing.keys (a text, b text, c text, d text)",
                    rows.stream()
                            .map(row -> row.stream()
                                    .map(part -> part == null ? "null" : dialect.text(part))
                                    .collect(joining(", ", "(", ")")))
                            .collect(joining(", ", "insert into landing.keys values ", "")));
            for (Hashing hashing : List.of(QUOTING, PLAIN)) {
                project.write(
                        hashing.preset() + ".hdv", """
                        format: 1
                        connection: dv
                        schema: %s
                        hashing: {preset: %s}
                        sources:
                          keys: {table: landing.keys}
                        hubs:
                          hub_one: {businessKeys: [a], caseSensitive: true}
                          hub_two: {businessKeys: [b, c]}
                        links:
                          lnk_both: {ends: {one_hk: hub_one, two_hk: hub_two}, dependentKeys: [d], feeds: [keys]}
                        """.formatted(hashing.preset(), EnumSpelling.of(hashing.preset())));
            }

            project.update("2024-01-01");

            for (Hashing hashing : List.of(QUOTING, PLAIN)) {
                Set<String> expected = new HashSet<>();
                for (List<@Nullable String> row : rows) {
                    List<KeyRecipe.Part> parts = IntStream.range(0, 4)
                            .mapToObj(at -> new KeyRecipe.Part(row.get(at), at == 0))
                            .toList();
                    expected.add(KeyRecipe.linkKey(
                            hashing, List.of(parts.subList(0, 1), parts.subList(1, 3)), parts.subList(3, 4)));
                    expected.add(KeyRecipe.key(hashing, parts.subList(0, 1)));
                    expected.add(KeyRecipe.key(hashing, parts.subList(1, 3)));
                }
                assertThat(project.rows(
                                "select both_hk from %s.lnk_both union select one_hk from %<s.hub_one union select two_hk from %<s.hub_two"
                                        .formatted(hashing.preset())))
                        .containsExactlyInAnyOrderElementsOf(expected);
            }
            assertThat(project.verify()).isEmpty();
        }
    }
}
