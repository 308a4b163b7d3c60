package org.vaultwright.app.text;

import java.time.Duration;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.value.Moment;

/** Numbers and times as the window and the commands write them. */
public final class Wording {
    private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("d MMM uuuu", Locale.ENGLISH);

    private static final int MOST_LISTED = 6;

    private Wording() {}

    public static String number(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    public static String count(long number, String noun) {
        return number(number) + " " + noun + (number == 1 ? "" : "s");
    }

    /** A number of rows with its sign, or nothing for none. */
    public static String change(String sign, long rows) {
        return rows == 0 ? "" : sign + number(rows);
    }

    public static String duration(Duration time) {
        if (time.toSeconds() < 1) {
            return time.toMillis() + " ms";
        }
        return time.toMinutes() < 1
                ? String.format(Locale.ROOT, "%.1f s", time.toMillis() / 1000.0)
                : time.toMinutes() + " min " + time.toSecondsPart() + " s";
    }

    /** The day, and the time unless it is midnight. */
    public static String moment(Moment moment) {
        LocalDateTime time = moment.time();
        return DAY.format(time) + (time.equals(time.truncatedTo(ChronoUnit.DAYS)) ? "" : " " + time.toLocalTime());
    }

    public static String value(@Nullable String value) {
        return value == null ? "NULL" : value.isEmpty() ? "''" : value;
    }

    /** For a column of times, which are compared at a glance. */
    public static String seconds(Duration time) {
        return String.format(Locale.ROOT, "%.2f s", time.toMillis() / 1000.0);
    }

    /** As in a sentence: {@code a, b and c}, or of a long list the first few. */
    public static String listed(List<?> items) {
        int named = items.size() > MOST_LISTED + 1 ? MOST_LISTED : items.size();
        List<String> words =
                items.stream().limit(named).map(Object::toString).collect(Collectors.toCollection(ArrayList::new));
        if (named < items.size()) {
            words.add(items.size() - named + " more");
        }
        int last = words.size() - 1;
        return last < 1
                ? String.join("", words)
                : String.join(", ", words.subList(0, last)) + " and " + words.get(last);
    }
}
