package org.vaultwright.codegen.export.lineage;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.vaultwright.codegen.export.Export;
import org.vaultwright.codegen.export.FileNames;
import org.vaultwright.codegen.export.client.EngineCli;
import org.vaultwright.codegen.export.lineage.Derivation.Kind;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.Column.Origin;
import org.vaultwright.core.resolved.ResolvedCard;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.ResolvedSourceQuery;
import org.vaultwright.core.resolved.Table;

/** An OpenLineage job event for each table. They describe the design, so none claims that a run took place. */
public final class OpenLineageEvents {
    private static final String PRODUCER = "urn:vaultwright";
    private static final String SPEC = "https://openlineage.io/spec/";

    private final ResolvedProject project;
    private final ColumnLineage lineage;
    private final Instant now;

    /** A column of another dataset, and the way from it to a table's. */
    private record Input(Origin column, Kind way) {}

    public OpenLineageEvents(ResolvedProject project, ColumnLineage lineage, Instant now) {
        this.project = project;
        this.lineage = lineage;
        this.now = now;
    }

    public Export of(List<ResolvedModel> models) {
        Export export = new Export();
        FileNames names = new FileNames();
        for (ResolvedModel model : models) {
            model.tables()
                    .forEach(table -> export.add(
                            names.of(table.id()) + ".json", event(table).toPrettyString()));
            model.cards().stream()
                    .filter(lineage::isOpaque)
                    .forEach(card ->
                            export.note("The columns of the %s %s aren't traced: only the tables that it reads are."
                                    .formatted(card.card().cardKind().label(), card.name())));
        }
        return export;
    }

    private ObjectNode event(Table table) {
        ObjectNode event = JsonNodeFactory.instance
                .objectNode()
                .put("eventTime", now.toString())
                .put("producer", PRODUCER)
                .put("schemaURL", SPEC + "2-0-2/OpenLineage.json#/$defs/JobEvent");
        ObjectNode job = event.putObject("job")
                .put(
                        "namespace",
                        project.project().settings().name().isBlank()
                                ? "vaultwright"
                                : project.project().settings().name())
                .put("name", table.home().schema().folded() + "." + table.name().folded());
        facet(job, "jobType", "2-0-4", "JobTypeJobFacet")
                .put("processingType", "BATCH")
                .put("integration", "VAULTWRIGHT")
                .put("jobType", table.card().cardKind().name());
        ArrayNode inputs = event.putArray("inputs");
        lineage.inputsOf(table).forEach(input -> inputs.add(dataset(input)));
        ObjectNode output = dataset(table);
        traceColumns(
                table,
                facet(output, "columnLineage", "1-2-0", "ColumnLineageDatasetFacet")
                        .putObject("fields"));
        event.putArray("outputs").add(output);
        return event;
    }

    private ObjectNode dataset(ResolvedCard card) {
        ObjectNode dataset = named(card);
        ArrayNode fields =
                facet(dataset, "schema", "1-2-0", "SchemaDatasetFacet").putArray("fields");
        for (Column column : lineage.columns(card)) {
            if (!isDerivedInSource(new Origin(card.id(), column.name()))) {
                ObjectNode field = fields.addObject()
                        .put("name", field(card, column.name()))
                        .put("type", column.type().toString());
                if (!column.description().isBlank()) {
                    field.put("description", column.description());
                }
            }
        }
        if (!card.card().description().isBlank()) {
            facet(dataset, "documentation", "1-1-0", "DocumentationDatasetFacet")
                    .put("description", card.card().description());
        }
        return dataset;
    }

    private void traceColumns(Table table, ObjectNode fields) {
        for (Column column : table.columns()) {
            Origin own = new Origin(table.id(), column.name());
            Derivation derivation = lineage.of(own);
            Set<Input> inputs = new LinkedHashSet<>();
            collect(own, table, Kind.COPIED, new HashSet<>(), inputs);
            if (!inputs.isEmpty()) {
                ArrayNode list = fields.putObject(field(table, column.name())).putArray("inputFields");
                inputs.forEach(input -> list.add(inputField(input, derivation.sql())));
            }
        }
    }

    /** Looks through the table's own columns, a source's derived ones and a source query's, which are no dataset's input. */
    private void collect(Origin column, Table table, Kind soFar, Set<Origin> seen, Set<Input> found) {
        Derivation derivation = lineage.of(column);
        Kind way = soFar == Kind.COPIED ? derivation.kind() : soFar;
        for (Origin input : derivation.inputs()) {
            if (!seen.add(input)) {
                continue;
            }
            if (input.card().equals(table.id())
                    || isDerivedInSource(input)
                    || lineage.card(input.card()) instanceof ResolvedSourceQuery) {
                collect(input, table, way, seen, found);
            } else {
                found.add(new Input(input, way));
            }
        }
    }

    private boolean isDerivedInSource(Origin column) {
        return lineage.card(column.card()) instanceof ResolvedSource
                && lineage.of(column).kind() == Kind.CALCULATED;
    }

    private ObjectNode inputField(Input input, String sql) {
        ResolvedCard card = lineage.card(input.column().card());
        ObjectNode field = named(card).put("field", field(card, input.column().column()));
        ObjectNode transformation = field.putArray("transformations")
                .addObject()
                .put("type", "DIRECT")
                .put("subtype", input.way() == Kind.COPIED ? "IDENTITY" : "TRANSFORMATION")
                .put("masking", input.way() == Kind.HASHED);
        if (!sql.isEmpty()) {
            transformation.put("description", sql);
        }
        return field;
    }

    private ObjectNode named(ResolvedCard card) {
        OpenLineageDataset dataset = OpenLineageDataset.of(project, card);
        return JsonNodeFactory.instance
                .objectNode()
                .put("namespace", dataset.namespace())
                .put("name", dataset.name());
    }

    private String field(ResolvedCard card, Name column) {
        return card instanceof Table
                ? EngineCli.of(project, card.home().connection()).dialect().stored(column)
                : column.text();
    }

    private static ObjectNode facet(ObjectNode owner, String key, String version, String type) {
        return owner.withObjectProperty("facets")
                .putObject(key)
                .put("_producer", PRODUCER)
                .put("_schemaURL", "%sfacets/%s/%s.json#/$defs/%<s".formatted(SPEC, version, type));
    }
}
