package org.vaultwright.core.source;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.vaultwright.core.model.SourceColumn;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;

/**
 * Decodes the values of one declared column. Debezium writes a date as days since 1970, a timestamp as a count of some
 * unit, and a decimal as the bytes of its digits in base64. What can't be decoded stays as it is, and is vetted so.
 *
 * @param field the last step of the way to the value
 * @param schema the field's own, where the event has one
 */
record DebeziumValue(SourceColumn column, Name field, Optional<JsonValue.Members> schema) {
    private static final Pattern SCALE = Pattern.compile("-?\\d{1,3}");
    private static final Pattern BASE64 =
            Pattern.compile("(?=.{4,44}$)([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?");
    private static final Pattern NUMBER = Pattern.compile("[+-]?\\d+([eE][+-]?\\d+)?");
    private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

    /** By the last word of a schema's name, and by the names of the envelope's own times. */
    private static final Map<String, ChronoUnit> UNITS = Map.of(
            "Date",
            ChronoUnit.DAYS,
            "Timestamp",
            ChronoUnit.MILLIS,
            "MicroTimestamp",
            ChronoUnit.MICROS,
            "NanoTimestamp",
            ChronoUnit.NANOS,
            "ts_ms",
            ChronoUnit.MILLIS,
            "ts_us",
            ChronoUnit.MICROS,
            "ts_ns",
            ChronoUnit.NANOS);

    JsonValue decode(JsonValue value) {
        if (column.typeInFile().isTime() && value instanceof JsonValue.Numeral number && number.isWhole()) {
            return time(number);
        } else if (column.typeInFile().isNumber()
                && value instanceof JsonValue.Text text
                && BASE64.matcher(text.text()).matches()) {
            return scaleOf(text.text())
                    .map(scale -> decimal(text.text(), scale))
                    .orElse(value);
        } else if (column.typeInFile().isNumber()
                && value instanceof JsonValue.Members parts
                && parts.get("scale") instanceof JsonValue.Numeral scale
                && SCALE.matcher(scale.written()).matches()
                && parts.get("value") instanceof JsonValue.Text digits
                && BASE64.matcher(digits.text()).matches()) {
            return decimal(digits.text(), Integer.parseInt(scale.written()));
        }
        return value;
    }

    private JsonValue time(JsonValue.Numeral number) {
        ChronoUnit unit = UNITS.get(logicalType());
        if (unit == null && !column.path().isEmpty()) {
            unit = UNITS.get(field.folded());
        }
        if (unit == null && column.typeInFile().equals(DataType.DATE)) {
            unit = ChronoUnit.DAYS;
        }
        if (unit == null) {
            throw twoReadings(
                    number,
                    "may count milliseconds, microseconds or nanoseconds",
                    "declare it as an integer and convert it in a derived column, as with epoch_ms or make_timestamp");
        }
        BigInteger count = new BigInteger(number.written());
        if (count.bitLength() >= Long.SIZE
                || (unit == ChronoUnit.DAYS && count.abs().longValue() > LAST_DAY)) {
            return number;
        }
        LocalDateTime time = LocalDate.EPOCH.atStartOfDay().plus(count.longValue(), unit);
        return new JsonValue.Text(
                unit == ChronoUnit.DAYS
                        ? time.toLocalDate().toString()
                        : DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time));
    }

    /** Empty if the text is no encoded decimal. */
    private Optional<Integer> scaleOf(String text) {
        if (schema.isPresent()) {
            return logicalType().equals("Decimal")
                            && schema.get().get("parameters") instanceof JsonValue.Members parameters
                            && parameters.get("scale") instanceof JsonValue.Text scale
                            && SCALE.matcher(scale.text()).matches()
                    ? Optional.of(Integer.parseInt(scale.text()))
                    : Optional.empty();
        }
        if (column.typeInFile().kind() != DataType.Kind.DECIMAL) {
            return Optional.empty();
        }
        if (NUMBER.matcher(text).matches()) {
            throw twoReadings(
                    new JsonValue.Text(text),
                    "is both a number and base64",
                    "set the connector's decimal.handling.mode to string and convert the text in a derived column");
        }
        if (column.typeInFile().equals(DataType.DECIMAL)) {
            throw twoReadings(
                    new JsonValue.Text(text),
                    "doesn't say where its point is",
                    "declare the column with the scale that it has in its database, as in decimal(10,2)");
        }
        return Optional.of(column.typeInFile().scale());
    }

    private String logicalType() {
        return schema.isPresent() && schema.get().get("name") instanceof JsonValue.Text name
                ? StringUtils.substringAfterLast(name.text(), ".")
                : "";
    }

    private static JsonValue decimal(String base64, int scale) {
        return new JsonValue.Numeral(
                new BigDecimal(new BigInteger(Base64.getDecoder().decode(base64)), scale).toPlainString());
    }

    private UnfitJson twoReadings(JsonValue value, String doubt, String way) {
        return new UnfitJson(
                "SO006",
                "has %s in %s, which %s,".formatted(value.toJson(false), column.name(), doubt),
                "Have the events written with their schema, or " + way + ".");
    }
}
