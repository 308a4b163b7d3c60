package org.vaultwright.core.model.value;

import java.math.BigDecimal;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The values that a model states as text, in its examples and its rules. */
public final class ValueText {
    private ValueText() {}

    /** The one spelling by which values of a type are compared. Empty if the text is no such value. */
    public static Optional<String> plain(String text, DataType type) {
        return switch (type.kind()) {
            case TEXT -> Optional.of(text);
            case BOOLEAN -> Optional.of(text.toLowerCase(Locale.ROOT)).filter(List.of("true", "false")::contains);
            case DATE -> Moment.parse(text).map(Moment::toString).filter(day -> !day.contains(" "));
            case TIMESTAMP -> Moment.parse(text).map(Moment::toString);
            case INTEGER -> number(text).filter(number -> !number.contains("."));
            case DECIMAL, DOUBLE -> number(text);
        };
    }

    /** The first type that holds them all. A number with a leading zero is a code, and stays text. */
    public static DataType typeOf(Collection<String> texts) {
        return Stream.of(DataType.INTEGER, DataType.DECIMAL, DataType.BOOLEAN, DataType.DATE, DataType.TIMESTAMP)
                .filter(type -> texts.stream()
                        .allMatch(text ->
                                !text.matches("0\\d+") && plain(text, type).isPresent()))
                .findFirst()
                .orElse(DataType.TEXT);
    }

    private static Optional<String> number(String text) {
        return Optional.of(text.strip())
                .filter(digits -> digits.matches("[+-]?(\\d+(\\.\\d*)?|\\.\\d+)([eE][+-]?\\d{1,3})?"))
                .map(digits -> new BigDecimal(digits).stripTrailingZeros().toPlainString());
    }
}
