package org.vaultwright.core.source;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.CharConversionException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.SourceColumn;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.plan.FileScan;
import org.vaultwright.core.plan.SpellingRules;

/**
 * Finds out whether a JSON file can be scanned where it lies: a flat object on each line, in UTF-8, with no number that
 * the file reader would spell in another way. All else, and every fault, is left to {@link JsonFile}.
 */
final class JsonLines {
    /** Strict, as the file reader is. */
    private static final JsonFactory JSON = new JsonFactory();

    /** So many digits come back from a double as they were, and a smaller number comes back with an exponent. */
    private static final int DIGITS_OF_A_DOUBLE = 15;

    private static final String SMALLEST_PLAIN = "0.0000";
    private static final int DIGITS_OF_ANY_INTEGER = 18;

    /** What has been seen of one key. */
    private static final class Field {
        private final Name name;
        private final DataType type;
        private final boolean isKey;
        private long lastLine;
        private boolean hasTexts;
        private boolean hasFractions;

        Field(Name name, DataType type, boolean isKey) {
            this.name = name;
            this.type = type;
            this.isKey = isKey;
        }
    }

    private final SourceFile file;
    private final SpellingRules rules;
    private final ScratchFolder scratch;
    private final Map<String, Field> fields = new LinkedHashMap<>();

    JsonLines(SourceFile file, SpellingRules rules, ScratchFolder scratch) {
        this.file = file;
        this.rules = rules;
        this.scratch = scratch;
    }

    Optional<ExaminedFile> asItIs() throws IOException {
        if (file.source().card().unnests()
                || file.isCompressed()
                || !file.charset().equals(StandardCharsets.UTF_8)
                || !isRegular()) {
            return Optional.empty();
        }
        List<Name> header = fields.values().stream().map(field -> field.name).toList();
        new SourceColumnCheck(file.source(), file.label()).require(header, true);
        Set<Name> numbers = fields.values().stream()
                .filter(field -> field.hasFractions && !field.hasTexts)
                .map(field -> field.name)
                .collect(toSet());
        // Names are equal in any letter case, and the reader's keys are not.
        FileScan.Layout layout = FileScan.Layout.of(FileScan.Format.JSON_LINES, ",", header, FileScan.Numbering.LINE)
                .withSchema(header.toString());
        return Optional.of(ExaminedFile.of(file, file.path(), layout).withTypedColumns(numbers));
    }

    private boolean isRegular() throws IOException {
        try (JsonParser json = JSON.createParser(file.path().toFile())) {
            long line = 0;
            for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
                scratch.checkCancellation();
                line++;
                JsonLocation start = json.currentTokenLocation();
                if (token != JsonToken.START_OBJECT
                        || start.getLineNr() != line
                        || (line == 1 && start.getByteOffset() != 0)
                        || !isFlat(json, line)) {
                    return false;
                }
                JsonLocation end = json.currentTokenLocation();
                if (end.getLineNr() != line || end.getByteOffset() - start.getByteOffset() > ReaderSql.WIDEST_ROW / 2) {
                    return false;
                }
            }
        } catch (JsonProcessingException | CharConversionException e) {
            return false;
        }
        // A column of both could spell its texts with another decimal mark than its numbers.
        return !fields.isEmpty()
                && fields.values().stream()
                        .noneMatch(field -> field.type.isNumber() && field.hasFractions && field.hasTexts);
    }

    /** Reads an object to its end, unless it is irregular. */
    private boolean isFlat(JsonParser json, long line) throws IOException {
        for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
            Field field = fields.containsKey(key) ? fields.get(key) : added(key);
            if (field == null || field.lastLine == line) {
                return false;
            }
            field.lastLine = line;
            JsonToken token = json.nextToken();
            field.hasTexts |= token == JsonToken.VALUE_STRING;
            field.hasFractions |= token == JsonToken.VALUE_NUMBER_FLOAT;
            boolean survives = switch (token) {
                case START_OBJECT, START_ARRAY -> false;
                case VALUE_NUMBER_INT ->
                    json.getTextLength() <= DIGITS_OF_ANY_INTEGER
                            && !(json.getTextLength() == 2 && json.getText().equals("-0"));
                case VALUE_NUMBER_FLOAT -> survivesADouble(json.getText(), field);
                default -> true;
            };
            if (!survives) {
                return false;
            }
        }
        return true;
    }

    /** Null if the key is another spelling of a column's name, or one too many. */
    private @Nullable Field added(String key) {
        Name name = HeaderRow.name(key);
        if (key.isEmpty()
                || key.indexOf('\0') >= 0
                || !name.text().equals(key)
                || fields.size() == SourceFile.MOST_COLUMNS
                || fields.values().stream().anyMatch(field -> field.name.equals(name))) {
            return null;
        }
        Field field = new Field(
                name,
                Named.find(file.source().card().columns(), name)
                        .map(SourceColumn::typeInFile)
                        .orElse(DataType.TEXT),
                rules.makesKey(name));
        fields.put(key, field);
        return field;
    }

    /** A text must come back to the letter, a decimal with its value, and a double is one already. */
    private static boolean survivesADouble(String written, Field field) {
        int point = written.indexOf('.');
        if (field.isKey || point > DIGITS_OF_A_DOUBLE || StringUtils.containsAny(written, 'e', 'E')) {
            return false;
        }
        if (field.type.equals(DataType.DOUBLE)) {
            return written.length() < DataType.MAX_PRECISION;
        }
        return written.length() <= DIGITS_OF_A_DOUBLE + 1
                && !written.contains(SMALLEST_PLAIN)
                && (field.type.isNumber() || !written.endsWith("0") || point == written.length() - 2);
    }
}
