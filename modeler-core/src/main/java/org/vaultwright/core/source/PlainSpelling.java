package org.vaultwright.core.source;

import java.util.Optional;
import org.vaultwright.core.model.value.DataType;

/**
 * The spellings that every engine casts without rounding or cutting, as regular expressions that
 * every engine reads alike. A cast alone won't do: engines take {@code 1.5} for the integer 2.
 */
public final class PlainSpelling {
    /** A number with an exponent, whose digits have yet to be counted. */
    public static final String SCIENTIFIC = "[+-]?\\d+(\\.\\d*)?[eE][+-]?\\d{1,3}";

    /** A plain number whose point could as well part thousands. */
    public static final String LONE_POINT = "[+-]?[1-9]\\d{0,2}\\.\\d{3}";

    /** Engines disagree about the year 0. */
    private static final String DAY = "([1-9]\\d{3}|0[1-9]\\d\\d|00[1-9]\\d|000[1-9])-\\d\\d-\\d\\d";

    private PlainSpelling() {}

    /** Semicolons part the fields where the comma is the decimal mark, and an integer is seldom written with a fraction. */
    public static boolean doubtsLonePoint(DataType type, String delimiter) {
        return delimiter.equals(";") || (type.kind() != DataType.Kind.DOUBLE && type.scale() == 0);
    }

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
