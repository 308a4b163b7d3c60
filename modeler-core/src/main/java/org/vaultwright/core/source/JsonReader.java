package org.vaultwright.core.source;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.vaultwright.core.model.value.Name;

/** Reads JSON documents into {@link JsonValue}s, one at a time. */
final class JsonReader {
    static final int DEEPEST = 100;

    /** A document is held in memory, at several times its size. */
    private static final int MOST_CHARACTERS = 20_000_000;

    private static final int MOST_NAMES_REMEMBERED = 10_000;

    static final JsonFactory JSON = JsonFactory.builder()
            .enable(
                    JsonReadFeature.ALLOW_TRAILING_COMMA,
                    JsonReadFeature.ALLOW_JAVA_COMMENTS,
                    JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(DEEPEST)
                    .maxStringLength(ReaderSql.WIDEST_ROW)
                    .build())
            .build();

    private final JsonParser json;
    private final Map<String, Name> names = new HashMap<>();
    private long characters;

    JsonReader(JsonParser json) {
        this.json = json;
    }

    /** The document that a table's column holds. */
    static JsonValue parse(String text, Name column) {
        try (JsonParser json = JSON.createParser(text)) {
            JsonValue value = json.nextToken() == null ? JsonValue.Word.NULL : new JsonReader(json).document();
            if (json.nextToken() != null) {
                throw new IOException("more follows the document");
            }
            return value;
        } catch (IOException e) {
            throw new UnfitJson(
                    "SO015",
                    "has '%s' in the column %s, which is not JSON".formatted(StringUtils.abbreviate(text, 80), column),
                    "Correct it, or leave the row out in a query.");
        }
    }

    /** Reads from the parser's present token to the end of that value. */
    JsonValue document() throws IOException {
        characters = 0;
        return value();
    }

    private JsonValue value() throws IOException {
        characters += json.getTextLength() + 1;
        if (characters > MOST_CHARACTERS) {
            throw new UnfitJson(
                    "SO008",
                    "has an object of more than " + MOST_CHARACTERS / 1_000_000 + " MB",
                    "That is the limit: have its rows delivered one on each line.");
        }
        return switch (json.currentToken()) {
            case START_OBJECT -> members();
            case START_ARRAY -> items();
            case VALUE_STRING -> new JsonValue.Text(json.getText());
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> new JsonValue.Numeral(json.getText());
            default -> new JsonValue.Word(json.getText());
        };
    }

    private JsonValue members() throws IOException {
        List<JsonValue.Member> members = new ArrayList<>();
        while (json.nextToken() == JsonToken.FIELD_NAME) {
            String key = json.currentName();
            characters += key.length();
            json.nextToken();
            members.add(new JsonValue.Member(
                    key,
                    names.size() < MOST_NAMES_REMEMBERED
                            ? names.computeIfAbsent(key, HeaderRow::name)
                            : HeaderRow.name(key),
                    value()));
        }
        return new JsonValue.Members(members);
    }

    private JsonValue items() throws IOException {
        List<JsonValue> items = new ArrayList<>();
        while (json.nextToken() != JsonToken.END_ARRAY) {
            items.add(value());
        }
        return new JsonValue.Items(items);
    }
}
