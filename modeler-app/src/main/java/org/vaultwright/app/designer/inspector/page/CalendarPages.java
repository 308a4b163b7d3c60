package org.vaultwright.app.designer.inspector.page;

import static org.vaultwright.app.designer.inspector.form.PlainSettings.setting;

import java.util.List;
import java.util.function.UnaryOperator;
import org.vaultwright.app.designer.inspector.editor.CalendarAxis;
import org.vaultwright.app.designer.inspector.form.FormFields;
import org.vaultwright.app.designer.inspector.form.ListField;
import org.vaultwright.app.designer.inspector.form.SettingAccess;
import org.vaultwright.app.designer.inspector.live.ImpactBanner;
import org.vaultwright.app.designer.inspector.live.PendingScd2Edit;
import org.vaultwright.app.designer.session.ProjectSession;
import org.vaultwright.core.model.BusinessModel;
import org.vaultwright.core.model.CalendarWindow;
import org.vaultwright.core.model.Scd2;
import org.vaultwright.core.model.SourceCalendar;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.Name;

/** The fields of a source calendar. */
record CalendarPages(ProjectSession session, SettingAccess<SourceCalendar> calendar) {
    List<InspectorTab> pages(PendingScd2Edit whatIf) {
        SettingAccess<List<CalendarWindow>> windows =
                calendar.inline(SourceCalendar::windows, SourceCalendar::withWindows);
        return List.of(InspectorTab.of(
                "Windows",
                FormFields.display("Time axis", windows, () -> new CalendarAxis(windows))
                        .withRelevant(() -> !windows.get().isEmpty()),
                ListField.of(windows, "system", system -> CalendarWindow.BLANK.withSystem(Name.of(system)))
                        .offering(() -> calendar.get().systems())
                        .line(window -> List.of(FormFields.name("System", system(window))))
                        .details(window -> List.of(
                                setting(window, "from").prompting("the beginning"),
                                setting(window, "to", "Until before").prompting("no end"),
                                setting(window, "description")))
                        .unfolded()
                        .field("")
                        .withCovers(ProjectPages.inShorthand(windows)),
                FormFields.display("Effect of the edit", windows, () -> ImpactBanner.editor(whatIf)),
                CommonFields.description(calendar)));
    }

    /** When a system's only window is renamed, the inputs that name it follow, in the same step. */
    private SettingAccess<Name> system(SettingAccess<CalendarWindow> window) {
        SettingAccess<Name> system = window.at("system", CalendarWindow::system);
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
