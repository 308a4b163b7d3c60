package org.vaultwright.core.source;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.SourceColumn;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.NestedPath;
import org.vaultwright.core.resolved.ResolvedSource;

/**
 * One change in Debezium's envelope.
 *
 * @param schema of the envelope, where the converter has written it; else {@code null}
 */
record DebeziumEvent(JsonValue.Members envelope, String operation, JsonValue schema) {
    /** What stands for a large value that the database's log leaves out while it is unchanged, and the same as bytes. */
    private static final Set<JsonValue> UNAVAILABLE = Set.of(
            new JsonValue.Text("__debezium_unavailable_value"),
            new JsonValue.Text("X19kZWJleml1bV91bmF2YWlsYWJsZV92YWx1ZQ=="));

    /** Empty for a tombstone, and for a message that changes no row. */
    static Optional<DebeziumEvent> in(JsonValue.Members document) {
        JsonValue payload = document.find(Name.of("payload")).orElse(document);
        if (payload.isNull()) {
            return Optional.empty();
        }
        if (!(payload instanceof JsonValue.Members envelope
                && envelope.get("op") instanceof JsonValue.Text operation)) {
            throw new UnfitJson(
                    "SO015",
                    "has an object without the 'op' of Debezium's envelope",
                    "Deliver the change events of one table alone, or remove 'cdc'.");
        }
        return switch (operation.text()) {
            case "r", "c", "u", "d" ->
                Optional.of(new DebeziumEvent(envelope, operation.text(), document.get("schema")));
            case "m" -> Optional.empty();
            case "t" ->
                throw new UnfitJson(
                        "SO016",
                        "has a truncation of its table",
                        "It doesn't say which keys are gone. Put a deletion for each of them in its place, or take it out to keep them.");
            default ->
                throw new UnfitJson(
                        "SO015",
                        "has the unknown operation '" + StringUtils.abbreviate(operation.text(), 20) + "'",
                        "Debezium's are r, c, u and d.");
        };
    }

    /** The row's own columns, in this envelope or in a variant of it. */
    JsonValue.Members image(JsonValue.Members variant) {
        if (variant.get(side()) instanceof JsonValue.Members image) {
            return image;
        }
        throw new UnfitJson(
                "SO015",
                "has an event '%s' without an object in '%s'".formatted(operation, side()),
                "Have the connector deliver the row, or at least its key.");
    }

    /** The row with its operation, and with the declared dates, times and decimals as people spell them. */
    Map<Name, JsonValue> decoded(Map<Name, JsonValue> row, Source card) {
        for (SourceColumn column : card.columns()) {
            List<Name> path =
                    column.path().isEmpty() ? List.of(Name.of(side()), column.name()) : NestedPath.steps(column.path());
            row.computeIfPresent(
                    column.name(),
                    (name, value) -> UNAVAILABLE.contains(value)
                            ? value
                            : new DebeziumValue(column, path.get(path.size() - 1), schemaAt(path)).decode(value));
        }
        row.put(Source.OPERATION, new JsonValue.Text(operation));
        return row;
    }

    /** Stored as it is, the placeholder would pass for a new value. */
    static void requireAvailable(Map<Name, JsonValue> row, ResolvedSource source) {
        row.forEach((column, value) -> {
            if (value instanceof JsonValue.Text
                    && UNAVAILABLE.contains(value)
                    && !isDeletion(row)
                    && source.reads(column)) {
                throw new UnfitJson(
                        "SO015",
                        "has Debezium's placeholder for an unavailable value in " + column,
                        "Have whole rows logged, as with 'replica identity full'.");
            }
        });
    }

    static boolean isDeletion(Map<Name, JsonValue> row) {
        return new JsonValue.Text("d").equals(row.get(Source.OPERATION));
    }

    private String side() {
        return operation.equals("d") ? "before" : "after";
    }

    private Optional<JsonValue.Members> schemaAt(List<Name> path) {
        Optional<JsonValue.Members> found =
                schema instanceof JsonValue.Members whole ? Optional.of(whole) : Optional.empty();
        for (Name step : path) {
            found = found.flatMap(holder -> field(holder, step));
        }
        return found.map(DebeziumEvent::element);
    }

    private static Optional<JsonValue.Members> field(JsonValue.Members holder, Name name) {
        List<JsonValue> fields =
                element(holder).get("fields") instanceof JsonValue.Items items ? items.all() : List.of();
        return fields.stream()
                .filter(JsonValue.Members.class::isInstance)
                .map(JsonValue.Members.class::cast)
                .filter(field -> field.get("field") instanceof JsonValue.Text text
                        && Name.of(text.text()).equals(name))
                .findFirst();
    }

    private static JsonValue.Members element(JsonValue.Members schema) {
        return schema.get("items") instanceof JsonValue.Members element ? element : schema;
    }
}
