package org.vaultwright.app.designer.inspector.page;

import static org.vaultwright.app.designer.inspector.page.CommonFields.description;
import static org.vaultwright.app.designer.inspector.page.CommonFields.storage;

import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.app.designer.inspector.form.Field;
import org.vaultwright.app.designer.inspector.form.Fields;
import org.vaultwright.app.designer.inspector.form.Listing;
import org.vaultwright.app.designer.inspector.form.Slot;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.Dimension;
import org.vaultwright.core.model.DimensionKey;
import org.vaultwright.core.model.Fact;
import org.vaultwright.core.model.Hub;
import org.vaultwright.core.model.Link;
import org.vaultwright.core.model.Materialize;
import org.vaultwright.core.model.Name;
import org.vaultwright.core.model.Named;
import org.vaultwright.core.model.Pick;
import org.vaultwright.core.model.Spelling;
import org.vaultwright.core.resolve.DimensionTable;
import org.vaultwright.core.resolve.Scd2Table;
import org.vaultwright.core.resolve.Tables;

/** The fields of dimensions and facts. */
record StarPages(Choices choices) {
    List<Page> dimension(Slot<Dimension> table) {
        Page general = Page.of(
                "General",
                Fields.optionalName("Hub", table.optional("hub", Dimension::hub, Dimension::withHub))
                        .offering(() -> choices.names(Hub.class)),
                Fields.choice(
                        "History",
                        table.at("type", Dimension::type, Dimension::withType),
                        List.of(1, 2),
                        type -> "type " + type + (type == 2 ? ": every version" : ": latest values")),
                Fields.optionalName("Key", table.optional("key", Dimension::key, Dimension::withKey))
                        .withPrompt(() -> choices.table(
                                        DimensionTable.class, table.get().name())
                                .map(each -> each.key().name().text())
                                .orElse("")),
                materialize(table.optional("materialize", Dimension::materialize, Dimension::withMaterialize)),
                Fields.flag(
                        "Add an unknown member",
                        table.at("unknownMember", Dimension::unknownMember, Dimension::withUnknownMember)),
                description(table, Dimension::description, Dimension::withDescription),
                storage(table, Dimension::withOptions, choices));
        return List.of(
                general,
                Page.of(
                        "Attributes",
                        picks(
                                        table,
                                        table.at("attributes", Dimension::attributes, Dimension::withAttributes),
                                        "attribute",
                                        () -> columnsAbout(table.get().hub()),
                                        () -> table.get().type() == 2)
                                .field("Attributes"),
                        CommonFields.calculations(
                                table,
                                table.at("calculations", Dimension::calculations, Dimension::withCalculations),
                                choices)));
    }

    List<Page> fact(Slot<Fact> table) {
        Page general = Page.of(
                "General",
                Fields.optionalName("Grain", table.optional("grain", Fact::grain, Fact::withGrain))
                        .offering(choices::hubsAndLinks)
                        .withHint("A hub or a link. The fact has one row for each of its keys."),
                materialize(table.optional("materialize", Fact::materialize, Fact::withMaterialize)),
                description(table, Fact::description, Fact::withDescription),
                storage(table, Fact::withOptions, choices));
        Page measures = Page.of(
                "Measures",
                picks(
                                table,
                                table.at("measures", Fact::measures, Fact::withMeasures),
                                "measure",
                                () -> columnsAbout(table.get().grain()),
                                () -> false)
                        .field("Measures"),
                CommonFields.calculations(
                        table, table.at("calculations", Fact::calculations, Fact::withCalculations), choices));
        return List.of(general, measures, Page.of("Dimensions", dimensionKeys(table)));
    }

    private Field dimensionKeys(Slot<Fact> table) {
        Supplier<List<Name>> dimensions = () -> choices.names(Dimension.class);
        return Listing.keyed(
                        table.at("dimensions", Fact::dimensions, Fact::withDimensions),
                        "dimension",
                        name -> DimensionKey.BLANK
                                .withName(name.without("dim_").plus("_key"))
                                .withDimension(name))
                .offering(dimensions)
                .line(key -> List.of(Fields.name(
                        "Column",
                        choices.columnName(table, key.at("name", DimensionKey::name, DimensionKey::withName)))))
                .details(key -> List.of(
                        Fields.name(
                                        "Dimension",
                                        key.at("dimension", DimensionKey::dimension, DimensionKey::withDimension))
                                .offering(dimensions),
                        Fields.optionalName("Version at", key.optional("at", DimensionKey::at, DimensionKey::withAt))
                                .offering(() -> table.get().measures().stream()
                                        .map(Pick::columnName)
                                        .toList())
                                .prompting("the current one"),
                        Fields.optionalName("Via link", key.optional("via", DimensionKey::via, DimensionKey::withVia))
                                .offering(() -> choices.names(Link.class))
                                .prompting("none"),
                        Fields.optionalName("End", key.optional("end", DimensionKey::end, DimensionKey::withEnd))
                                .offering(() -> choices.endsOf(
                                        key.get().via() == null
                                                ? table.get().grain()
                                                : key.get().via()))
                                .prompting("the only one on that hub"),
                        Fields.text(
                                "Description",
                                key.at("description", DimensionKey::description, DimensionKey::withDescription))))
                .unfolded()
                .field("");
    }

    private Listing<Pick> picks(
            Slot<? extends Card> table,
            Slot<List<Pick>> list,
            String noun,
            Supplier<List<Name>> columns,
            BooleanSupplier versioned) {
        return Listing.of(list, noun, from -> Pick.BLANK.withFrom(Name.of(from)))
                .offering(columns, pick -> pick.from().text())
                .line(pick -> List.of(Fields.name("Column", pick.at("from", Pick::from, Pick::withFrom))
                        .offering(columns)))
                .details(pick -> List.of(
                        Fields.name(
                                "Name", choices.columnName(table, pick.at("name", Pick::columnName, Pick::withName))),
                        Fields.flag(
                                        "Show today's value on every version",
                                        pick.at("current", Pick::current, Pick::withCurrent))
                                .when(versioned),
                        Fields.text("Description", pick.at("description", Pick::description, Pick::withDescription))));
    }

    /** The columns of a hub or a link, of its satellites, and of the SCD2 tables on it. */
    private List<Name> columnsAbout(@Nullable Name parent) {
        Stream<Name> merged = Tables.ofType(Scd2Table.class, choices.tables()).stream()
                .filter(table -> table.timeline().parent().name().equals(parent))
                .map(Scd2Table::name);
        return choices.qualifiedColumns(
                Stream.of(merged, Named.names(choices.satellitesOf(parent)).stream(), Stream.ofNullable(parent))
                        .flatMap(names -> names)
                        .toList());
    }

    private static Field materialize(Slot<Optional<Materialize>> slot) {
        return Fields.choice(
                "Stored as",
                slot,
                List.of(Optional.empty(), Optional.of(Materialize.VIEW), Optional.of(Materialize.TABLE)),
                choice -> choice.map(Spelling::of).orElse("as the model says"));
    }
}
