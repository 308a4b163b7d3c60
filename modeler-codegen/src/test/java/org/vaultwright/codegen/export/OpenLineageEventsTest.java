package org.vaultwright.codegen.export;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import io.openlineage.client.OpenLineage;
import java.io.IOException;
import java.net.URI;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.codegen.export.lineage.ColumnLineage;
import org.vaultwright.codegen.export.lineage.OpenLineageEvents;
import org.vaultwright.core.resolved.ResolvedProject;

/** The events are read by the OpenLineage project's own classes, which are generated from its schema. */
class OpenLineageEventsTest {
    private static final ObjectMapper JSON = new ObjectMapper().registerModule(new JavaTimeModule());

    private static Map<String, String> events(TestProject project) {
        ResolvedProject resolved = project.workspace().check(List.of(), false).project();
        return new OpenLineageEvents(
                        resolved, new ColumnLineage(resolved, resolved.models()), Instant.parse("2024-03-01T08:00:00Z"))
                .of(resolved.models())
                .files();
    }

    @Test
    void everyEventHasWhatTheSchemaAsksForAndNothingElse() throws IOException {
        OpenLineage official = new OpenLineage(URI.create("urn:vaultwright"));
        try (TestProject project = Club.in(Layout.DUCKDB)) {
            Map<String, String> events = events(project);
            assertThat(events).hasSize(project.workspace().resolved().tables().size());
            for (String text : events.values()) {
                JsonNode tree = JSON.readTree(text);
                OpenLineage.JobEvent event = JSON.readValue(text, OpenLineage.JobEvent.class);
                OpenLineage.DatasetFacets facets = event.getOutputs().get(0).getFacets();

                assertThat(event.getEventTime().toInstant()).isEqualTo("2024-03-01T08:00:00Z");
                assertThat(tree.get("schemaURL").asText())
                        .isEqualTo(official.newJobEventBuilder()
                                .build()
                                .getSchemaURL()
                                .toString());
                assertThat(tree.findValuesAsText("_schemaURL"))
                        .isSubsetOf(Stream.of(
                                        official.newJobTypeJobFacetBuilder()
                                                .build()
                                                .get_schemaURL(),
                                        official.newSchemaDatasetFacetBuilder()
                                                .build()
                                                .get_schemaURL(),
                                        official.newDocumentationDatasetFacetBuilder()
                                                .build()
                                                .get_schemaURL(),
                                        official.newColumnLineageDatasetFacetBuilder()
                                                .build()
                                                .get_schemaURL())
                                .map(URI::toString)
                                .toList());
                assertThat(tree.findParents("_schemaURL")).allMatch(facet -> facet.hasNonNull("_producer"));
                assertThat(tree.findParents("namespace"))
                        .allMatch(named -> !named.get("namespace").asText().isEmpty() && named.hasNonNull("name"));
                assertThat(List.of(
                                facets.getAdditionalProperties(),
                                facets.getSchema().getAdditionalProperties(),
                                facets.getColumnLineage().getAdditionalProperties(),
                                event.getJob().getFacets().getJobType().getAdditionalProperties()))
                        .allMatch(Map::isEmpty);
                facets.getColumnLineage().getFields().getAdditionalProperties().values().stream()
                        .flatMap(field -> field.getInputFields().stream())
                        .forEach(input -> {
                            assertThat(input.getAdditionalProperties()).isEmpty();
                            assertThat(input.getTransformations())
                                    .singleElement()
                                    .matches(each -> each.getType().equals("DIRECT")
                                            && each.getAdditionalProperties().isEmpty());
                            assertThat(event.getInputs())
                                    .anyMatch(dataset -> dataset.getName().equals(input.getName())
                                            && dataset.getFacets().getSchema().getFields().stream()
                                                    .anyMatch(field ->
                                                            field.getName().equals(input.getField())));
                        });
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "club.hdv.sat_member, order, data/members_*.csv team IDENTITY",
        "club.hdv.sat_member, shout, data/members_*.csv name TRANSFORMATION",
        "club.hdv.sat_visit, load_ts, data/visits_*.jsonl seen TRANSFORMATION",
        "club.hdv.hub_court, court_hk, data/visits_*.jsonl court TRANSFORMATION",
        "club.hbv.member_360, initial, one.raw_vault.sat_member name TRANSFORMATION",
        "club.hdm.dim_member, initial, one.business_vault.member_360 initial IDENTITY"
    })
    void aColumnIsTracedToTheDatasetThatItIsReadFrom(String table, String column, String expected) throws IOException {
        try (TestProject project = Club.in(Layout.DUCKDB)) {
            JsonNode inputs = JSON.readTree(events(project).get(table + ".json"))
                    .at("/outputs/0/facets/columnLineage/fields/" + column + "/inputFields");

            assertThat(inputs).hasSize(1);
            assertThat(Stream.of("/0/name", "/0/field", "/0/transformations/0/subtype")
                            .map(path -> inputs.at(path).asText())
                            .collect(joining(" ")))
                    .endsWith(expected);
        }
    }
}
