package org.vaultwright.core.explain;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.CalendarWindow;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;

/**
 * All that one input holds about a key and the keys merged with it.
 *
 * @param windows when its system counts; none where it always does
 * @param rows in the order in which they take effect
 */
public record InputHistory(
        Name input, String indicator, List<CalendarWindow> windows, List<Row> rows, List<Deletion> deletions) {
    public enum Fate {
        KEPT,
        /** It takes effect before the first of its system's windows. */
        TOO_EARLY,
        /** It takes effect after one of its system's windows, and in none. */
        TOO_LATE,
        /** A row of the same key with the same effective time was loaded later. */
        REPLACED,
        /** The identity map doesn't hold its key at that time, and drops such rows. */
        DROPPED,
        QUARANTINED
    }

    /** A row, with the columns that the table maps. */
    public record Row(BusinessKey key, Moment effective, Moment loaded, Fate fate, List<Cell> cells) {
        /** Its value for a target: that of the first column mapped to it. */
        public Optional<Cell> cell(Name target) {
            return cells.stream().filter(cell -> cell.target().equals(target)).findFirst();
        }
    }

    public record Cell(Name target, Name column, @Nullable String value) {}

    /** A span in which the status satellite marks a key deleted; without an end while it still does. */
    public record Deletion(
            BusinessKey key, Moment from, @Nullable Moment to) {}

    public boolean isOpenAt(Moment moment) {
        return windows.isEmpty() || windows.stream().anyMatch(window -> window.contains(moment));
    }
}
