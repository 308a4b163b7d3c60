package org.vaultwright.app.designer.inspector.page;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toSet;
import static org.vaultwright.app.designer.inspector.form.PlainSettings.setting;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.control.Label;
import javafx.scene.control.SplitMenuButton;
import org.vaultwright.app.designer.inspector.editor.InputColours;
import org.vaultwright.app.designer.inspector.form.FieldEditor;
import org.vaultwright.app.designer.inspector.form.FormField;
import org.vaultwright.app.designer.inspector.form.FormFields;
import org.vaultwright.app.designer.inspector.form.ListField;
import org.vaultwright.app.designer.inspector.form.SettingAccess;
import org.vaultwright.app.designer.inspector.form.ValueSyntax;
import org.vaultwright.app.designer.theme.Controls;
import org.vaultwright.app.diagram.InputNames;
import org.vaultwright.core.edit.MappingSuggestions;
import org.vaultwright.core.file.RefusedEdit;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.Mapping;
import org.vaultwright.core.model.Scd2;
import org.vaultwright.core.model.value.ColumnRef;
import org.vaultwright.core.model.value.EnumSpelling;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.Scd2Source;
import org.vaultwright.core.resolved.Scd2Table;

/** The Mappings editor: each target with its inputs in rank order, and a grid of all targets by all inputs. */
record MappingFields(ReferableNames choices, SettingAccess<Scd2> table) {
    private static final int MADE_AT_ONCE = 3;
    private static final double LINE_HEIGHT = 28;

    FormField field() {
        SettingAccess<List<Mapping>> mappings = mappings();
        return FormFields.group(
                "",
                mappings,
                FormFields.display("Suggest mappings", mappings, this::suggestButton),
                FormFields.remark(mappings, this::advice),
                FormFields.varying(
                                "",
                                mappings,
                                () -> targets().size(),
                                () -> IntStream.range(0, targets().size())
                                        .mapToObj(this::target)
                                        .toList())
                        .withStyleClass("targets"),
                FormFields.adder("target", mappings, text -> addTarget(inFull(text)))
                        .offering(() -> offered(mappings.get())),
                FormFields.section(
                                "Grid of targets by inputs",
                                List.of(FormFields.display("Grid", mappings, () -> new MappingGrid(this))))
                        .withRelevant(() -> !targets().isEmpty()));
    }

    SettingAccess<List<Mapping>> mappings() {
        return table.at("mappings", Scd2::mappings);
    }

    List<Name> targets() {
        return TargetMappings.names(table.get().mappings());
    }

    List<Name> inputs() {
        return Named.names(table.get().inputs());
    }

    List<Name> attributesOf(Name input) {
        return choices.table(Scd2Source.class, input)
                .map(history -> Named.names(history.payload()))
                .orElse(List.of());
    }

    SettingAccess<List<Mapping>> candidates(Supplier<Name> target) {
        return mappings()
                .inline(
                        all -> TargetMappings.candidates(all, target.get()),
                        (all, some) -> TargetMappings.replacing(all, target.get(), some));
    }

    private FieldEditor suggestButton() {
        SplitMenuButton button = new SplitMenuButton();
        button.setText("Suggest mappings");
        button.setId("suggest-mappings");
        button.setOnAction(event -> suggest(inputs()));
        button.setOnShowing(event -> button.getItems()
                .setAll(inputs().stream()
                        .map(input -> Controls.item("Only from " + input, () -> suggest(List.of(input))))
                        .toList()));
        return FieldEditor.of(button, () -> button.setDisable(inputs().isEmpty()));
    }

    private void suggest(List<Name> inputs) {
        Map<Name, List<Name>> attributes = new LinkedHashMap<>();
        inputs.forEach(input -> attributes.put(input, attributesOf(input)));
        Scd2 suggested = MappingSuggestions.suggest(table.get(), attributes);
        if (suggested.equals(table.get())) {
            choices.session().tell("Every attribute is mapped already.");
        }
        table.set(suggested);
    }

    private String advice() {
        if (inputs().isEmpty()) {
            return "Add an input first: drag from a Linked Satellite to this card, or use Satellite settings.";
        }
        return inputs().size() == 1 && targets().isEmpty()
                ? "With one input and no mappings, every attribute passes through under its own name."
                : "";
    }

    private void addTarget(Name from) {
        Name column = ColumnRef.parse(from.text())
                .orElseThrow(() -> new RefusedEdit("Choose the input's column that fills it, as input.column."))
                .column();
        candidates(() -> column)
                .change(present ->
                        added(present, Mapping.BLANK.withTarget(column).withFrom(from)));
    }

    static List<Mapping> added(List<Mapping> candidates, Mapping mapping) {
        return TargetMappings.tidied(
                Stream.concat(candidates.stream(), Stream.of(mapping)).toList());
    }

    private FormField target(int position) {
        Supplier<Name> name =
                SettingAccess.lasting(() -> targets().stream().skip(position).findFirst());
        SettingAccess<List<Mapping>> candidates =
                candidates(name).placed(() -> mappings().place().at(name.get()));
        SettingAccess<Name> title = new SettingAccess<>(
                () -> placeOf(candidates.get().stream().findFirst().orElse(Mapping.BLANK))
                        .at("target"),
                name,
                (to, run) -> {});
        SettingAccess<Boolean> ranked = candidates.at(
                "ranked",
                TargetMappings::isRanked,
                (some, on) -> on ? TargetMappings.ranked(some) : TargetMappings.unranked(some));
        FormField head = FormFields.line(
                FormFields.name("Target", choices.columnName(table, title)).withStyleClass("target-name"),
                FormFields.choice(
                                "Which input wins", ranked, List.of(true, false), on -> on ? "by rank" : "newest wins")
                        .withHint(
                                "By rank, the first input with a value wins. Without ranks, the input whose row took effect last.")
                        .withRelevant(() -> candidates.get().size() > 1 || ranked.get())
                        .quiet(),
                FormFields.remark(candidates, () -> typeOf(name.get())).quiet());
        FormField rows = ListField.of(
                        candidates,
                        "input",
                        text -> Mapping.BLANK.withTarget(name.get()).withFrom(inFull(text)))
                .placed((mapping, unused) -> placeOf(mapping))
                .offering(() -> offered(candidates.get()))
                .tidied(TargetMappings::tidied, TargetMappings::ranked)
                .line(mapping -> line(mapping, candidates))
                .details(
                        mapping -> List.of(setting(mapping, "rank").prompting("none"), setting(mapping, "description")))
                .field("")
                .withCovers(place -> FormField.lies(place, candidates.place())
                        || candidates.get().stream().anyMatch(mapping -> FormField.lies(place, placeOf(mapping))));
        FormField whole = FormFields.column(List.of(head, rows)).withStyleClass("target");
        return position < MADE_AT_ONCE
                ? whole
                : whole.deferred(LINE_HEIGHT * (candidates.get().size() + 2));
    }

    private List<FormField> line(SettingAccess<Mapping> mapping, SettingAccess<List<Mapping>> candidates) {
        ValueSyntax<Name> brief = new ValueSyntax<>(
                this::inBrief,
                text -> inFull(ValueSyntax.NAME.reading().apply(text).text()));
        return List.of(
                FormFields.display("Rank", mapping, () -> rankChip(mapping)).quiet(),
                FormFields.typed("Column", mapping.at("from", Mapping::from), brief)
                        .offering(() -> offered(List.of())),
                FormFields.choice(
                                "Null policy",
                                mapping.at("nulls", Mapping::nulls),
                                List.of(Mapping.Nulls.values()),
                                EnumSpelling::of)
                        .withRelevant(() ->
                                candidates.get().size() > 1 || mapping.get().nulls() != Mapping.Nulls.INHERIT)
                        .quiet());
    }

    private FieldEditor rankChip(SettingAccess<Mapping> mapping) {
        Label chip = Controls.label("", "rank-chip");
        return FieldEditor.of(chip, () -> {
            chip.setText(Objects.toString(mapping.get().rank(), "•"));
            InputColours.tint(
                    chip,
                    TargetMappings.inputOf(mapping.get()).map(inputs()::indexOf).orElse(-1));
        });
    }

    private Place placeOf(Mapping mapping) {
        return mappings().place().at(table.get().mappings().indexOf(mapping));
    }

    private String typeOf(Name target) {
        return choices.table(Scd2Table.class, table.get().name())
                .flatMap(resolved -> Named.find(resolved.timeline().targets(), target))
                .map(found -> found.column().type().toString())
                .orElse("");
    }

    private List<String> offered(List<Mapping> taken) {
        Set<Name> used = taken.stream().map(Mapping::from).collect(toSet());
        return choices.qualifiedColumns(inputs()).stream()
                .filter(not(used::contains))
                .map(this::inBrief)
                .toList();
    }

    /** What the card calls an input, unless it calls another one the same. */
    String shortName(Name input) {
        Name parent = choices.table(Scd2Table.class, table.get().name())
                .map(each -> each.timeline().parent().name())
                .orElse(Name.EMPTY);
        String brief = InputNames.shortened(input, parent);
        boolean unique = inputs().stream()
                        .filter(other -> InputNames.shortened(other, parent).equalsIgnoreCase(brief))
                        .count()
                == 1;
        return unique ? brief : input.text();
    }

    private String inBrief(Name from) {
        return ColumnRef.parse(from.text())
                .filter(ref -> inputs().contains(ref.table()))
                .map(ref -> shortName(ref.table()) + "." + ref.column())
                .orElse(from.text());
    }

    private Name inFull(String text) {
        return ColumnRef.parse(text)
                .flatMap(ref -> inputs().stream()
                        .filter(input -> Name.of(shortName(input)).equals(ref.table()))
                        .map(input -> input.plus("." + ref.column()))
                        .findFirst())
                .orElse(Name.of(text));
    }
}
