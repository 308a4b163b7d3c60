package org.vaultwright.core.model.value;

import static java.util.Objects.requireNonNullElse;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.lang3.Strings;

/** A point in time, in UTC and to the microsecond, with the spellings that files and commands use. */
public record Moment(LocalDateTime time) implements Comparable<Moment> {
    private static final DateTimeFormatter READ = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .appendPattern("uuuu-MM-dd['T'HH:mm[:ss")
            .optionalStart()
            .appendFraction(ChronoField.NANO_OF_SECOND, 1, 6, true)
            .optionalEnd()
            .appendPattern("][XXX][X]]")
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);
    private static final DateTimeFormatter SECONDS = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);
    private static final DateTimeFormatter MICROS =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS", Locale.ROOT);

    public Moment {
        time = time.truncatedTo(ChronoUnit.MICROS);
    }

    /** Reads a date, or a date and a time parted by a space or a T, with or without an offset. */
    public static Optional<Moment> parse(String text) {
        try {
            TemporalAccessor read = READ.parse(Strings.CS.replaceOnce(text.strip(), " ", "T"));
            LocalTime time = requireNonNullElse(read.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT);
            ZoneOffset offset = requireNonNullElse(read.query(TemporalQueries.offset()), ZoneOffset.UTC);
            return Optional.of(new Moment(LocalDate.from(read).atTime(time).minusSeconds(offset.getTotalSeconds())));
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }

    /** The date and the time, with microseconds where there are any. */
    public String inFull() {
        return (time.get(ChronoField.MICRO_OF_SECOND) == 0 ? SECONDS : MICROS).format(time);
    }

    public boolean isBefore(Moment other) {
        return time.isBefore(other.time);
    }

    @Override
    public int compareTo(Moment other) {
        return time.compareTo(other.time);
    }

    @Override
    public String toString() {
        return time.toLocalTime().equals(LocalTime.MIDNIGHT)
                ? time.toLocalDate().toString()
                : inFull();
    }
}
