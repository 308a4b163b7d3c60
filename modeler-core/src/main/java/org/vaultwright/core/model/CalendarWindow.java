package org.vaultwright.core.model;

import io.soabase.recordbuilder.core.RecordBuilder;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;

/** The half-open span {@code [from, to)} in which a system counts. A missing end is unbounded. */
@RecordBuilder
public record CalendarWindow(
        Name system, @Nullable Moment from, @Nullable Moment to, String description)
        implements CalendarWindowBuilder.With {
    public static final CalendarWindow BLANK = new CalendarWindow(Name.EMPTY, null, null, "");

    public boolean contains(Moment moment) {
        return (from == null || !moment.isBefore(from)) && (to == null || moment.isBefore(to));
    }
}
