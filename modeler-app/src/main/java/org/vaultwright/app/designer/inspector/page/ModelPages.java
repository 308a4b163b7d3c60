package org.vaultwright.app.designer.inspector.page;

import static java.util.function.Predicate.not;
import static org.vaultwright.app.designer.inspector.form.PlainSettings.setting;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.vaultwright.app.designer.inspector.editor.SqlEditor;
import org.vaultwright.app.designer.inspector.form.FormField;
import org.vaultwright.app.designer.inspector.form.FormFields;
import org.vaultwright.app.designer.inspector.form.ListField;
import org.vaultwright.app.designer.inspector.form.SettingAccess;
import org.vaultwright.app.designer.inspector.form.ValueSyntax;
import org.vaultwright.core.model.BusinessModel;
import org.vaultwright.core.model.DataTest;
import org.vaultwright.core.model.DimensionalModel;
import org.vaultwright.core.model.Hashing;
import org.vaultwright.core.model.Layer;
import org.vaultwright.core.model.Model;
import org.vaultwright.core.model.StandardColumns;
import org.vaultwright.core.model.Validity;
import org.vaultwright.core.model.VaultModel;
import org.vaultwright.core.model.value.ModelPaths;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.Scd2Source;
import org.vaultwright.core.resolved.Table;
import org.vaultwright.core.resolved.TableLists;

/** The settings of a model file as a whole. */
record ModelPages(ReferableNames choices) {
    List<InspectorTab> pages(SettingAccess<Model> model) {
        FormField own = switch (model.get().layer()) {
            case VAULT -> vault(model.inline(VaultModel.class::cast, (old, edited) -> edited));
            case BUSINESS -> business(model.inline(BusinessModel.class::cast, (old, edited) -> edited));
            case DIMENSIONAL -> dimensional(model.inline(DimensionalModel.class::cast, (old, edited) -> edited));
        };
        List<InspectorTab> tabs = new ArrayList<>(List.of(
                InspectorTab.of(
                        "General",
                        own,
                        models(
                                "Uses",
                                model.at("uses", Model::uses, Model::using),
                                model.get().layer()),
                        CommonFields.description(model)),
                InspectorTab.of(
                        "Tests",
                        FormFields.remark(model, () -> "A test is a query that must return no row. Verify runs them."),
                        tests(model))));
        if (model.get().layer() != Layer.VAULT) {
            tabs.add(new ExampleFields(choices).page(model));
        }
        return tabs;
    }

    private FormField vault(SettingAccess<VaultModel> model) {
        SettingAccess<StandardColumns> columns = model.at("columns", VaultModel::columns);
        StandardColumns usual = StandardColumns.BLANK;
        return FormFields.column(List.of(
                connection(model.optional("connection", VaultModel::connection)),
                schema(model, VaultModel::withSchema),
                FormFields.choice(
                        "Hash",
                        model.at("hashing", VaultModel::hashing).at("algorithm", Hashing::digest, Hashing::withDigest)),
                FormFields.choice(
                        "Key recipe", model.at("hashing", VaultModel::hashing).at("preset", Hashing::preset)),
                setting(model, "external", "Another tool loads this vault"),
                setting(model, "continued", "Go on with tables that another tool began"),
                FormFields.group(
                        "Standard columns",
                        columns,
                        FormFields.typed(
                                "Load date",
                                columns.at("loadDate", StandardColumns::loadDate),
                                ValueSyntax.NAME,
                                usual.loadDate()),
                        FormFields.typed(
                                "Record source",
                                columns.at("recordSource", StandardColumns::recordSource),
                                ValueSyntax.NAME,
                                usual.recordSource()),
                        FormFields.typed(
                                "Hash diff",
                                columns.at("hashDiff", StandardColumns::hashDiff),
                                ValueSyntax.NAME,
                                usual.hashDiff()))));
    }

    private FormField business(SettingAccess<BusinessModel> model) {
        SettingAccess<BusinessModel.Defaults> defaults = model.at("defaults", BusinessModel::defaults);
        return FormFields.column(List.of(
                models("Data Vaults", model.at("vault", BusinessModel::vault), Layer.VAULT),
                connection(model.optional("connection", BusinessModel::connection)),
                schema(model, BusinessModel::withSchema),
                FormFields.group(
                        "Defaults of its SCD2 tables",
                        defaults,
                        setting(defaults, "functionalTimestamp", "Takes effect at")
                                .offering(() -> TableLists.ofType(Scd2Source.class, choices.tables()).stream()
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
                linked(model.at("linked", BusinessModel::linked))));
    }

    private FormField dimensional(SettingAccess<DimensionalModel> model) {
        return FormFields.column(List.of(
                setting(model, "businessVault", "Business Vault").offering(() -> choices.files(Layer.BUSINESS)),
                setting(model, "vault", "Or Data Vault")
                        .offering(() -> choices.files(Layer.VAULT))
                        .when(() -> model.get().businessVault().isEmpty()),
                schema(model, DimensionalModel::withSchema),
                setting(model, "materialize", "Stored as"),
                setting(model, "surrogateKeys"),
                linked(model.at("linked", DimensionalModel::linked))));
    }

    private FormField tests(SettingAccess<Model> model) {
        return ListField.keyed(model.at("tests", Model::tests, Model::testedBy), "test", DataTest.BLANK::withName)
                .line(test -> List.of(setting(test, "name")))
                .details(test -> List.of(
                        SqlEditor.query(
                                "Query",
                                test.at("sql", DataTest::sql),
                                () -> TableLists.ofType(Table.class, choices.tables())),
                        setting(test, "description")))
                .unfolded()
                .field("");
    }

    private FormField models(String label, SettingAccess<List<String>> paths, Layer layer) {
        String own = ModelPaths.between(choices.file(), choices.file());
        Supplier<List<String>> files =
                () -> choices.files(layer).stream().filter(not(own::equals)).toList();
        return ListField.of(paths, "model", path -> path)
                .offering(files, path -> path)
                .line(path -> List.of(FormFields.text("Model", path).offering(files)))
                .field(label);
    }

    private FormField connection(SettingAccess<Optional<Name>> name) {
        return FormFields.optionalName("Connection", name).offering(choices::connections);
    }

    private static <M extends Model> FormField schema(SettingAccess<M> model, BiFunction<M, String, M> wither) {
        return FormFields.typed(
                "Schema",
                model.at("schema", Model::schema, wither),
                ValueSyntax.TEXT,
                model.get().layer().blank().schema());
    }

    private FormField linked(SettingAccess<List<Name>> names) {
        Supplier<List<Name>> tables = () -> choices.upstream()
                .flatMap(model -> Named.names(model.tables()).stream())
                .toList();
        return FormFields.section(
                "Linked cards", List.of(ListField.names(names, "table", tables).field("")));
    }
}
