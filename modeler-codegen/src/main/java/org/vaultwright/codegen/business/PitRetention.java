package org.vaultwright.codegen.business;

import static java.util.stream.Collectors.joining;

import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.core.model.Pit;
import org.vaultwright.core.model.value.Periods;

/**
 * Which snapshots a PIT table's {@code keep} leaves it. One stands for its week, month or year if it is the last of that
 * period, or with {@code anchor: start} the first. A snapshot only grows older, so one that has gone is never due again.
 *
 * @param lastDay the SQL of the latest day that can have a snapshot
 */
record PitRetention(Dialect dialect, Pit card, String lastDay) {
    private static final int DAYS_OF_A_WEEK = 7;

    /** From the first or the last day of a month, so many days lead into the month beside it, and never further. */
    private static final int DAYS_OF_ANY_MONTH = 28;

    boolean thins() {
        return !card.keep().equals(Pit.Keep.BLANK);
    }

    /** A condition on a day that has a snapshot. */
    String keeps(String day) {
        Pit.Keep keep = card.keep();
        return Stream.of(
                        within(keep.daily(), day, this::dayNumber),
                        within(keep.weekly(), day, date -> "floor(" + dayNumber(date) + " / " + DAYS_OF_A_WEEK + ".0)"),
                        within(
                                keep.monthly(),
                                day,
                                date -> "(extract(year from %1$s) * 12 + extract(month from %1$s))".formatted(date)),
                        within(keep.yearly(), day, date -> "extract(year from " + date + ")"))
                .flatMap(Optional::stream)
                .collect(joining("\n  or ", "(", ")"));
    }

    /** {@code period} numbers the period in which a date lies. */
    private Optional<String> within(Periods kept, String day, UnaryOperator<String> period) {
        if (kept.equals(Periods.NONE)) {
            return Optional.empty();
        }
        boolean atEnd = card.anchor() == Pit.Anchor.END;
        String standsForIt = period.apply(day) + " <> "
                + period.apply(dialect.plusDays(day, String.valueOf(atEnd ? step() : -step())));
        // A period that hasn't ended has no last snapshot yet, and doesn't count.
        String latest = atEnd ? period.apply(dialect.plusDays(lastDay, "1")) + " - 1" : period.apply(lastDay);
        return Optional.of(
                kept.equals(Periods.ALL)
                        ? standsForIt
                        : "(%s and %s - %s < %d)".formatted(standsForIt, latest, period.apply(day), kept.count()));
    }

    /** So many days on lies the next snapshot, or else a day of its month or year. */
    private int step() {
        return switch (card.cadence()) {
            case DAILY -> 1;
            case WEEKLY -> DAYS_OF_A_WEEK;
            case MONTHLY, QUARTERLY, YEARLY -> DAYS_OF_ANY_MONTH;
        };
    }

    private String dayNumber(String date) {
        return "(" + dialect.daysBetween(dialect.date(PitQuery.aMonday()), date) + ")";
    }
}
