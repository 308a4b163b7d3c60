package org.vaultwright.core.model.value;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A column's type. Only a decimal has a precision and a scale; the others hold zeros. */
public record DataType(Kind kind, int precision, int scale) {
    public enum Kind {
        TEXT,
        INTEGER,
        DECIMAL,
        DOUBLE,
        BOOLEAN,
        DATE,
        TIMESTAMP
    }

    public static final int MAX_PRECISION = 38;

    public static final DataType TEXT = new DataType(Kind.TEXT, 0, 0);
    public static final DataType INTEGER = new DataType(Kind.INTEGER, 0, 0);
    public static final DataType DECIMAL = decimal(MAX_PRECISION, 9);
    public static final DataType DOUBLE = new DataType(Kind.DOUBLE, 0, 0);
    public static final DataType BOOLEAN = new DataType(Kind.BOOLEAN, 0, 0);
    public static final DataType DATE = new DataType(Kind.DATE, 0, 0);
    public static final DataType TIMESTAMP = new DataType(Kind.TIMESTAMP, 0, 0);

    /** The types that one word names. */
    public static final List<DataType> PLAIN = List.of(TEXT, INTEGER, DECIMAL, DOUBLE, BOOLEAN, DATE, TIMESTAMP);

    private static final int INTEGER_DIGITS = 19;
    private static final Pattern SIZED = Pattern.compile("decimal\\s*\\(\\s*(\\d{1,2})\\s*,\\s*(\\d{1,2})\\s*\\)");

    public static DataType decimal(int precision, int scale) {
        return new DataType(Kind.DECIMAL, precision, scale);
    }

    public static Optional<DataType> parse(String text) {
        String spelling = text.strip().toLowerCase(Locale.ROOT);
        Matcher sized = SIZED.matcher(spelling);
        if (!sized.matches()) {
            return PLAIN.stream()
                    .filter(type -> type.toString().equals(spelling))
                    .findFirst();
        }
        int precision = Integer.parseInt(sized.group(1));
        int scale = Integer.parseInt(sized.group(2));
        boolean possible = precision >= 1 && precision <= MAX_PRECISION && scale <= precision;
        return possible ? Optional.of(decimal(precision, scale)) : Optional.empty();
    }

    public boolean isTime() {
        return kind == Kind.DATE || kind == Kind.TIMESTAMP;
    }

    public boolean isNumber() {
        return isExactNumber() || kind == Kind.DOUBLE;
    }

    /** Whether every value of the other type is a value of this one. */
    public boolean holds(DataType other) {
        return equals(other)
                || (kind == Kind.TIMESTAMP && other.kind == Kind.DATE)
                || (kind == Kind.DECIMAL
                        && other.isExactNumber()
                        && scale >= other.scale
                        && wholeDigits() >= other.wholeDigits());
    }

    /** The narrowest type that holds both, if there is one. */
    public Optional<DataType> widenedFor(DataType other) {
        if (holds(other) || other.holds(this)) {
            return Optional.of(holds(other) ? this : other);
        }
        int fraction = Math.max(scale, other.scale);
        int digits = Math.max(wholeDigits(), other.wholeDigits()) + fraction;
        boolean possible = isExactNumber() && other.isExactNumber() && digits <= MAX_PRECISION;
        return possible ? Optional.of(decimal(digits, fraction)) : Optional.empty();
    }

    private boolean isExactNumber() {
        return kind == Kind.INTEGER || kind == Kind.DECIMAL;
    }

    private int wholeDigits() {
        return kind == Kind.INTEGER ? INTEGER_DIGITS : precision - scale;
    }

    @Override
    public String toString() {
        boolean sized = kind == Kind.DECIMAL && !equals(DECIMAL);
        return sized ? "decimal(" + precision + "," + scale + ")" : kind.name().toLowerCase(Locale.ROOT);
    }
}
