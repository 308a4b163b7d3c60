package org.vaultwright.core.run.readonly;

import java.nio.charset.StandardCharsets;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.run.EngineBackend;
import org.vaultwright.core.run.ResultSpellings;

/**
 * The type that a column of another database has among ours, and how its values are spelled on the way.
 *
 * @param exact whether the type holds every value that the column can have; else each is vetted
 */
record ValueType(DataType type, boolean exact, EngineBackend.ValueReader reader) {
    private static final int DIGITS_OF_ANY_INTEGER = 18;
    private static final byte[] TIME_PATTERN = "0000-00-00 00:00:00.000000000".getBytes(StandardCharsets.ISO_8859_1);

    static final ValueType TEXT = new ValueType(DataType.TEXT, true, ResultSet::getString);
    static final ValueType INTEGER = new ValueType(DataType.INTEGER, true, ResultSet::getString);
    static final ValueType BOOLEAN = new ValueType(DataType.BOOLEAN, true, unlessNull(ResultSet::getBoolean));
    static final ValueType DOUBLE = new ValueType(DataType.DOUBLE, true, unlessNull(ResultSet::getDouble));

    /** As it prints: 9.6, and not the 9.600000381469727 that a cast would give. */
    static final ValueType SINGLE = new ValueType(DataType.DOUBLE, true, unlessNull(ResultSet::getFloat));

    static final ValueType BYTES = new ValueType(DataType.TEXT, true, (row, column) -> hex(row.getBytes(column)));

    /** The spaces that fill a column of fixed width are no part of its values. */
    static final ValueType PADDED_TEXT = new ValueType(
            DataType.TEXT, true, EngineBackend.ValueReader.respelling(text -> StringUtils.stripEnd(text, " ")));

    static final ValueType DATE = new ValueType(DataType.DATE, false, as(LocalDate.class, LocalDate::toString));
    static final ValueType TIMESTAMP =
            new ValueType(DataType.TIMESTAMP, false, as(LocalDateTime.class, ValueType::spelled));
    static final ValueType ZONED_TIMESTAMP = new ValueType(
            DataType.TIMESTAMP,
            false,
            as(
                    OffsetDateTime.class,
                    time -> spelled(time.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime())));

    /** For a driver whose own text of such a value is plain, and quicker to get. */
    ValueType asPrinted() {
        return new ValueType(type, exact, ResultSet::getString);
    }

    private interface Getter {
        Object get(ResultSet row, int column) throws SQLException;
    }

    /** By the types that JDBC itself defines. */
    static ValueType standard(EngineBackend.EngineType type) {
        return switch (type.jdbcType()) {
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER -> INTEGER;
            // It may be unsigned.
            case Types.BIGINT -> new ValueType(DataType.INTEGER, false, INTEGER.reader());
            case Types.DECIMAL, Types.NUMERIC -> decimal(type.precision(), type.scale());
            case Types.REAL -> SINGLE;
            case Types.FLOAT, Types.DOUBLE -> DOUBLE;
            case Types.BOOLEAN -> BOOLEAN;
            case Types.BIT -> type.precision() <= 1 ? BOOLEAN : TEXT;
            case Types.CHAR, Types.NCHAR -> PADDED_TEXT;
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> BYTES;
            case Types.DATE -> DATE;
            case Types.TIMESTAMP -> TIMESTAMP;
            case Types.TIMESTAMP_WITH_TIMEZONE -> ZONED_TIMESTAMP;
            default -> TEXT;
        };
    }

    /** A number without bounds has no precision, or a scale that no decimal of ours has. */
    static ValueType decimal(int precision, int scale) {
        boolean fits = precision >= 1 && precision <= DataType.MAX_PRECISION && scale >= 0 && scale <= precision;
        DataType type = fits
                ? DataType.decimal(precision, scale)
                : precision >= 1 && scale >= 0
                        ? DataType.decimal(DataType.MAX_PRECISION, Math.min(scale, DIGITS_OF_ANY_INTEGER))
                        : DataType.DECIMAL;
        return new ValueType(type, fits, (row, column) -> ResultSpellings.decimal(row.getBigDecimal(column)));
    }

    /** For an engine whose integers are decimals without a fraction. */
    static ValueType integerOrDecimal(int precision, int scale) {
        ValueType decimal = decimal(precision, scale);
        return decimal.exact() && scale == 0 && precision <= DIGITS_OF_ANY_INTEGER
                ? new ValueType(DataType.INTEGER, true, decimal.reader())
                : decimal;
    }

    static @Nullable String hex(byte @Nullable [] bytes) {
        return bytes == null ? null : HexFormat.of().formatHex(bytes);
    }

    /** Digit by digit, since the JDK's own printing took a quarter of the time of reading a row. */
    private static String spelled(LocalDateTime time) {
        if (time.getYear() < 0 || time.getYear() > 9999) {
            return time.toString().replace('T', ' ');
        }
        byte[] text = TIME_PATTERN.clone();
        putDigits(text, 3, time.getYear());
        putDigits(text, 6, time.getMonthValue());
        putDigits(text, 9, time.getDayOfMonth());
        putDigits(text, 12, time.getHour());
        putDigits(text, 15, time.getMinute());
        putDigits(text, 18, time.getSecond());
        int nanos = time.getNano();
        putDigits(text, 28, nanos);
        int length = nanos == 0 ? 19 : nanos % 1_000_000 == 0 ? 23 : nanos % 1_000 == 0 ? 26 : 29;
        return new String(text, 0, length, StandardCharsets.ISO_8859_1);
    }

    private static void putDigits(byte[] text, int last, int number) {
        for (int place = last, rest = number; rest > 0; place--, rest /= 10) {
            text[place] = (byte) ('0' + rest % 10);
        }
    }

    private static EngineBackend.ValueReader unlessNull(Getter getter) {
        return (row, column) -> {
            Object value = getter.get(row, column);
            return row.wasNull() ? null : value.toString();
        };
    }

    private static <T> EngineBackend.ValueReader as(Class<T> kind, Function<T, String> spelling) {
        return (row, column) -> {
            T value = row.getObject(column, kind);
            return value == null ? null : spelling.apply(value);
        };
    }
}
