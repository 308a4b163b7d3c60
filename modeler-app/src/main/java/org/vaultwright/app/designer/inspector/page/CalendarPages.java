package org.vaultwright.app.designer.inspector.page;

import java.util.List;
import java.util.function.UnaryOperator;
import org.vaultwright.app.designer.inspector.editor.CalendarAxis;
import org.vaultwright.app.designer.inspector.form.Fields;
import org.vaultwright.app.designer.inspector.form.Listing;
import org.vaultwright.app.designer.inspector.form.Slot;
import org.vaultwright.app.designer.inspector.form.Syntax;
import org.vaultwright.app.designer.inspector.live.ImpactBanner;
import org.vaultwright.app.designer.inspector.live.WhatIf;
import org.vaultwright.app.designer.session.Session;
import org.vaultwright.core.model.BusinessModel;
import org.vaultwright.core.model.CalendarWindow;
import org.vaultwright.core.model.Name;
import org.vaultwright.core.model.Project;
import org.vaultwright.core.model.Scd2;
import org.vaultwright.core.model.SourceCalendar;

/** The fields of a source calendar. */
record CalendarPages(Session session, Slot<SourceCalendar> calendar) {
    List<Page> pages(WhatIf whatIf) {
        Slot<List<CalendarWindow>> windows = calendar.inline(SourceCalendar::windows, SourceCalendar::withWindows);
        return List.of(Page.of(
                "Windows",
                Fields.display("Time axis", windows, () -> new CalendarAxis(windows))
                        .withRelevant(() -> !windows.get().isEmpty()),
                Listing.of(windows, "system", system -> CalendarWindow.BLANK.withSystem(Name.of(system)))
                        .offering(() -> calendar.get().systems())
                        .line(window -> List.of(Fields.name("System", system(window))))
                        .details(window -> List.of(
                                Fields.typed(
                                                "From",
                                                window.optional("from", CalendarWindow::from, CalendarWindow::withFrom),
                                                Syntax.MOMENT.optional())
                                        .prompting("the beginning"),
                                Fields.typed(
                                                "Until before",
                                                window.optional("to", CalendarWindow::to, CalendarWindow::withTo),
                                                Syntax.MOMENT.optional())
                                        .prompting("no end"),
                                Fields.text(
                                        "Description",
                                        window.at(
                                                "description",
                                                CalendarWindow::description,
                                                CalendarWindow::withDescription))))
                        .unfolded()
                        .field("")
                        .withCovers(ProjectPages.inShorthand(windows)),
                Fields.display("Effect of the edit", windows, () -> ImpactBanner.editor(whatIf)),
                CommonFields.description(calendar, SourceCalendar::description, SourceCalendar::withDescription)));
    }

    /** When a system's only window is renamed, the inputs that name it follow, in the same step. */
    private Slot<Name> system(Slot<CalendarWindow> window) {
        Slot<Name> system = window.at("system", CalendarWindow::system, CalendarWindow::withSystem);
        return system.writtenBy(to -> {
            Name from = system.get();
            Object step = new Object();
            boolean only = calendar.get().windowsOf(from).size() == 1;
            system.set(to, step);
            if (only) {
                session.edit("Rename " + from, step, project -> renamedInInputs(project, from, to));
            }
        });
    }

    private Project renamedInInputs(Project project, Name from, Name to) {
        UnaryOperator<Scd2> follow = table -> calendar.get().name().equals(table.calendar())
                ? table.withInputs(table.inputs().stream()
                        .map(input -> from.equals(input.system()) ? input.withSystem(to) : input)
                        .toList())
                : table;
        return project.withFiles(project.files().stream()
                .map(file -> file.model() instanceof BusinessModel model
                        ? new Project.ModelFile(
                                file.path(),
                                model.withScd2(model.scd2().stream().map(follow).toList()))
                        : file)
                .toList());
    }
}
