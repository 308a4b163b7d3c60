package org.vaultwright.app.designer.inspector.page;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.vaultwright.app.designer.inspector.editor.SqlEditor;
import org.vaultwright.app.designer.inspector.form.Field;
import org.vaultwright.app.designer.inspector.form.Fields;
import org.vaultwright.app.designer.inspector.form.Listing;
import org.vaultwright.app.designer.inspector.form.Slot;
import org.vaultwright.app.designer.inspector.form.Syntax;
import org.vaultwright.core.edit.NewNames;
import org.vaultwright.core.edit.Renames;
import org.vaultwright.core.model.Attribute;
import org.vaultwright.core.model.Calculation;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.DataType;
import org.vaultwright.core.model.Name;
import org.vaultwright.core.model.OpenEnd;
import org.vaultwright.core.model.TableCard;
import org.vaultwright.core.model.TableOptions;
import org.vaultwright.core.model.TypedColumn;
import org.vaultwright.core.model.Validity;
import org.vaultwright.core.resolve.KeyedTable;
import org.vaultwright.core.resolve.Span;
import org.vaultwright.core.run.Connectors;

/** The fields that several kinds of card have. */
final class CommonFields {
    private CommonFields() {}

    static <T> Field description(Slot<T> owner, Function<T, String> getter, BiFunction<T, String, T> wither) {
        return Fields.prose("Description", owner.at("description", getter, wither), 2);
    }

    /** A hash key's name, with the one that it has by default as its prompt. */
    static Field hashKey(Slot<? extends Card> table, Slot<Optional<Name>> name, Choices choices) {
        return Fields.optionalName("Hash key", name)
                .withPrompt(() -> choices.table(KeyedTable.class, table.get().name())
                        .map(keyed -> keyed.hashKey().name().text())
                        .orElse(""));
    }

    static <C extends TableCard> Field storage(Slot<C> table, BiFunction<C, TableOptions, C> wither, Choices choices) {
        Slot<TableOptions> options = table.inline(TableCard::options, wither);
        Slot<List<TableOptions.EngineSql>> scripts =
                options.at("afterCreate", TableOptions::afterCreate, TableOptions::withAfterCreate);
        return Fields.section(
                "Storage",
                List.of(
                        formerly(options.at("formerly", TableOptions::formerly, TableOptions::withFormerly)),
                        Listing.names(
                                        options.at("clusterBy", TableOptions::clusterBy, TableOptions::withClusterBy),
                                        "column",
                                        () -> choices.columnsOf(table.get().name()))
                                .field("Cluster by"),
                        Listing.keyed(scripts, "engine", name -> new TableOptions.EngineSql(name, List.of()))
                                .offering(
                                        Connectors::engines,
                                        script -> script.name().text())
                                .line(script -> List.of(Fields.name(
                                                "Engine",
                                                script.at(
                                                        "name",
                                                        TableOptions.EngineSql::name,
                                                        (old, name) ->
                                                                new TableOptions.EngineSql(name, old.statements())))
                                        .offering(Connectors::engines)))
                                .details(script -> List.of(Listing.of(
                                                script.inline(
                                                        TableOptions.EngineSql::statements,
                                                        (old, all) -> new TableOptions.EngineSql(old.name(), all)),
                                                "statement",
                                                text -> text)
                                        .line(statement -> List.of(Fields.text("Statement", statement)))
                                        .field("")))
                                .unfolded()
                                .field("SQL after it is created")));
    }

    /** @param source the name of the source whose columns are offered */
    static Field attributes(
            String label,
            Slot<? extends Card> table,
            Slot<List<Attribute>> list,
            Supplier<Optional<Name>> source,
            Choices choices) {
        Supplier<List<Name>> columns =
                () -> choices.sourceColumnNames(source.get().orElse(null));
        return Listing.of(list, "column", CommonFields::attributeFor)
                .offering(columns, attribute -> attribute.sourceColumn().text())
                .line(attribute -> List.of(Fields.name(
                        "Name",
                        attribute
                                .at("name", Attribute::name, Attribute::withName)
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
                        Fields.optionalName(
                                        "Source column",
                                        attribute.optional("from", Attribute::from, Attribute::withFrom))
                                .offering(columns)
                                .withPrompt(() -> attribute.get().name().text()),
                        Fields.typed(
                                        "Type",
                                        attribute.optional("type", Attribute::type, Attribute::withType),
                                        Syntax.TYPE.optional())
                                .offering(() -> DataType.PLAIN)
                                .prompting("as in the source"),
                        description(attribute, Attribute::description, Attribute::withDescription),
                        formerly(attribute.at("formerly", Attribute::formerly, Attribute::withFormerly))))
                .field(label);
    }

    static Field typedColumns(
            String label, Slot<List<TypedColumn>> list, Supplier<List<Name>> known, UnaryOperator<Slot<Name>> naming) {
        return Listing.keyed(list, "column", TypedColumn.BLANK::withName)
                .offering(known, column -> column.name().text())
                .line(column -> List.of(
                        Fields.name("Name", naming.apply(column.at("name", TypedColumn::name, TypedColumn::withName))),
                        Fields.type(column.at("type", TypedColumn::type, TypedColumn::withType))))
                .details(column -> List.of(description(column, TypedColumn::description, TypedColumn::withDescription)))
                .field(label);
    }

    static Field calculations(Slot<? extends Card> table, Slot<List<Calculation>> list, Choices choices) {
        return calculations(
                "Calculations",
                list,
                () -> choices.columnsOf(table.get().name()),
                name -> choices.columnName(table, name));
    }

    static Field calculations(
            String label,
            Slot<List<Calculation>> list,
            Supplier<List<Name>> columns,
            UnaryOperator<Slot<Name>> naming) {
        return Listing.keyed(list, "calculation", Calculation.BLANK::withName)
                .line(each -> List.of(
                        Fields.name("Name", naming.apply(each.at("name", Calculation::name, Calculation::withName))),
                        Fields.type(each.at("type", Calculation::type, Calculation::withType))))
                .details(each -> List.of(
                        SqlEditor.expression(
                                "Expression", each.at("sql", Calculation::sql, Calculation::withSql), columns),
                        Fields.text(
                                "Description",
                                each.at("description", Calculation::description, Calculation::withDescription))))
                .unfolded()
                .field(label);
    }

    /** @param outer what holds where nothing is set here */
    static Field validity(Slot<Validity> validity, Supplier<Validity> outer) {
        return Fields.column(List.of(
                Fields.optionalName(
                                "Valid from",
                                validity.optional("validFrom", Validity::validFrom, Validity::withValidFrom))
                        .withPrompt(() -> requireNonNullElse(
                                        outer.get().validFrom(),
                                        Span.DEFAULT.from().name())
                                .text()),
                Fields.optionalName("Valid to", validity.optional("validTo", Validity::validTo, Validity::withValidTo))
                        .withPrompt(() -> requireNonNullElse(
                                        outer.get().validTo(), Span.DEFAULT.to().name())
                                .text()),
                Fields.typed(
                                "Open end",
                                validity.optional("openEnd", Validity::openEnd, Validity::withOpenEnd),
                                Syntax.OPEN_END.optional())
                        .offering(() -> List.of(OpenEnd.DEFAULT, OpenEnd.NULL))
                        .withPrompt(() -> requireNonNullElse(outer.get().openEnd(), OpenEnd.DEFAULT)
                                .toString())));
    }

    private static Field formerly(Slot<List<Name>> names) {
        return Listing.of(names, "former name", Name::of)
                .line(name -> List.of(Fields.name("Former name", name)))
                .field("Formerly");
    }

    /** A source's column may have a name that no table's column can have. */
    private static Attribute attributeFor(String column) {
        Name name = Name.of(column);
        return Attribute.of(NewNames.identifier(name)).withFrom(name.isIdentifier() ? null : name);
    }
}
