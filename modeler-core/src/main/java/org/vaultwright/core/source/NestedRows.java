package org.vaultwright.core.source;

import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.SourceColumn;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.NestedPath;
import org.vaultwright.core.plan.SpellingRules;

/** Makes rows of a document, by its source's {@code each}, {@code path} and {@code cdc}. */
final class NestedRows {
    private static final Pattern OF_MODEST_SIZE = Pattern.compile("-?[\\d.]+([eE][+-]?\\d{1,4})?");

    private final SpellingRules rules;
    private final Source card;
    private final List<Name> each;
    private final Map<SourceColumn, List<Name>> paths = new LinkedHashMap<>();

    NestedRows(SpellingRules rules) {
        this.rules = rules;
        this.card = rules.source();
        this.each = NestedPath.steps(card.each());
        card.nestedColumns().forEach(column -> paths.put(column, NestedPath.steps(column.path())));
    }

    /** The first steps of all paths. */
    Set<Name> roots() {
        return Stream.concat(Stream.of(each), paths.values().stream())
                .flatMap(steps -> steps.stream().limit(1))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** Each row has the columns that the document gives a value, if only {@code null}. */
    List<Map<Name, JsonValue>> of(JsonValue.Members document) {
        if (card.cdc() == null) {
            return expanded(document).stream()
                    .map(variant -> row(variant, variant))
                    .toList();
        }
        return DebeziumEvent.in(document).stream()
                .flatMap(event -> expanded(event.envelope()).stream()
                        .map(variant -> event.decoded(row(event.image(variant), variant), card)))
                .toList();
    }

    /** A value that isn't {@code null}, as a column holds it. */
    String text(Name column, JsonValue value) {
        if (value instanceof JsonValue.Text text) {
            return text.text();
        }
        if (value instanceof JsonValue.Numeral number
                && !number.isWhole()
                && rules.makesKey(column)
                && OF_MODEST_SIZE.matcher(number.written()).matches()) {
            BigDecimal key = new BigDecimal(number.written()).stripTrailingZeros();
            return Math.abs(key.scale()) > DataType.MAX_PRECISION ? key.toString() : key.toPlainString();
        }
        boolean isNested = value instanceof JsonValue.Members || value instanceof JsonValue.Items;
        return value.toJson(isNested && !rules.keepsOldSpelling(column));
    }

    private Map<Name, JsonValue> row(JsonValue.Members fields, JsonValue.Members document) {
        Map<Name, JsonValue> row = new LinkedHashMap<>();
        for (JsonValue.Member field : fields.all()) {
            if (row.put(field.name(), field.value()) != null) {
                throw JsonValue.Members.twice(field.name());
            }
        }
        paths.forEach((column, steps) -> follow(document, steps, column.path())
                .ifPresentOrElse(value -> row.put(column.name(), value), () -> row.remove(column.name())));
        return row;
    }

    /** The document once for each element of the array, with that element in the array's place. */
    private List<JsonValue.Members> expanded(JsonValue.Members document) {
        JsonValue array = each.isEmpty()
                ? JsonValue.Word.NULL
                : follow(document, each, card.each()).orElse(JsonValue.Word.NULL);
        if (array.isNull()) {
            return List.of(document);
        }
        if (!(array instanceof JsonValue.Items elements)) {
            throw new UnfitJson("SO015", "has no array under " + card.each(), "Name an array in 'each'.");
        }
        return (elements.all().isEmpty() ? List.of(JsonValue.Word.NULL) : elements.all())
                .stream().map(element -> replaced(document, each, element)).toList();
    }

    private static JsonValue.Members replaced(JsonValue.Members holder, List<Name> steps, JsonValue value) {
        Name step = steps.get(0);
        return holder.with(
                step,
                steps.size() == 1
                        ? value
                        : replaced(
                                (JsonValue.Members) holder.find(step).orElseThrow(),
                                steps.subList(1, steps.size()),
                                value));
    }

    /** Empty if an object lacks a step. A step that is {@code null} gives that. */
    private static Optional<JsonValue> follow(JsonValue from, List<Name> steps, String path) {
        if (steps.isEmpty() || from.isNull()) {
            return Optional.of(from);
        }
        if (from instanceof JsonValue.Members members) {
            return members.find(steps.get(0)).flatMap(value -> follow(value, steps.subList(1, steps.size()), path));
        }
        boolean isArray = from instanceof JsonValue.Items;
        throw new UnfitJson(
                "SO015",
                "has %s where the path %s looks for %s"
                        .formatted(
                                isArray ? "an array" : StringUtils.abbreviate(from.toJson(false), 80),
                                path,
                                steps.get(0)),
                isArray
                        ? "To get a row for each of its elements, name the array in 'each'."
                        : "Correct the path or the value.");
    }
}
