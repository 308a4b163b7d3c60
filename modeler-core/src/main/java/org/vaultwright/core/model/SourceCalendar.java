package org.vaultwright.core.model;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import org.vaultwright.core.model.shape.Shorthand;
import org.vaultwright.core.model.value.Name;

/** When each source system counts. */
@RecordBuilder
public record SourceCalendar(
        Name name, String description, @Shorthand List<CalendarWindow> windows)
        implements Card, SourceCalendarBuilder.With {
    public static final SourceCalendar BLANK = new SourceCalendar(Name.EMPTY, "", List.of());

    public List<Name> systems() {
        return windows.stream().map(CalendarWindow::system).distinct().toList();
    }

    public List<CalendarWindow> windowsOf(Name system) {
        return windows.stream().filter(window -> window.system().equals(system)).toList();
    }

    @Override
    public CardKind cardKind() {
        return CardKind.CALENDAR;
    }
}
