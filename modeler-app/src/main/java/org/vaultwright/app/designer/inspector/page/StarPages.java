package org.vaultwright.app.designer.inspector.page;

import static java.util.Comparator.comparing;
import static org.vaultwright.app.designer.inspector.form.PlainSettings.setting;
import static org.vaultwright.app.designer.inspector.page.CommonFields.description;
import static org.vaultwright.app.designer.inspector.page.CommonFields.storage;

import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.app.designer.inspector.editor.SqlEditor;
import org.vaultwright.app.designer.inspector.form.FormField;
import org.vaultwright.app.designer.inspector.form.FormFields;
import org.vaultwright.app.designer.inspector.form.ListField;
import org.vaultwright.app.designer.inspector.form.SettingAccess;
import org.vaultwright.app.designer.inspector.form.ValueSyntax;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.Dimension;
import org.vaultwright.core.model.DimensionKey;
import org.vaultwright.core.model.Fact;
import org.vaultwright.core.model.Hub;
import org.vaultwright.core.model.Link;
import org.vaultwright.core.model.Materialize;
import org.vaultwright.core.model.PickedColumn;
import org.vaultwright.core.model.Reconciliation;
import org.vaultwright.core.model.Reference;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.value.EnumSpelling;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.DimensionTable;
import org.vaultwright.core.resolved.FactTable;
import org.vaultwright.core.resolved.HubOrLink;
import org.vaultwright.core.resolved.ResolvedCard;
import org.vaultwright.core.resolved.TableLists;

/** The fields of dimensions and facts. */
record StarPages(ReferableNames choices) {
    List<InspectorTab> dimension(SettingAccess<Dimension> table) {
        BooleanSupplier ofHub = () -> table.get().isOfHub();
        BooleanSupplier ofDays = () -> table.get().isOfDays();
        InspectorTab general = InspectorTab.of(
                "General",
                setting(table, "kind"),
                setting(table, "hub").offering(() -> choices.names(Hub.class)).when(ofHub),
                setting(table, "reference", "Reference table")
                        .offering(() -> choices.names(Reference.class))
                        .when(() -> !table.get().isOfDays() && table.get().hub() == null),
                FormFields.choice(
                                "History",
                                table.at("type", Dimension::type),
                                List.of(1, 2),
                                type -> "type " + type + (type == 2 ? ": every version" : ": latest values"))
                        .withRelevant(() -> table.get().isOfHub() || table.get().type() != 1),
                number(
                                "Settle days",
                                table.at("settleDays", Dimension::settleDays),
                                () -> table.get().type() == 2)
                        .withHint(
                                "A fact skips a key's first versions while others fill in their NULLs within this time."),
                day("First day", table.optional("from", Dimension::from))
                        .prompting("the start of the facts' first year")
                        .when(ofDays),
                day("Last day", table.optional("to", Dimension::to))
                        .prompting("the end of their last")
                        .when(ofDays),
                number("Fiscal year starts", table.at("fiscalYearStart", Dimension::fiscalYearStart), ofDays)
                        .withHint("A month, from 1 to 12."),
                setting(table, "key")
                        .withPrompt(() -> choices.table(
                                        DimensionTable.class, table.get().name())
                                .map(each -> each.key().name().text())
                                .orElse("")),
                materialize(table.optional("materialize", Dimension::materialize)),
                setting(table, "unknownMember", "Add an unknown member"),
                where(table, table.at("where", Dimension::where)),
                description(table),
                storage(table, choices));
        Supplier<List<Name>> columns = () -> table.get().isOfHub()
                ? columnsAbout(Stream.ofNullable(table.get().hub()))
                : choices.qualifiedColumns(
                        Stream.ofNullable(table.get().reference()).toList());
        return List.of(
                general,
                InspectorTab.of(
                        "Attributes",
                        picks(table, table.at("attributes", Dimension::attributes), "attribute", columns)
                                .field("Attributes")
                                .when(() -> !table.get().isOfDays()),
                        CommonFields.calculations(table, table.at("calculations", Dimension::calculations), choices)));
    }

    List<InspectorTab> fact(SettingAccess<Fact> table) {
        InspectorTab general = InspectorTab.of(
                "General",
                setting(table, "grain")
                        .offering(choices::hubsAndLinks)
                        .withHint("A hub or a link. The fact has one row for each of its keys."),
                materialize(table.optional("materialize", Fact::materialize)),
                setting(table, "keepDeleted", "Keep deleted rows, marked is_deleted"),
                where(table, table.at("where", Fact::where)),
                description(table),
                storage(table, choices));
        InspectorTab measures = InspectorTab.of(
                "Measures",
                picks(
                                table,
                                table.at("measures", Fact::measures),
                                "measure",
                                () -> columnsAbout(nearestFirst(table.get().grain())))
                        .field("Measures"),
                CommonFields.calculations(table, table.at("calculations", Fact::calculations), choices),
                totals(table));
        return List.of(general, measures, InspectorTab.of("Dimensions", dimensionKeys(table)));
    }

    private FormField totals(SettingAccess<Fact> table) {
        Supplier<List<Name>> numbers =
                () -> choices.table(FactTable.class, table.get().name()).stream()
                        .flatMap(fact -> fact.columns().stream())
                        .filter(column -> column.type().isNumber() && column.role() != Column.Role.KEY)
                        .map(Column::name)
                        .toList();
        return ListField.keyed(
                        table.at("reconcile", Fact::reconcile),
                        "total",
                        name -> Reconciliation.BLANK.withName(name).withSql("sum(" + name + ")"))
                .offering(numbers, total -> total.name().text())
                .line(total -> List.of(setting(total, "name", "Column").offering(numbers)))
                .details(total -> List.of(
                        setting(total, "source").offering(() -> choices.names(Source.class)),
                        SqlEditor.expression(
                                "The source's total",
                                total.at("sql", Reconciliation::sql),
                                () -> choices.sourceColumnNames(total.get().source()))))
                .unfolded()
                .field("Totals that Verify holds to a source");
    }

    private FormField dimensionKeys(SettingAccess<Fact> table) {
        return ListField.keyed(
                        table.at("dimensions", Fact::dimensions),
                        "dimension",
                        name -> DimensionKey.BLANK
                                .withName(name.without("dim_").plus("_key"))
                                .withDimension(name))
                .offering(() -> choices.names(Dimension.class))
                .line(key -> List.of(
                        FormFields.name("Column", choices.columnName(table, key.at("name", DimensionKey::name)))))
                .details(key -> dimensionKey(table, key))
                .unfolded()
                .field("");
    }

    private List<FormField> dimensionKey(SettingAccess<Fact> table, SettingAccess<DimensionKey> key) {
        Supplier<Dimension> dimension =
                () -> choices.card(Dimension.class, key.get().dimension()).orElse(Dimension.BLANK);
        Supplier<List<Name>> measures = () ->
                table.get().measures().stream().map(PickedColumn::columnName).toList();
        return List.of(
                setting(key, "dimension").offering(() -> choices.names(Dimension.class)),
                setting(key, "at")
                        .offering(measures)
                        .withPrompt(
                                () -> dimension.get().isOfDays() ? "the measure with the day" : "the latest version")
                        .when(() ->
                                dimension.get().isOfDays() || dimension.get().type() == 2),
                path(key.at("via", DimensionKey::via))
                        .when(() -> dimension.get().isOfHub()),
                setting(key, "end")
                        .offering(() -> choices.endsOf(key.get().lastLink(table.get())))
                        .prompting("the only one on that hub")
                        .when(() -> dimension.get().isOfHub()),
                ListField.names(key.at("on", DimensionKey::on), "measure", measures)
                        .field("Found by")
                        .when(() -> dimension.get().isOfReference()),
                setting(key, "description"));
    }

    private ListField<PickedColumn> picks(
            SettingAccess<? extends Card> table,
            SettingAccess<List<PickedColumn>> list,
            String noun,
            Supplier<List<Name>> columns) {
        return ListField.of(list, noun, from -> PickedColumn.BLANK.withFrom(Name.of(from)))
                .offering(columns, pick -> pick.from().text())
                .line(pick -> List.of(
                        setting(pick, "from", "Column").offering(columns),
                        FormFields.remark(
                                        pick,
                                        () -> pick.get().name() == null
                                                ? ""
                                                : "as " + pick.get().name())
                                .narrow()))
                .details(pick -> List.of(
                        FormFields.name(
                                "Name",
                                choices.columnName(
                                        table, pick.at("name", PickedColumn::columnName, PickedColumn::withName))),
                        path(pick.at("via", PickedColumn::via)).when(() -> table.get() instanceof Fact),
                        setting(pick, "current", "Show today's value on every version")
                                .when(() -> table.get() instanceof Dimension dimension && dimension.type() == 2),
                        setting(pick, "description")));
    }

    /** A path may take one link twice, so the links that it has are still offered. */
    private FormField path(SettingAccess<List<Name>> via) {
        Supplier<List<Name>> links = () -> choices.names(Link.class);
        return ListField.names(via, "link", links).offering(links).field("Via");
    }

    private FormField where(SettingAccess<? extends Card> table, SettingAccess<String> condition) {
        return SqlEditor.expression(
                "Keep the rows where",
                condition,
                () -> choices.columnsOf(table.get().name()));
    }

    /** A setting that is 1 by default. It is hidden where it has no effect, unless it has been changed. */
    private static FormField number(String label, SettingAccess<Integer> slot, BooleanSupplier applies) {
        return FormFields.typed(label, slot, ValueSyntax.COUNT, 1)
                .withRelevant(() -> applies.getAsBoolean() || slot.get() != 1);
    }

    private static FormField day(String label, SettingAccess<Optional<LocalDate>> slot) {
        return FormFields.typed(label, slot, ValueSyntax.DATE.optional());
    }

    /** A grain, and the hubs on its ends. */
    private Stream<Name> nearestFirst(@Nullable Name grain) {
        return Stream.concat(
                Stream.ofNullable(grain),
                choices.card(Link.class, grain).stream()
                        .flatMap(link -> link.ends().stream().map(Link.End::hub)));
    }

    /** The columns of hubs or links, of their satellites, and of the SCD2 tables on them. */
    private List<Name> columnsAbout(Stream<Name> parents) {
        List<ResolvedCard> tables = choices.tables();
        return choices.qualifiedColumns(parents.distinct()
                .flatMap(parent -> tables.stream()
                        .filter(table -> TableLists.subjectOf(table)
                                .filter(subject -> subject.name().equals(parent))
                                .isPresent())
                        .sorted(comparing(HubOrLink.class::isInstance)))
                .map(ResolvedCard::name)
                .toList());
    }

    private static FormField materialize(SettingAccess<Optional<Materialize>> slot) {
        return FormFields.choice(
                "Stored as",
                slot,
                List.of(Optional.empty(), Optional.of(Materialize.VIEW), Optional.of(Materialize.TABLE)),
                choice -> choice.map(EnumSpelling::of).orElse("as the model says"));
    }
}
