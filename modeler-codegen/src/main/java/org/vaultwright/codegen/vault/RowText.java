package org.vaultwright.codegen.vault;

import java.util.List;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.core.model.value.DataType;

/** Several values as one text, which no other values of the same types share. */
public record RowText(Dialect dialect) {
    static final String SEPARATOR = "||";
    static final String EMPTY = "^^";
    private static final int LONGEST_CHAIN = 50;

    public record Value(String sql, DataType type) {}

    public String of(List<Value> values) {
        return values.isEmpty()
                ? dialect.text("")
                : joinPresent(values.stream()
                        .map(value -> orEmpty(
                                value.type().equals(DataType.TEXT)
                                        ? dialect.escapedColumn(value.sql())
                                        : dialect.asText(value.sql(), value.type())))
                        .toList());
    }

    String part(String text, DataType type) {
        return orEmpty(type.equals(DataType.TEXT) ? dialect.escaped(text) : text);
    }

    private String orEmpty(String text) {
        return "coalesce(" + text + ", " + dialect.text(EMPTY) + ")";
    }

    private String joinPresent(List<String> parts) {
        return dialect.joinedAtOnce(parts, dialect.text(SEPARATOR)).orElseGet(() -> join(parts));
    }

    /** NULL if a part is. */
    String join(List<String> parts) {
        // Engines limit how deep an expression nests, and each || is a level.
        if (parts.size() > LONGEST_CHAIN) {
            int half = parts.size() / 2;
            return join(List.of(
                    "(" + join(parts.subList(0, half)) + ")", "(" + join(parts.subList(half, parts.size())) + ")"));
        }
        boolean fitsOneLine = parts.stream().mapToInt(String::length).sum() < 60;
        return String.join((fitsOneLine ? " " : "\n  ") + "|| " + dialect.text(SEPARATOR) + " || ", parts);
    }
}
