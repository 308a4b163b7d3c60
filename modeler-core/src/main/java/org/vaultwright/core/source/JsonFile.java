package org.vaultwright.core.source;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import java.io.IOException;
import java.nio.charset.CodingErrorAction;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.plan.FileScan;
import org.vaultwright.core.plan.SpellingRules;

/**
 * An array of objects, or one object after another, read into a prepared copy. The file reader would pass its numbers
 * through a double, so it gets only what {@link JsonLines} has vouched for.
 */
record JsonFile(SourceFile file, SpellingRules rules) {
    private interface RowReader {
        void read(long line, Map<Name, JsonValue> row) throws IOException;
    }

    ExaminedFile prepared(ScratchFolder scratch) throws IOException {
        NestedRows nested = new NestedRows(rules);
        Set<Name> names = new LinkedHashSet<>();
        Set<Name> ofLiveRows = new HashSet<>();
        boolean anything = eachRow(nested, (line, row) -> {
            scratch.checkCancellation();
            names.addAll(row.keySet());
            file.requireFewColumns(names.size());
            if (isChangeFeed() && !DebeziumEvent.isDeletion(row)) {
                DebeziumEvent.requireAvailable(row, file.source());
                ofLiveRows.addAll(row.keySet());
            }
        });
        if (names.isEmpty()) {
            return anything ? ExaminedFile.withoutColumns(file) : ExaminedFile.blank(file);
        }
        if (isChangeFeed() && ofLiveRows.isEmpty()) {
            // A deletion may bring nothing but its key.
            names.addAll(Named.names(file.source().delivered()));
        }
        List<Name> columns = List.copyOf(names);
        new SourceColumnCheck(file.source(), file.label()).require(columns, true);
        try (PreparedCopy copy = scratch.copyOf(file, columns, FileScan.Numbering.LINE)) {
            eachRow(
                    nested,
                    (line, row) -> copy.add(new FileRow(
                            line,
                            columns.stream()
                                    .map(column -> cell(nested, column, row.getOrDefault(column, JsonValue.Word.NULL)))
                                    .toList())));
            return copy.examined();
        }
    }

    private boolean isChangeFeed() {
        return file.source().card().cdc() != null;
    }

    private String cell(NestedRows nested, Name column, JsonValue value) {
        if (value.isNull()) {
            return "";
        }
        String text = nested.text(column, value);
        return value instanceof JsonValue.Numeral number && !number.isWhole() ? file.number(text, column) : text;
    }

    /** Says whether the file held any JSON. */
    private boolean eachRow(NestedRows nested, RowReader reader) throws IOException {
        try (JsonParser json = JsonReader.JSON.createParser(file.open(CodingErrorAction.REPORT))) {
            JsonReader documents = new JsonReader(json);
            long line = 0;
            try {
                for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
                    line = line(json);
                    boolean isTombstone = token == JsonToken.VALUE_NULL && isChangeFeed();
                    if (token == JsonToken.START_OBJECT) {
                        for (Map<Name, JsonValue> row : nested.of((JsonValue.Members) documents.document())) {
                            reader.read(line, row);
                        }
                    } else if (!token.isStructStart() && !token.isStructEnd() && !isTombstone) {
                        throw file.fault(
                                "SO005",
                                "has a value at line " + line
                                        + " that is no object. Give an array of objects, or an object on each line.");
                    }
                }
                return line > 0;
            } catch (UnfitJson e) {
                throw file.fault(e.code(), e.fault() + " at line " + line + ". " + e.advice());
            } catch (StreamConstraintsException e) {
                throw file.fault(
                        "SO008",
                        "is nested more than " + JsonReader.DEEPEST + " deep or has too long a value at line "
                                + line(json) + ". Those are the limits: leave the value out.");
            } catch (JsonProcessingException e) {
                throw file.fault(
                        "SO005",
                        "is not valid JSON at line " + json.currentLocation().getLineNr() + ": "
                                + e.getOriginalMessage()
                                        .replaceFirst("(?s)\\s*\\((start marker|for \\w+ starting) at .*", "")
                                + ". Correct it, or export it again if it was cut off.");
            }
        }
    }

    private static long line(JsonParser json) {
        return json.currentTokenLocation().getLineNr();
    }
}
