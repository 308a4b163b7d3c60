package org.vaultwright.app.designer.inspector.page;

import static org.vaultwright.app.designer.inspector.form.PlainSettings.setting;

import java.util.List;
import java.util.function.Supplier;
import org.vaultwright.app.designer.inspector.form.FormField;
import org.vaultwright.app.designer.inspector.form.FormFields;
import org.vaultwright.app.designer.inspector.form.ListField;
import org.vaultwright.app.designer.inspector.form.SettingAccess;
import org.vaultwright.app.designer.inspector.form.ValueSyntax;
import org.vaultwright.core.file.ExampleRowText;
import org.vaultwright.core.model.Example;
import org.vaultwright.core.model.Model;
import org.vaultwright.core.model.TableCard;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.TableLists;
import org.vaultwright.core.resolved.VaultTable;

/** The examples of a Business Vault or a dimensional model. */
record ExampleFields(ReferableNames choices) {
    private static final ValueSyntax<Example.Row> ROW = new ValueSyntax<>(ExampleRowText::of, ExampleRowText::parse);

    InspectorTab page(SettingAccess<Model> model) {
        Supplier<List<Name>> own = () -> Named.names(
                model.get().cards().stream().filter(TableCard.class::isInstance).toList());
        return InspectorTab.of(
                "Examples",
                FormFields.remark(
                        model,
                        () ->
                                "An example pins a rule with a few rows, and runs as you edit. The Timeline can save a key as one."),
                ListField.keyed(
                                model.at("examples", Model::examples, Model::shownBy),
                                "example",
                                Example.BLANK::withName)
                        .line(example -> List.of(setting(example, "name")))
                        .details(example -> List.of(
                                setting(example, "table").offering(own),
                                given(example.at("given", Example::given)),
                                rows(example.at("expect", Example::expect)).field("Expect"),
                                setting(example, "description")))
                        .field(""));
    }

    private FormField given(SettingAccess<List<Example.Given>> tables) {
        Supplier<List<Name>> known = () -> Named.names(TableLists.ofType(VaultTable.class, choices.tables()));
        return ListField.keyed(tables, "table", name -> new Example.Given(name, List.of()))
                .offering(known, given -> given.name().text())
                .line(given -> List.of(setting(given, "name", "Table").offering(known)))
                .details(given -> List.of(
                        rows(given.inline(Example.Given::rows, (old, rows) -> new Example.Given(old.name(), rows)))
                                .field("")))
                .unfolded()
                .field("Given");
    }

    private static ListField<Example.Row> rows(SettingAccess<List<Example.Row>> rows) {
        return ListField.of(rows, "row", ExampleRowText::parse).line(row -> List.of(FormFields.typed("Row", row, ROW)));
    }
}
