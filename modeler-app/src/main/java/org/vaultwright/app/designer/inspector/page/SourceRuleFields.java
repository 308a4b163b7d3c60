package org.vaultwright.app.designer.inspector.page;

import static org.vaultwright.app.designer.inspector.form.PlainSettings.setting;

import java.util.List;
import java.util.function.UnaryOperator;
import org.vaultwright.app.designer.inspector.editor.SqlEditor;
import org.vaultwright.app.designer.inspector.form.FormField;
import org.vaultwright.app.designer.inspector.form.FormFields;
import org.vaultwright.app.designer.inspector.form.ListField;
import org.vaultwright.app.designer.inspector.form.SettingAccess;
import org.vaultwright.app.designer.inspector.live.RuleCountsView;
import org.vaultwright.core.model.Freshness;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.SourceColumn;
import org.vaultwright.core.model.SourceRule;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.resolved.DeliveryRule;

/** A source's columns with their rules, and its other rules. */
record SourceRuleFields(ReferableNames choices, SettingAccess<Source> source) {
    FormField columns(UnaryOperator<SettingAccess<Name>> naming) {
        return ListField.keyed(
                        source.at("columns", Source::columns), "column", name -> SourceColumn.of(name, typeOf(name)))
                .offering(this::columnNames, column -> column.name().text())
                .line(column -> List.of(
                        FormFields.name("Name", naming.apply(column.at("name", SourceColumn::name))),
                        FormFields.type(column.at(
                                "type",
                                own -> own.typed().map(TypedColumn::type).orElseGet(() -> typeOf(own.name())),
                                SourceColumn::withType))))
                .details(column -> List.of(
                        FormFields.text("Path", column.at("path", SourceColumn::path))
                                .prompting("to a nested value: ship_to.city"),
                        setting(column, "required", "Every row must have a value"),
                        ListField.of(column.at("values", SourceColumn::values), "value", text -> text)
                                .line(value -> List.of(FormFields.text("Value", value)))
                                .field("Allowed values"),
                        setting(column, "description")))
                .field("Types (a file's other columns are text)");
    }

    InspectorTab rules() {
        SettingAccess<Freshness> freshness = source.at("freshness", Source::freshness);
        return InspectorTab.of(
                "Rules",
                ListField.keyed(source.at("rules", Source::rules), "rule", SourceRule.BLANK::withName)
                        .line(rule -> List.of(
                                setting(rule, "name"), setting(rule, "severity").narrow()))
                        .details(rule -> List.of(
                                SqlEditor.expression(
                                        "Every row must meet", rule.at("sql", SourceRule::sql), this::columnNames),
                                setting(rule, "description")))
                        .unfolded()
                        .field(""),
                FormFields.remark(
                        source,
                        () -> "A column's own rules, that it is required or has only some values, are under Columns."),
                FormFields.group(
                        "Freshness",
                        freshness,
                        FormFields.text(
                                        "Oldest allowed",
                                        freshness.at(
                                                "maxAge",
                                                Freshness::maxAge,
                                                (old, age) -> age.isEmpty()
                                                        ? Freshness.BLANK
                                                        : new Freshness(age, old.severity())))
                                .offering(() -> List.of("2h", "26h", "8d"))
                                .prompting("any age"),
                        setting(freshness, "severity")
                                .withRelevant(() -> !freshness.get().equals(Freshness.BLANK))),
                FormFields.display(
                                "Counts",
                                source,
                                () -> new RuleCountsView(choices.session(), choices.file(), source::get))
                        .withRelevant(() -> !DeliveryRule.allOf(source.get()).isEmpty()));
    }

    private DataType typeOf(Name column) {
        return Named.find(choices.sourceColumns(source.get().name()), column)
                .map(TypedColumn::type)
                .orElse(DataType.TEXT);
    }

    private List<Name> columnNames() {
        return choices.sourceColumnNames(source.get().name());
    }
}
