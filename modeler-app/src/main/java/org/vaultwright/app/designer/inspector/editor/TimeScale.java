package org.vaultwright.app.designer.inspector.editor;

import java.time.Duration;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAdjusters;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javafx.scene.Node;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.value.Moment;

/** Lays the time from {@code start} to {@code end} along a line of some width. */
public record TimeScale(LocalDateTime start, LocalDateTime end, double width) {
    private static final double ROOM_FOR_A_TICK = 76;
    private static final List<Stride> STRIDES = List.of(
            new Stride(1, ChronoUnit.SECONDS, "HH:mm:ss"),
            new Stride(15, ChronoUnit.SECONDS, "HH:mm:ss"),
            new Stride(1, ChronoUnit.MINUTES, "HH:mm"),
            new Stride(15, ChronoUnit.MINUTES, "HH:mm"),
            new Stride(1, ChronoUnit.HOURS, "HH:mm"),
            new Stride(6, ChronoUnit.HOURS, "HH:mm"),
            new Stride(1, ChronoUnit.DAYS, "d MMM"),
            new Stride(7, ChronoUnit.DAYS, "d MMM"),
            new Stride(1, ChronoUnit.MONTHS, "MMM"),
            new Stride(3, ChronoUnit.MONTHS, "MMM"),
            new Stride(1, ChronoUnit.YEARS, "uuuu"),
            new Stride(5, ChronoUnit.YEARS, "uuuu"),
            new Stride(25, ChronoUnit.YEARS, "uuuu"),
            new Stride(200, ChronoUnit.YEARS, "uuuu"),
            new Stride(2000, ChronoUnit.YEARS, "uuuu"));

    public record Tick(double x, String label) {}

    private record Stride(int count, ChronoUnit unit, String pattern) {
        LocalDateTime atOrBefore(LocalDateTime time) {
            LocalDateTime day = time.truncatedTo(ChronoUnit.DAYS);
            return switch (unit) {
                case YEARS ->
                    day.with(TemporalAdjusters.firstDayOfYear()).minusYears(Math.floorMod(day.getYear(), count));
                case MONTHS -> day.with(TemporalAdjusters.firstDayOfYear());
                case DAYS -> day;
                default -> day.plus(unit.between(day, time) / count * count, unit);
            };
        }

        /** The first tick, and one that starts a larger unit, say where on the calendar they are. */
        String label(LocalDateTime time, boolean first) {
            String shown = pattern;
            if (unit == ChronoUnit.MONTHS || unit == ChronoUnit.DAYS) {
                shown += first || time.getDayOfYear() <= (unit == ChronoUnit.DAYS ? count : 1) ? " uuuu" : "";
            } else if (unit.isTimeBased() && (first || time.equals(time.truncatedTo(ChronoUnit.DAYS)))) {
                shown = "d MMM HH:mm";
            }
            return DateTimeFormatter.ofPattern(shown, Locale.ENGLISH).format(time);
        }
    }

    /** Beyond the line for a time outside it. */
    public double x(LocalDateTime time) {
        return seconds(start, time) / seconds(start, end) * width;
    }

    /** Where on the line a span ends that may reach past it, or have no end. */
    public double clamped(@Nullable Moment moment, double unbounded) {
        return moment == null ? unbounded : Math.max(0, Math.min(width, x(moment.time())));
    }

    public LocalDateTime time(double x) {
        return start.plus(Math.round(x / width * seconds(start, end) * 1000), ChronoUnit.MILLIS);
    }

    public List<Tick> ticks() {
        double least = seconds(start, end) * ROOM_FOR_A_TICK / width;
        Stride stride = STRIDES.stream()
                .filter(each -> each.count() * each.unit().getDuration().toSeconds() >= least)
                .findFirst()
                .orElse(STRIDES.get(STRIDES.size() - 1));
        List<Tick> ticks = new ArrayList<>();
        for (LocalDateTime time = stride.atOrBefore(start);
                time.isBefore(end);
                time = time.plus(stride.count(), stride.unit())) {
            if (!time.isBefore(start)) {
                ticks.add(new Tick(x(time), stride.label(time, ticks.isEmpty())));
            }
        }
        return ticks;
    }

    /** A line and a label for each tick, in a chart whose time starts at {@code left}. */
    public List<Node> grid(double left, double top, double bottom) {
        List<Node> nodes = new ArrayList<>();
        for (Tick tick : ticks()) {
            nodes.add(ChartMarks.box(left + tick.x(), top, 1, bottom - top, "tick-line"));
            nodes.add(
                    ChartMarks.text(tick.label(), Math.max(-16, left + tick.x() - 45), top - 18, 90, 16, "tick-label"));
        }
        return nodes;
    }

    private static double seconds(LocalDateTime from, LocalDateTime to) {
        Duration between = Duration.between(from, to);
        return between.toSeconds() + between.toNanosPart() / 1e9;
    }
}
