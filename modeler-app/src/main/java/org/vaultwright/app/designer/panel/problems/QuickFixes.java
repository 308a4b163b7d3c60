package org.vaultwright.app.designer.panel.problems;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.vaultwright.app.designer.gesture.CardDrafts;
import org.vaultwright.app.designer.inspector.page.TargetMappings;
import org.vaultwright.app.designer.session.ProjectSession;
import org.vaultwright.core.edit.MappingSuggestions;
import org.vaultwright.core.edit.Renames;
import org.vaultwright.core.edit.StatusSatellites;
import org.vaultwright.core.file.RefusedEdit;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.CalendarWindow;
import org.vaultwright.core.model.Mapping;
import org.vaultwright.core.model.Model;
import org.vaultwright.core.model.Scd2;
import org.vaultwright.core.model.SourceCalendar;
import org.vaultwright.core.model.TableCard;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.FactTable;
import org.vaultwright.core.resolved.ResolvedDimensional;
import org.vaultwright.core.resolved.Scd2Table;
import org.vaultwright.core.resolved.Timeline;

/** The edits that mend common findings. */
record QuickFixes(ProjectSession session) {
    record Fix(String label, Runnable edit) {}

    Optional<Fix> of(Finding finding) {
        Place place = finding.place();
        String suggestion = finding.suggestion();
        if (suggestion != null) {
            String label = "Use " + suggestion;
            return Optional.of(new Fix(
                    label, () -> session.editFiles(label, null, files -> files.withValue(place, suggestion))));
        }
        return switch (finding.code()) {
            case "BV012" ->
                onTable(
                        place,
                        "Suggest mappings",
                        table -> MappingSuggestions.suggest(table.card(), attributes(table)));
            case "BV022", "BV023" -> onTable(place, "Rank in order", table -> ranked(table.card(), place));
            case "BV034" ->
                onlyCalendar()
                        .flatMap(name -> onTable(
                                place, "Use " + name, table -> table.card().withCalendar(name)));
            case "BV032" -> place.object().map(name -> fix("Close gaps", project -> withoutGaps(project, name)));
            case "DM020" -> Optional.of(fix("Track deletions", project -> withStatusSatellites(project, place)));
            case "DV100" ->
                place.card()
                        .map(table ->
                                fix("Load as a new table", project -> startedAfresh(project, place.file(), table)));
            default -> Optional.empty();
        };
    }

    private Fix fix(String label, UnaryOperator<Project> change) {
        return new Fix(label, () -> session.edit(label, change));
    }

    private Optional<Fix> onTable(Place place, String label, Function<Scd2Table, Scd2> change) {
        return table(place)
                .map(unused -> fix(
                        label,
                        project -> table(place)
                                .flatMap(table -> project.model(place.file())
                                        .map(model ->
                                                project.withModel(place.file(), model.withCard(change.apply(table)))))
                                .orElse(project)));
    }

    private Optional<Scd2Table> table(Place place) {
        return place.card()
                .flatMap(key -> session.resolved().card(new CardId(place.file(), key)))
                .filter(Scd2Table.class::isInstance)
                .map(Scd2Table.class::cast);
    }

    private static Map<Name, List<Name>> attributes(Scd2Table table) {
        return table.timeline().inputs().stream()
                .collect(Collectors.toMap(
                        Timeline.Input::name,
                        input -> Named.names(input.history().payload())));
    }

    private static Scd2 ranked(Scd2 table, Place mapping) {
        List<Mapping> all = table.mappings();
        return IntStream.range(0, all.size())
                .filter(i -> mapping.keys().contains(String.valueOf(i)))
                .mapToObj(i -> all.get(i).target())
                .findFirst()
                .map(target -> table.withMappings(TargetMappings.replacing(
                        all, target, TargetMappings.ranked(TargetMappings.candidates(all, target)))))
                .orElse(table);
    }

    private Project withStatusSatellites(Project project, Place measure) {
        return session.resolved().model(measure.file()).orElse(null) instanceof ResolvedDimensional star
                ? Named.find(star.all(FactTable.class), measure.object().orElse(null))
                        .map(fact -> StatusSatellites.addFor(project, star, fact))
                        .orElse(project)
                : project;
    }

    /** A rename would take the stored rows along. This leaves them in the database under the old name. */
    private static Project startedAfresh(Project project, Path file, Name table) {
        Model model = project.model(file).orElseThrow(() -> new RefusedEdit(file + " can't be read."));
        Name fresh = CardDrafts.fresh(table.text(), name -> model.card(name).isPresent());
        Project renamed = Renames.card(project, project, file, table, fresh);
        Model after = renamed.model(file).orElseThrow();
        TableCard card = (TableCard) after.card(fresh).orElseThrow();
        return renamed.withModel(
                file, after.withCard(card.storedAs(card.options().withFormerly(List.of()))));
    }

    private Optional<Name> onlyCalendar() {
        List<SourceCalendar> calendars = session.project().settings().calendars();
        return calendars.size() == 1 ? Optional.of(calendars.get(0).name()) : Optional.empty();
    }

    private static Project withoutGaps(Project project, Name calendar) {
        return project.withSettings(project.settings()
                .withCalendars(project.settings().calendars().stream()
                        .map(each -> each.name().equals(calendar)
                                ? each.withWindows(each.windows().stream()
                                        .map(window -> extended(window, each.windows()))
                                        .toList())
                                : each)
                        .toList()));
    }

    /** A window before a gap stays open until the next one opens. */
    private static CalendarWindow extended(CalendarWindow window, List<CalendarWindow> all) {
        Moment end = window.to();
        if (end == null || all.stream().anyMatch(other -> other.contains(end))) {
            return window;
        }
        return window.withTo(all.stream()
                .flatMap(other -> Stream.ofNullable(other.from()))
                .filter(end::isBefore)
                .min(Comparator.naturalOrder())
                .orElse(end));
    }
}
