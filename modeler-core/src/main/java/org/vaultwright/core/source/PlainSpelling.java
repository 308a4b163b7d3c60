package org.vaultwright.core.source;

import java.util.Optional;
import org.vaultwright.core.model.DataType;

/**
 * The spellings that every engine casts without rounding or cutting, as regular expressions that
 * every engine reads alike. A cast alone won't do: engines take {@code 1.5} for the integer 2.
 */
public final class PlainSpelling {
    /** A number with an exponent, whose digits have yet to be counted. */
    public static final String SCIENTIFIC = "[+-]?\\d+(\\.\\d*)?[eE][+-]?\\d{1,3}";

    private static final String DAY = "\\d{4}-\\d\\d-\\d\\d";

    private PlainSpelling() {}

    /** Empty for the types that are not told by their digits. */
    public static Optional<String> of(DataType type) {
        return Optional.ofNullable(
                switch (type.kind()) {
                    case INTEGER, DECIMAL ->
                        type.scale() == 0
                                ? "[+-]?\\d+(\\.0*)?"
                                : "[+-]?(\\d+\\.?|\\d*\\.\\d{1," + type.scale() + "}0*)";
                    case DOUBLE ->
                        "[+-]?(\\d{1,99}\\.?|\\d{0,99}\\.\\d{1,99})|[+-]?\\d{1,8}(\\.\\d{0,20})?[eE][+-]?[012]?\\d?\\d";
                    case DATE -> DAY + "([ T]00:00(:00(\\.0+)?)?)?";
                    case TIMESTAMP -> DAY + "([ T]([01]\\d|2[0-3]):[0-5]\\d(:[0-5]\\d(\\.\\d{1,6}0{0,3})?)?)?";
                    case TEXT, BOOLEAN -> null;
                });
    }
}
