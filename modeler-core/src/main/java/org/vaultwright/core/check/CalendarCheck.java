package org.vaultwright.core.check;

import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.CalendarWindow;
import org.vaultwright.core.model.Scd2Input;
import org.vaultwright.core.model.SourceCalendar;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.Scd2Table;
import org.vaultwright.core.resolved.TableLists;

/** A calendar's windows make sense, and the tables that use it name its systems. */
final class CalendarCheck implements Check<ResolvedProject> {
    @Override
    public void examine(ResolvedProject project, Consumer<Finding> found) {
        List<Scd2Table> tables = TableLists.ofType(Scd2Table.class, project.tables());
        tables.forEach(table -> systems(table, found));
        for (SourceCalendar calendar : project.project().settings().calendars()) {
            Place place = Place.of(Project.SETTINGS_FILE, calendar);
            windows(calendar, place, found);
            gaps(calendar, place, found);
            List<Scd2Table> users = tables.stream()
                    .filter(table -> calendar.name().equals(table.card().calendar()))
                    .toList();
            for (Name system : calendar.systems()) {
                if (!users.isEmpty()
                        && users.stream()
                                .flatMap(table -> table.card().inputs().stream())
                                .noneMatch(input -> system.equals(input.system()))) {
                    found.accept(Finding.warning(
                            "BV033",
                            place,
                            "No input names the system %s of %s, so its windows have no effect. Set 'system' on the inputs that come from it.",
                            system,
                            calendar.name()));
                }
            }
        }
    }

    private static void windows(SourceCalendar calendar, Place place, Consumer<Finding> found) {
        for (int i = 0; i < calendar.windows().size(); i++) {
            CalendarWindow window = calendar.windows().get(i);
            if (window.system().equals(Name.EMPTY)) {
                found.accept(Finding.error(
                        "BV030", place.at(i), "A window of %s has no system. Set 'system'.", calendar.name()));
            }
            if (window.from() != null && window.to() != null && !window.from().isBefore(window.to())) {
                found.accept(Finding.error(
                        "BV031",
                        place.at(i),
                        "In %s, the window of %s from %s to %s holds no moment. Make 'to' later than 'from'.",
                        calendar.name(),
                        window.system(),
                        window.from(),
                        window.to()));
            }
        }
    }

    /** A gap starts at the end of a window that no other covers, and lasts until the next one opens. */
    private static void gaps(SourceCalendar calendar, Place place, Consumer<Finding> found) {
        List<CalendarWindow> windows = calendar.windows();
        windows.stream()
                .flatMap(window -> Stream.ofNullable(window.to()))
                .distinct()
                .filter(end -> windows.stream().noneMatch(window -> window.contains(end)))
                .forEach(end -> windows.stream()
                        .flatMap(window -> Stream.ofNullable(window.from()))
                        .filter(end::isBefore)
                        .min(Comparator.naturalOrder())
                        .ifPresent(start -> found.accept(Finding.warning(
                                "BV032",
                                place,
                                "%s has a gap from %s to %s, in which no system's rows count. Move a window's end if that isn't meant.",
                                calendar.name(),
                                end,
                                start))));
    }

    private static void systems(Scd2Table table, Consumer<Finding> found) {
        for (Scd2Input input : table.card().inputs()) {
            if (input.system() != null && table.card().calendar() == null) {
                found.accept(Finding.error(
                        "BV034",
                        table.place().at("inputs").at(input.name()).at("system"),
                        "%s names the system %s, and has no calendar to say when it counts. Set 'calendar', or remove 'system'.",
                        table.name(),
                        input.system()));
            }
        }
    }
}
