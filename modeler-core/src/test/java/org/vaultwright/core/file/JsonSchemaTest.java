package org.vaultwright.core.file;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.networknt.schema.InputFormat;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import com.networknt.schema.ValidationMessage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.vaultwright.core.model.Layer;

class JsonSchemaTest {
    private static final Map<String, String> SCHEMAS = JsonSchema.all();

    @ParameterizedTest
    @ValueSource(strings = {"retail", "flights", "snapshots"})
    void everyFileOfASampleFitsItsSchema(String sample) {
        ProjectFiles files = ProjectFiles.read(Path.of("..", "samples", sample));

        assertThat(files.paths())
                .isNotEmpty()
                .allSatisfy(path -> assertThat(faults(path, files.text(path))).isEmpty());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.hdv | hubs: {h: {businessKeys: id, feeds: [s, {source: t, keys: [7]}]}}    | true
            a.hdv | satellites: {s: {keys: {a_hk: [x]}, kind: multi-active}, t: {keys: [x]}} | true
            a.hdv | sources: {s: {columns: {a: "decimal(9,2)", b: {type: date}}, maxDeletes: 0.1}} | true
            a.hbv | scd2: {t: {inputs: [a, b], openEnd: null}}                           | true
            a.hdv | hubs: {h: {businesKeys: [id]}}                                       | false
            a.hdv | satellites: {s: {kind: ordinary}}                                    | false
            a.hdv | sources: {s: {columns: {a: number}}}                                 | false
            a.hbv | pits: {p: {horizonDays: soon}}                                       | false
            a.hdm | layout: {d: [1]}                                                     | false
            """)
    void itJudgesATextAsTheReaderDoes(Path file, String settings, boolean sound) {
        String text = "format: 1\n" + settings + "\n";

        assertThat(ProjectFiles.empty(Path.of(""))
                        .withText(file, text)
                        .findings()
                        .isEmpty())
                .isEqualTo(sound);
        assertThat(faults(file, text).isEmpty()).isEqualTo(sound);
    }

    @Test
    void aSettingHasItsHelpItsChoicesAndItsDefault() throws IOException {
        JsonNode cadence =
                new ObjectMapper().readTree(SCHEMAS.get("hbv.schema.json")).findValue("cadence");

        assertThat(cadence.get("description").asText()).startsWith("How often a snapshot is taken");
        assertThat(cadence.get("enum").toString()).contains("\"quarterly\"");
        assertThat(cadence.get("default").asText()).isEqualTo("daily");
    }

    private static Set<ValidationMessage> faults(Path file, String yaml) {
        String kind =
                Layer.of(file).map(layer -> layer.extension().substring(1)).orElse("vaultwright");
        return JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V7)
                .getSchema(SCHEMAS.get(kind + ".schema.json"))
                .validate(yaml, InputFormat.YAML);
    }
}
