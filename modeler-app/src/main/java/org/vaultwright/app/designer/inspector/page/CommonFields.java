package org.vaultwright.app.designer.inspector.page;

import static java.util.Objects.requireNonNullElse;
import static org.vaultwright.app.designer.inspector.form.PlainSettings.setting;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.vaultwright.app.designer.inspector.editor.SqlEditor;
import org.vaultwright.app.designer.inspector.form.FormField;
import org.vaultwright.app.designer.inspector.form.FormFields;
import org.vaultwright.app.designer.inspector.form.ListField;
import org.vaultwright.app.designer.inspector.form.PlainSettings;
import org.vaultwright.app.designer.inspector.form.SettingAccess;
import org.vaultwright.app.designer.inspector.form.ValueSyntax;
import org.vaultwright.core.edit.NewNames;
import org.vaultwright.core.edit.Renames;
import org.vaultwright.core.model.Attribute;
import org.vaultwright.core.model.Calculation;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.Hub;
import org.vaultwright.core.model.Link;
import org.vaultwright.core.model.Personal;
import org.vaultwright.core.model.TableCard;
import org.vaultwright.core.model.TableOptions;
import org.vaultwright.core.model.Validity;
import org.vaultwright.core.model.shape.RecordComponents;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.OpenEnd;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.resolved.HubOrLink;
import org.vaultwright.core.resolved.ValidityColumns;
import org.vaultwright.core.run.Connectors;

/** The fields that several kinds of card have. */
final class CommonFields {
    private CommonFields() {}

    static FormField description(SettingAccess<?> owner) {
        return FormFields.prose("Description", PlainSettings.text(owner, "description"), 2);
    }

    /** Whose persons some columns describe. */
    static FormField personal(SettingAccess<Personal> mark, ReferableNames choices) {
        String ofParent = "its parent hub";
        ValueSyntax<Personal.Subject> syntax = new ValueSyntax<>(
                subject -> subject.equals(Personal.Subject.NOBODY)
                        ? ""
                        : subject.equals(Personal.Subject.PARENT) ? ofParent : subject.toString(),
                text -> text.isBlank()
                        ? Personal.Subject.NOBODY
                        : text.equals(ofParent)
                                ? Personal.Subject.PARENT
                                : new Personal.Subject(Name.of(text.strip())));
        return FormFields.column(List.of(
                FormFields.typed("Personal data of", mark.at("hub", Personal::hub), syntax)
                        .offering(() -> Stream.concat(
                                        Stream.of(ofParent),
                                        choices.names(Hub.class).stream().map(Name::text))
                                .toList())
                        .prompting("nobody"),
                setting(mark, "via", "Reached via")
                        .offering(() -> choices.names(Link.class))
                        .prompting("the only way")
                        .when(() -> mark.get().isMarked() && !mark.get().hub().equals(Personal.Subject.PARENT))));
    }

    /** A hash key's name, with the one that it has by default as its prompt. */
    static FormField hashKey(SettingAccess<? extends Card> table, ReferableNames choices) {
        return setting(table, "hashKey")
                .withPrompt(() -> choices.table(HubOrLink.class, table.get().name())
                        .map(keyed -> keyed.hashKey().name().text())
                        .orElse(""));
    }

    static <C extends TableCard> FormField storage(SettingAccess<C> table, ReferableNames choices) {
        SettingAccess<TableOptions> options =
                table.inline(TableCard::options, (card, edited) -> RecordComponents.with(card, "options", edited));
        SettingAccess<List<TableOptions.EngineSql>> scripts = options.at("afterCreate", TableOptions::afterCreate);
        return FormFields.section(
                "Storage",
                List.of(
                        formerly(options.at("formerly", TableOptions::formerly)),
                        ListField.names(
                                        options.at("clusterBy", TableOptions::clusterBy),
                                        "column",
                                        () -> choices.columnsOf(table.get().name()))
                                .field("Cluster by"),
                        ListField.keyed(scripts, "engine", name -> new TableOptions.EngineSql(name, List.of()))
                                .offering(
                                        Connectors::engines,
                                        script -> script.name().text())
                                .line(script -> List.of(
                                        setting(script, "name", "Engine").offering(Connectors::engines)))
                                .details(script -> List.of(ListField.of(
                                                script.inline(
                                                        TableOptions.EngineSql::statements,
                                                        (old, all) -> new TableOptions.EngineSql(old.name(), all)),
                                                "statement",
                                                text -> text)
                                        .line(statement -> List.of(FormFields.text("Statement", statement)))
                                        .field("")))
                                .unfolded()
                                .field("SQL after it is created")));
    }

    /** @param source the name of the source whose columns are offered */
    static FormField attributes(
            String label,
            SettingAccess<? extends Card> table,
            SettingAccess<List<Attribute>> list,
            Supplier<Optional<Name>> source,
            ReferableNames choices) {
        Supplier<List<Name>> columns =
                () -> choices.sourceColumnNames(source.get().orElse(null));
        return ListField.of(list, "column", CommonFields::attributeFor)
                .offering(columns, attribute -> attribute.sourceColumn().text())
                .line(attribute -> List.of(FormFields.name(
                        "Name",
                        attribute
                                .at("name", Attribute::name)
                                .writtenBy(to -> choices.session()
                                        .edit(
                                                "Rename " + attribute.get().name(),
                                                project -> Renames.attribute(
                                                        project,
                                                        choices.session()
                                                                .saved()
                                                                .project(),
                                                        choices.file(),
                                                        table.get().name(),
                                                        attribute.get().name(),
                                                        to))))))
                .details(attribute -> List.of(
                        setting(attribute, "from", "Source column")
                                .offering(columns)
                                .withPrompt(() -> attribute.get().name().text()),
                        setting(attribute, "type")
                                .offering(() -> DataType.PLAIN)
                                .prompting("as in the source"),
                        personal(attribute.at("personal", Attribute::personal), choices),
                        description(attribute),
                        formerly(attribute.at("formerly", Attribute::formerly))))
                .field(label);
    }

    static FormField typedColumns(
            String label,
            SettingAccess<List<TypedColumn>> list,
            Supplier<List<Name>> known,
            UnaryOperator<SettingAccess<Name>> naming) {
        return ListField.keyed(list, "column", TypedColumn.BLANK::withName)
                .offering(known, column -> column.name().text())
                .line(column -> List.of(
                        FormFields.name("Name", naming.apply(column.at("name", TypedColumn::name))),
                        FormFields.type(column.at("type", TypedColumn::type))))
                .details(column -> List.of(description(column)))
                .field(label);
    }

    static FormField calculations(
            SettingAccess<? extends Card> table, SettingAccess<List<Calculation>> list, ReferableNames choices) {
        return calculations(
                "Calculations",
                list,
                () -> choices.columnsOf(table.get().name()),
                name -> choices.columnName(table, name));
    }

    static FormField calculations(
            String label,
            SettingAccess<List<Calculation>> list,
            Supplier<List<Name>> columns,
            UnaryOperator<SettingAccess<Name>> naming) {
        return ListField.keyed(list, "calculation", Calculation.BLANK::withName)
                .line(each -> List.of(
                        FormFields.name("Name", naming.apply(each.at("name", Calculation::name))),
                        FormFields.type(each.at("type", Calculation::type))))
                .details(each -> List.of(
                        SqlEditor.expression("Expression", each.at("sql", Calculation::sql), columns),
                        setting(each, "description")))
                .unfolded()
                .field(label);
    }

    /** @param outer what holds where nothing is set here */
    static FormField validity(SettingAccess<Validity> validity, Supplier<Validity> outer) {
        return FormFields.column(List.of(
                setting(validity, "validFrom")
                        .withPrompt(() -> requireNonNullElse(
                                        outer.get().validFrom(),
                                        ValidityColumns.DEFAULT.from().name())
                                .text()),
                setting(validity, "validTo")
                        .withPrompt(() -> requireNonNullElse(
                                        outer.get().validTo(),
                                        ValidityColumns.DEFAULT.to().name())
                                .text()),
                setting(validity, "openEnd")
                        .offering(() -> List.of(OpenEnd.DEFAULT, OpenEnd.NULL))
                        .withPrompt(() -> requireNonNullElse(outer.get().openEnd(), OpenEnd.DEFAULT)
                                .toString())));
    }

    static FormField formerly(SettingAccess<List<Name>> names) {
        return ListField.of(names, "former name", Name::of)
                .line(name -> List.of(FormFields.name("Former name", name)))
                .field("Formerly");
    }

    /** A source's column may have a name that no table's column can have. */
    private static Attribute attributeFor(String column) {
        Name name = Name.of(column);
        return Attribute.of(NewNames.identifier(name)).withFrom(name.isIdentifier() ? null : name);
    }
}
