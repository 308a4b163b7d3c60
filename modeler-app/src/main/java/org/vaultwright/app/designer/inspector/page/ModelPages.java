package org.vaultwright.app.designer.inspector.page;

import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.vaultwright.app.designer.inspector.editor.SqlEditor;
import org.vaultwright.app.designer.inspector.form.Field;
import org.vaultwright.app.designer.inspector.form.Fields;
import org.vaultwright.app.designer.inspector.form.Listing;
import org.vaultwright.app.designer.inspector.form.Slot;
import org.vaultwright.app.designer.inspector.form.Syntax;
import org.vaultwright.core.model.BusinessModel;
import org.vaultwright.core.model.DataTest;
import org.vaultwright.core.model.DimensionalModel;
import org.vaultwright.core.model.Hashing;
import org.vaultwright.core.model.Layer;
import org.vaultwright.core.model.Model;
import org.vaultwright.core.model.Name;
import org.vaultwright.core.model.Named;
import org.vaultwright.core.model.StandardColumns;
import org.vaultwright.core.model.Validity;
import org.vaultwright.core.model.VaultModel;
import org.vaultwright.core.resolve.Column;
import org.vaultwright.core.resolve.History;
import org.vaultwright.core.resolve.Table;
import org.vaultwright.core.resolve.Tables;

/** The settings of a model file as a whole. */
record ModelPages(Choices choices) {
    List<Page> pages(Slot<Model> model) {
        Field own = switch (model.get().layer()) {
            case VAULT -> vault(model.inline(VaultModel.class::cast, (old, edited) -> edited));
            case BUSINESS -> business(model.inline(BusinessModel.class::cast, (old, edited) -> edited));
            case DIMENSIONAL -> dimensional(model.inline(DimensionalModel.class::cast, (old, edited) -> edited));
        };
        return List.of(
                Page.of("General", own, CommonFields.description(model, Model::description, Model::describedAs)),
                Page.of(
                        "Tests",
                        Fields.remark(model, () -> "A test is a query that must return no row. Verify runs them."),
                        tests(model)));
    }

    private Field vault(Slot<VaultModel> model) {
        Slot<StandardColumns> columns = model.at("columns", VaultModel::columns, VaultModel::withColumns);
        StandardColumns usual = StandardColumns.BLANK;
        return Fields.column(List.of(
                connection(model.optional("connection", VaultModel::connection, VaultModel::withConnection)),
                schema(model, VaultModel::withSchema),
                Fields.choice(
                        "Hash",
                        model.at("hashing", VaultModel::hashing, VaultModel::withHashing)
                                .at("algorithm", Hashing::digest, Hashing::withDigest)),
                Fields.choice(
                        "Key recipe",
                        model.at("hashing", VaultModel::hashing, VaultModel::withHashing)
                                .at("preset", Hashing::preset, Hashing::withPreset)),
                Fields.flag(
                        "Another tool loads this vault",
                        model.at("external", VaultModel::external, VaultModel::withExternal)),
                Fields.flag(
                        "Go on with tables that another tool began",
                        model.at("continued", VaultModel::continued, VaultModel::withContinued)),
                Fields.group(
                        "Standard columns",
                        columns,
                        Fields.typed(
                                "Load date",
                                columns.at("loadDate", StandardColumns::loadDate, StandardColumns::withLoadDate),
                                Syntax.NAME,
                                usual.loadDate()),
                        Fields.typed(
                                "Record source",
                                columns.at(
                                        "recordSource",
                                        StandardColumns::recordSource,
                                        StandardColumns::withRecordSource),
                                Syntax.NAME,
                                usual.recordSource()),
                        Fields.typed(
                                "Hash diff",
                                columns.at("hashDiff", StandardColumns::hashDiff, StandardColumns::withHashDiff),
                                Syntax.NAME,
                                usual.hashDiff()))));
    }

    private Field business(Slot<BusinessModel> model) {
        Slot<BusinessModel.Defaults> defaults =
                model.at("defaults", BusinessModel::defaults, BusinessModel::withDefaults);
        return Fields.column(List.of(
                Fields.text("Data Vault", model.at("vault", BusinessModel::vault, BusinessModel::withVault))
                        .offering(() -> choices.files(Layer.VAULT)),
                connection(model.optional("connection", BusinessModel::connection, BusinessModel::withConnection)),
                schema(model, BusinessModel::withSchema),
                Fields.group(
                        "Defaults of its SCD2 tables",
                        defaults,
                        Fields.optionalName(
                                        "Takes effect at",
                                        defaults.optional(
                                                "functionalTimestamp",
                                                BusinessModel.Defaults::functionalTimestamp,
                                                (old, name) -> new BusinessModel.Defaults(name, old.validity())))
                                .offering(() -> Tables.ofType(History.class, choices.tables()).stream()
                                        .flatMap(history -> history.columns().stream())
                                        .filter(column -> column.type().isTime())
                                        .map(Column::name)
                                        .toList())
                                .prompting("the load date"),
                        CommonFields.validity(
                                defaults.inline(
                                        BusinessModel.Defaults::validity,
                                        (old, validity) ->
                                                new BusinessModel.Defaults(old.functionalTimestamp(), validity)),
                                () -> Validity.BLANK)),
                linked(model.at("linked", BusinessModel::linked, BusinessModel::withLinked))));
    }

    private Field dimensional(Slot<DimensionalModel> model) {
        return Fields.column(List.of(
                Fields.text(
                                "Business Vault",
                                model.at(
                                        "businessVault",
                                        DimensionalModel::businessVault,
                                        DimensionalModel::withBusinessVault))
                        .offering(() -> choices.files(Layer.BUSINESS)),
                Fields.text("Or Data Vault", model.at("vault", DimensionalModel::vault, DimensionalModel::withVault))
                        .offering(() -> choices.files(Layer.VAULT))
                        .when(() -> model.get().businessVault().isEmpty()),
                schema(model, DimensionalModel::withSchema),
                Fields.choice(
                        "Stored as",
                        model.at("materialize", DimensionalModel::materialize, DimensionalModel::withMaterialize)),
                Fields.choice(
                        "Surrogate keys",
                        model.at(
                                "surrogateKeys", DimensionalModel::surrogateKeys, DimensionalModel::withSurrogateKeys)),
                linked(model.at("linked", DimensionalModel::linked, DimensionalModel::withLinked))));
    }

    private Field tests(Slot<Model> model) {
        return Listing.keyed(model.at("tests", Model::tests, Model::testedBy), "test", DataTest.BLANK::withName)
                .line(test -> List.of(Fields.name("Name", test.at("name", DataTest::name, DataTest::withName))))
                .details(test -> List.of(
                        SqlEditor.query(
                                "Query",
                                test.at("sql", DataTest::sql, DataTest::withSql),
                                () -> Tables.ofType(Table.class, choices.tables())),
                        Fields.text(
                                "Description",
                                test.at("description", DataTest::description, DataTest::withDescription))))
                .unfolded()
                .field("");
    }

    private Field connection(Slot<Optional<Name>> name) {
        return Fields.optionalName("Connection", name).offering(choices::connections);
    }

    private static <M extends Model> Field schema(Slot<M> model, BiFunction<M, String, M> wither) {
        return Fields.typed(
                "Schema",
                model.at("schema", Model::schema, wither),
                Syntax.TEXT,
                model.get().layer().blank().schema());
    }

    private Field linked(Slot<List<Name>> names) {
        Supplier<List<Name>> tables = () -> choices.upstream()
                .flatMap(model -> Named.names(model.tables()).stream())
                .toList();
        return Fields.section(
                "Linked cards", List.of(Listing.names(names, "table", tables).field("")));
    }
}
