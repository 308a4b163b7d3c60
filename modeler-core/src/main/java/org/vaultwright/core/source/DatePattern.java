package org.vaultwright.core.source;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalQueries;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.vaultwright.core.model.value.Moment;

/** A user's pattern such as {@code dd/MM/yyyy}, in the letters of Java's {@link DateTimeFormatter}. */
public final class DatePattern {
    private static final Pattern TOKEN = Pattern.compile("([A-Za-z])\\1*|'[^']+'|[^']");
    private static final String TIME_LETTERS = "HhmsSaXxZ";
    private static final String OFFSET_LETTERS = "XxZ";

    /** A field or a literal: its letter (a space for a literal), and its spelling in three languages. */
    private record Part(char letter, String java, String regex, String format) {}

    private final List<Part> parts;

    private DatePattern(List<Part> parts) {
        this.parts = parts;
    }

    /** Empty unless it has a year and a month, and only letters that are known. */
    public static Optional<DatePattern> parse(String pattern) {
        List<String> tokens =
                TOKEN.matcher(pattern).results().map(MatchResult::group).toList();
        List<Part> parts =
                tokens.stream().flatMap(token -> part(token).stream()).toList();
        DatePattern parsed = new DatePattern(parts);
        boolean whole = parts.size() == tokens.size() && String.join("", tokens).equals(pattern);
        return whole && parsed.has("yu") && parsed.has("M") ? Optional.of(parsed) : Optional.empty();
    }

    private static Optional<Part> part(String token) {
        char letter = token.charAt(0);
        if (!token.matches("[A-Za-z]+")) {
            String text = letter == '\'' ? token.substring(1, token.length() - 1) : token;
            return Optional.of(new Part(
                    ' ',
                    "'" + text + "'",
                    text.replaceAll("[\\\\.\\[\\]{}()*+?^$|]", "\\\\$0"),
                    text.replace("%", "%%")));
        }
        String digits = token.length() == 1 ? "\\d{1,2}" : "\\d\\d";
        String java = token.replace('y', 'u');
        return Optional.ofNullable(
                switch (java) {
                    case "uuuu" -> new Part(letter, java, "\\d{4}", "%Y");
                    case "uu" -> new Part(letter, java, digits, "%y");
                    case "MMMM" -> new Part(letter, java, "[A-Za-z]{3,9}", "%B");
                    case "MMM" -> new Part(letter, java, "[A-Za-z]{3}", "%b");
                    case "MM", "M" -> new Part(letter, java, digits, "%m");
                    case "dd", "d" -> new Part(letter, java, digits, "%d");
                    case "EEEE" -> new Part(letter, java, "[A-Za-z]{6,9}", "%A");
                    case "EEE" -> new Part(letter, java, "[A-Za-z]{3}", "%a");
                    case "HH", "H" -> new Part(letter, java, digits, "%H");
                    case "hh", "h" -> new Part(letter, java, digits, "%I");
                    case "mm", "m" -> new Part(letter, java, digits, "%M");
                    case "ss", "s" -> new Part(letter, java, digits, "%S");
                    case "SSS" -> new Part(letter, java, "\\d{3}", "%g");
                    case "SSSSSS" -> new Part(letter, java, "\\d{6}", "%f");
                    case "a" -> new Part(letter, java, "[AaPp][Mm]", "%p");
                    case "X", "XX", "XXX", "x", "xx", "xxx", "Z" ->
                        new Part(letter, java, "(?:Z|[+-]\\d\\d(?::?\\d\\d)?)", "%z");
                    default -> null;
                });
    }

    /** Matches what it spells. */
    public String regex() {
        return parts.stream().map(Part::regex).collect(joining());
    }

    /** As {@link #regex}, but days, months and hours between separators may lack their leading zero. */
    String lenientRegex() {
        return regex().replaceAll("(?<!\\\\d|})\\\\d\\\\d(?!\\\\d)", "\\\\d{1,2}");
    }

    /** As the file reader's {@code strptime} takes it. */
    public String format() {
        return parts.stream().map(Part::format).collect(joining());
    }

    boolean hasDay() {
        return has("d");
    }

    boolean hasOffset() {
        return has(OFFSET_LETTERS);
    }

    /** Whether its hours can be told apart: those from 1 to 12 need their AM or PM. */
    boolean hasClearHours() {
        return !has("h") || has("a");
    }

    /** What comes before its time of day, if that is a whole date; else all of it. */
    DatePattern withoutTime() {
        List<Part> date = new ArrayList<>(parts.stream()
                .takeWhile(part -> TIME_LETTERS.indexOf(part.letter()) < 0)
                .toList());
        while (!date.isEmpty() && date.get(date.size() - 1).letter() == ' ') {
            date.remove(date.size() - 1);
        }
        DatePattern start = new DatePattern(date);
        return start.has("yu") && start.has("M") && start.hasDay() ? start : this;
    }

    /** The different moments that a text holds in this pattern, each clear of other digits. */
    List<Moment> findIn(String text) {
        DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
        parts.forEach(part -> builder.appendPattern(part.java()));
        if (!hasDay()) {
            builder.parseDefaulting(ChronoField.DAY_OF_MONTH, 1);
        }
        DateTimeFormatter formatter = builder.toFormatter(Locale.ENGLISH).withResolverStyle(ResolverStyle.STRICT);
        return Pattern.compile("(?<!\\d)" + regex() + "(?!\\d)")
                .matcher(text)
                .results()
                .flatMap(found -> moment(formatter, found.group()).stream())
                .distinct()
                .toList();
    }

    private static Optional<Moment> moment(DateTimeFormatter formatter, String text) {
        try {
            var read = formatter.parse(text);
            LocalTime time = requireNonNullElse(read.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT);
            int offset = read.isSupported(ChronoField.OFFSET_SECONDS) ? read.get(ChronoField.OFFSET_SECONDS) : 0;
            return Optional.of(new Moment(LocalDate.from(read).atTime(time).minusSeconds(offset)));
        } catch (DateTimeParseException noSuchDay) {
            return Optional.empty();
        }
    }

    private boolean has(String letters) {
        return parts.stream().anyMatch(part -> letters.indexOf(part.letter()) >= 0);
    }
}
