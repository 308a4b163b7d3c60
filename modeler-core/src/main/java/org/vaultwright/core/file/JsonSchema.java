package org.vaultwright.core.file;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.vaultwright.core.model.Layer;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.project.ProjectSettings;
import org.vaultwright.core.model.value.DataType;

/** The JSON Schema (draft 7) of a kind of file, made from the records that the file is read into, for editors to complete it by. */
public final class JsonSchema {
    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

    private final String kindOfFile;

    private JsonSchema(String kindOfFile) {
        this.kindOfFile = kindOfFile;
    }

    /** The text of each schema, by the name of its file. */
    public static Map<String, String> all() {
        Map<String, String> schemas = new LinkedHashMap<>();
        schemas.put(
                "vaultwright.schema.json", new JsonSchema(Project.SETTINGS_FILE.toString()).of(ProjectSettings.class));
        for (Layer layer : Layer.values()) {
            schemas.put(
                    layer.extension().substring(1) + ".schema.json",
                    new JsonSchema(layer.extension()).of(layer.blank().getClass()));
        }
        return schemas;
    }

    private String of(Class<?> content) {
        ObjectNode schema = JSON.objectNode()
                .put("$schema", "http://json-schema.org/draft-07/schema#")
                .put("title", "Vaultwright " + kindOfFile);
        schema.setAll(longForm(RecordShape.ofFile(content), List.of()));
        schema.put("type", "object")
                .withObjectProperty("properties")
                .putObject(RecordBinder.FORMAT_KEY)
                .put("const", RecordBinder.FORMAT);
        schema.putArray("required").add(RecordBinder.FORMAT_KEY);
        return schema.toPrettyString() + "\n";
    }

    private ObjectNode of(SettingShape shape, List<String> settings) {
        if (shape instanceof ScalarShape scalar) {
            return scalar(scalar);
        } else if (shape instanceof SettingShape.Listed listed) {
            ObjectNode list = typed("array", "null").set("items", of(listed.element(), settings));
            // A list of one needs no brackets.
            return anyOf(Stream.of(list, text()));
        } else if (shape instanceof SettingShape.ByName byName) {
            ObjectNode mapping = typed("object", "null").set("additionalProperties", of(byName.element(), settings));
            ObjectNode names = typed("array").set("items", text());
            return byName.element().hasLongForm() ? anyOf(Stream.of(mapping, names)) : mapping;
        } else if (shape instanceof RecordShape fields) {
            return anyOf(Stream.concat(
                    fields.hasLongForm() ? Stream.of(longForm(fields, settings)) : Stream.empty(),
                    fields.shorthands().stream().map(setting -> of(setting.shape(), below(settings, setting)))));
        }
        return typed("array").put("minItems", 2).put("maxItems", 2).set("items", typed("integer"));
    }

    private ObjectNode longForm(RecordShape fields, List<String> settings) {
        ObjectNode object = typed("object", "null").put("additionalProperties", false);
        for (RecordShape.Setting setting : fields.settings()) {
            ObjectNode value = of(setting.shape(), below(settings, setting));
            SettingHelp.of(kindOfFile, below(settings, setting)).ifPresent(help -> value.put("description", help));
            Object fallback = setting.of(fields.blank());
            if (setting.shape() instanceof ScalarShape
                    && fallback != null
                    && !fallback.toString().isEmpty()) {
                value.putPOJO(
                        "default",
                        fallback instanceof Boolean || fallback instanceof Number
                                ? fallback
                                : ScalarShape.spell(fallback));
            }
            object.withObjectProperty("properties").set(setting.key(), value);
        }
        return object;
    }

    /** It asks for the usual spelling of a choice, though the reader takes others too. */
    private static ObjectNode scalar(ScalarShape shape) {
        if (shape.words().contains("true")) {
            return typed("boolean", "null");
        } else if (shape.words().isEmpty()) {
            return shape.isText()
                            || shape.equals(ScalarShape.PERSON)
                            || shape.parse().apply("1").isEmpty()
                    ? text()
                    : typed(shape.equals(ScalarShape.INTEGER) ? "integer" : "number", "null");
        }
        ObjectNode choice = JSON.objectNode();
        shape.words().forEach(choice.putArray("enum").addNull()::add);
        return shape.words().contains(DataType.DECIMAL.toString())
                ? anyOf(Stream.of(
                        choice, typed("string").put("pattern", "^decimal\\s*\\(\\s*\\d+\\s*,\\s*\\d+\\s*\\)$")))
                : choice;
    }

    /** What YAML takes for a number or a truth value is still text to the reader. */
    private static ObjectNode text() {
        return typed("string", "number", "boolean", "null");
    }

    private static ObjectNode typed(String... types) {
        ObjectNode schema = JSON.objectNode();
        Stream.of(types).forEach(schema.putArray("type")::add);
        return schema;
    }

    private static ObjectNode anyOf(Stream<ObjectNode> forms) {
        List<ObjectNode> all = forms.toList();
        return all.size() == 1
                ? all.get(0)
                : JSON.objectNode().set("anyOf", JSON.arrayNode().addAll(all));
    }

    private static List<String> below(List<String> settings, RecordShape.Setting setting) {
        return Stream.concat(settings.stream(), Stream.of(setting.key())).toList();
    }
}
