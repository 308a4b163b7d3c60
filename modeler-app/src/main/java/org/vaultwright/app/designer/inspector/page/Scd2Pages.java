package org.vaultwright.app.designer.inspector.page;

import static java.util.function.Predicate.not;
import static org.vaultwright.app.designer.inspector.form.PlainSettings.setting;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.app.designer.inspector.form.FormField;
import org.vaultwright.app.designer.inspector.form.FormFields;
import org.vaultwright.app.designer.inspector.form.ListField;
import org.vaultwright.app.designer.inspector.form.SettingAccess;
import org.vaultwright.app.designer.inspector.live.ImpactBanner;
import org.vaultwright.app.designer.inspector.live.PendingScd2Edit;
import org.vaultwright.core.model.BusinessModel;
import org.vaultwright.core.model.IdentityMap;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.Scd2;
import org.vaultwright.core.model.Scd2Input;
import org.vaultwright.core.model.SourceCalendar;
import org.vaultwright.core.model.SourceQuery;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.Scd2Source;
import org.vaultwright.core.resolved.Scd2Table;
import org.vaultwright.core.resolved.Timeline;

/** The fields of an SCD2 table. */
record Scd2Pages(ReferableNames choices, SettingAccess<Scd2> table) {
    List<InspectorTab> pages(PendingScd2Edit whatIf) {
        FormField impact = FormFields.display("Effect of the edit", table, () -> ImpactBanner.editor(whatIf));
        return List.of(
                general(),
                InspectorTab.of(
                        "Mappings",
                        new MappingFields(choices, table).field(),
                        impact,
                        CommonFields.calculations(table, table.at("calculations", Scd2::calculations), choices)),
                InspectorTab.of("Satellite settings", inputs(), impact));
    }

    private InspectorTab general() {
        return InspectorTab.of(
                "General",
                setting(table, "functionalTimestamp", "Takes effect at")
                        .offering(() -> table.get().inputs().stream()
                                .flatMap(input -> timesOf(input).stream())
                                .toList())
                        .withPrompt(() -> Objects.toString(defaults().functionalTimestamp(), "the load date")),
                setting(table, "calendar")
                        .offering(() -> Named.names(choices.calendars()))
                        .prompting("none"),
                setting(table, "identityMap")
                        .offering(() -> choices.names(IdentityMap.class))
                        .prompting("none"),
                CommonFields.validity(
                        table.inline(Scd2::validity, Scd2::withValidity),
                        () -> defaults().validity()),
                setting(table, "businessKeys", "Carry the hub's business keys"),
                CommonFields.description(table),
                CommonFields.storage(table, choices));
    }

    private FormField inputs() {
        return ListField.keyed(
                        table.at("inputs", Scd2::inputs, Scd2Pages::withInputs), "input", Scd2Input.BLANK::withName)
                .offering(this::histories, input -> input.name().text())
                .line(input -> List.of(setting(input, "name", "Input").offering(this::histories)))
                .details(this::settings)
                .unfolded()
                .field("");
    }

    /** An input that leaves takes its mappings with it. */
    private static Scd2 withInputs(Scd2 card, List<Scd2Input> inputs) {
        List<Name> kept = Named.names(inputs);
        List<Name> gone = inputs.size() < card.inputs().size()
                ? Named.names(card.inputs()).stream()
                        .filter(not(kept::contains))
                        .toList()
                : List.of();
        return card.withInputs(inputs).withMappings(TargetMappings.withoutInputs(card.mappings(), gone));
    }

    private List<FormField> settings(SettingAccess<Scd2Input> input) {
        return List.of(
                setting(input, "functionalTimestamp", "Takes effect at")
                        .offering(() -> timesOf(input.get()))
                        .withPrompt(() -> resolved(input.get())
                                .map(each -> each.effective().name().text())
                                .orElse("")),
                FormFields.remark(
                                input,
                                () -> resolved(input.get())
                                        .map(Scd2Pages::origin)
                                        .orElse(""))
                        .withStyleClass("aside"),
                setting(input, "system")
                        .offering(() -> Named.find(
                                        choices.calendars(), table.get().calendar())
                                .map(SourceCalendar::systems)
                                .orElse(List.of()))
                        .prompting("always open"),
                setting(input, "indicator").withPrompt(() -> input.get().name().text()),
                setting(input, "deletedBy")
                        .offering(() -> Named.names(choices.satellitesOf(parent()).stream()
                                .filter(each -> each.kind() == Satellite.Kind.STATUS)
                                .toList()))
                        .prompting("none"),
                setting(input, "description"));
    }

    private static String origin(Timeline.Input input) {
        Name column = input.effective().name();
        return switch (input.effectiveFrom()) {
            case INPUT -> column + ", set on this input";
            case TABLE -> column + ", from the table";
            case MODEL -> column + ", from the model's defaults";
            case LOAD_DATE -> column + ", its load date";
        };
    }

    private List<Name> timesOf(Scd2Input input) {
        return choices.table(Scd2Source.class, input.name()).stream()
                .flatMap(history -> history.columns().stream())
                .filter(column -> column.type().isTime())
                .map(Column::name)
                .toList();
    }

    private Optional<Timeline.Input> resolved(Scd2Input input) {
        return choices.table(Scd2Table.class, table.get().name())
                .flatMap(each -> Named.find(each.timeline().inputs(), input.name()));
    }

    private @Nullable Name parent() {
        return choices.table(Scd2Table.class, table.get().name())
                .map(each -> each.timeline().parent().name())
                .orElse(null);
    }

    private List<Name> histories() {
        Stream<Name> satellites = choices.satellitesOf(parent()).stream()
                .filter(satellite -> satellite.kind() != Satellite.Kind.MULTI_ACTIVE)
                .map(Satellite::name);
        return Stream.concat(satellites, choices.names(SourceQuery.class).stream())
                .toList();
    }

    private BusinessModel.Defaults defaults() {
        return choices.session().project().model(choices.file()).orElse(null) instanceof BusinessModel model
                ? model.defaults()
                : BusinessModel.Defaults.BLANK;
    }
}
