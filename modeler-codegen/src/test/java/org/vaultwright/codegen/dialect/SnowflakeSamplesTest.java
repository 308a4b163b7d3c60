package org.vaultwright.codegen.dialect;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.vaultwright.codegen.TestProject.at;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Plan;
import org.vaultwright.core.plan.StepAction;

class SnowflakeSamplesTest {
    private static final String NOW = "2025-01-01";

    /** After a change that is meant, {@code -Dvaultwright.expected=write} renews the files; read their difference. */
    @ParameterizedTest
    @ValueSource(strings = {"retail", "flights", "snapshots"})
    void plansTheExpectedSql(String sample) throws IOException {
        try (TestProject project = TestProject.in(Layout.DUCKDB).withSample(sample)) {
            String script =
                    project.workspace().preview(List.of(), at(NOW), Name.of("snowflake")).plan().steps().stream()
                            .filter(step -> !step.connection().equals(Plan.FILE_READER)
                                    && !(step.action() instanceof StepAction.Copy))
                            .map(step -> "-- " + step.title() + "\n"
                                    + String.join(";\n", step.action().sql()) + ";\n")
                            .collect(joining("\n"));
            Path expected = Path.of("src/test/snowflake", sample + ".sql");
            if ("write".equals(System.getProperty("vaultwright.expected"))) {
                Files.writeString(expected, script);
            }

            assertThat(expected).usingCharset(StandardCharsets.UTF_8).hasContent(script);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"retail", "flights", "snapshots"})
    void rewrittenForTheEmbeddedEngineItLoadsTheSameTables(String sample) {
        try (TestProject rehearsed = TestProject.in(Layout.REHEARSAL).withSample(sample);
                TestProject plain = TestProject.in(Layout.DUCKDB).withSample(sample)) {
            for (String time : List.of(NOW, "2025-02-02")) {
                rehearsed.update(at(time).withPublish(true));
                plain.update(at(time).withPublish(true));
            }

            assertThat(rehearsed.contents()).isNotEmpty().containsExactlyInAnyOrderEntriesOf(plain.contents());
            assertThat(rehearsed.verify()).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({"'decimal(20,0)', false", "'decimal(22,2)', true"})
    void aColumnIsNeverWidenedByCopyingItsValues(String type, boolean refused) {
        try (TestProject project = TestProject.in(Layout.REHEARSAL)) {
            project.write("s.csv", "a,n\nK,1\n").write("v.hdv", """
                    format: 1
                    connection: dv
                    sources: {s: {file: s.csv, columns: {n: "integer"}}}
                    references: {ref: {source: s, keys: [a], attributes: [n]}}
                    """).update(NOW);
            project.edit("v.hdv", "integer", type);

            assertThat(project.check().stream()
                            .anyMatch(finding -> finding.code().equals("DV103")))
                    .isEqualTo(refused);
        }
    }
}
