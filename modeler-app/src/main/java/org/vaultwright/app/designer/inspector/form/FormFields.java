package org.vaultwright.app.designer.inspector.form;

import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.vaultwright.app.designer.theme.Controls;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.EnumSpelling;
import org.vaultwright.core.model.value.Name;

/** The kinds of field that a card's description is made of. */
public final class FormFields {
    /** A text area grows with its text, by an estimate that holds in the narrowest inspector. */
    private static final int LETTERS_IN_A_LINE = 36;

    private static final int MOST_LINES = 8;

    private FormFields() {}

    public static <T> FormField typed(String label, SettingAccess<T> slot, ValueSyntax<T> syntax) {
        return FormField.of(
                        label,
                        slot,
                        FormField.Layout.BESIDE,
                        (field, drafts) -> new TextEditor<>(field, drafts, slot, syntax))
                .withAsText(asText(slot, syntax));
    }

    private static <T> Optional<SettingAccess<String>> asText(SettingAccess<T> slot, ValueSyntax<T> syntax) {
        return Optional.of(
                slot.inline(syntax.spelling(), (old, text) -> syntax.reading().apply(text)));
    }

    /** A field that shows its default as a prompt. */
    public static <T> FormField typed(String label, SettingAccess<T> slot, ValueSyntax<T> syntax, T fallback) {
        return typed(label, slot, syntax.orElse(fallback))
                .prompting(syntax.spelling().apply(fallback));
    }

    public static FormField text(String label, SettingAccess<String> slot) {
        return typed(label, slot, ValueSyntax.TEXT);
    }

    public static FormField name(String label, SettingAccess<Name> slot) {
        return typed(label, slot, ValueSyntax.NAME);
    }

    public static FormField optionalName(String label, SettingAccess<Optional<Name>> slot) {
        return typed(label, slot, ValueSyntax.NAME.optional());
    }

    public static FormField type(SettingAccess<DataType> slot) {
        return typed("Type", slot, ValueSyntax.TYPE)
                .offering(() -> DataType.PLAIN)
                .narrow();
    }

    /** The line below a list, which adds what is typed or chosen in it. */
    public static FormField adder(String noun, SettingAccess<?> list, Consumer<String> add) {
        SettingAccess<String> addition = new SettingAccess<>(() -> list.place().at("add"), () -> "", (text, run) -> {
            if (!text.isEmpty()) {
                add.accept(text);
            }
        });
        return text("Add " + noun, addition)
                .withLayout(FormField.Layout.ALONE)
                .withStyleClass("adder")
                .prompting("+ Add " + noun);
    }

    /** Several lines of text. Tab leaves it. */
    public static FormField prose(String label, SettingAccess<String> slot, int lines) {
        return FormField.of(label, slot, FormField.Layout.ABOVE, (field, drafts) -> {
                    TextArea area = new TextArea();
                    area.setWrapText(true);
                    area.prefRowCountProperty()
                            .bind(area.textProperty()
                                    .map(text -> Math.max(
                                            lines,
                                            Math.min(
                                                    MOST_LINES,
                                                    text.lines()
                                                            .mapToInt(line -> 1 + line.length() / LETTERS_IN_A_LINE)
                                                            .sum()))));
                    area.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
                        if (KeyCombination.valueOf("Tab").match(key)) {
                            key.consume();
                            area.fireEvent(
                                    new KeyEvent(KeyEvent.KEY_PRESSED, "", "", KeyCode.TAB, false, true, false, false));
                        }
                    });
                    return FieldEditor.of(area, TextBinding.in(area, slot, ValueSyntax.TEXT, drafts)::refresh);
                })
                .withAsText(asText(slot, ValueSyntax.TEXT));
    }

    public static FormField flag(String label, SettingAccess<Boolean> slot) {
        return FormField.of(label, slot, FormField.Layout.ALONE, (field, drafts) -> {
                    CheckBox box = new CheckBox(label);
                    box.setWrapText(true);
                    box.setMnemonicParsing(false);
                    box.setOnAction(event -> slot.set(box.isSelected()));
                    return FieldEditor.of(box, () -> box.setSelected(slot.get()));
                })
                .withAsText(asText(slot, ValueSyntax.oneOf(List.of(true, false), on -> on ? "yes" : "no")))
                .offering(() -> List.of("yes", "no"));
    }

    public static <E extends Enum<E>> FormField choice(String label, SettingAccess<E> slot) {
        return choice(label, slot, List.of(slot.get().getDeclaringClass().getEnumConstants()), EnumSpelling::of);
    }

    public static <T> FormField choice(
            String label, SettingAccess<T> slot, List<T> options, Function<T, String> words) {
        ValueSyntax<T> syntax = ValueSyntax.oneOf(options, words);
        return FormField.of(
                        label,
                        slot,
                        FormField.Layout.BESIDE,
                        (field, drafts) -> new TextEditor<>(field, drafts, slot, syntax).choicesOnly())
                .withAsText(asText(slot, syntax))
                .offering(() -> options.stream().map(words).toList());
    }

    /** A remark that follows the model, and is hidden while it is empty. */
    public static FormField remark(SettingAccess<?> about, Supplier<String> text) {
        return display("", about, () -> {
                    Label label = Controls.paragraph("", "remark");
                    return FieldEditor.of(label, () -> label.setText(text.get()));
                })
                .withRelevant(() -> !text.get().isEmpty());
    }

    /** Something that isn't one setting's control, and so takes no findings. */
    public static FormField display(String name, SettingAccess<?> about, Supplier<FieldEditor> editor) {
        return FormField.of(name, about, FormField.Layout.ALONE, (field, drafts) -> {
                    FieldEditor shown = editor.get();
                    return FieldEditor.of(new VBox(shown.node()), shown::refresh);
                })
                .withCovers(place -> false);
    }

    public static FormField action(String text, SettingAccess<?> about, Consumer<UncommittedText> action) {
        return FormField.of(
                        text,
                        about,
                        FormField.Layout.ALONE,
                        (field, drafts) ->
                                FieldEditor.of(new HBox(Controls.button(text, () -> action.accept(drafts))), () -> {}))
                .withCovers(place -> false);
    }

    /** Fields that belong together, below a heading. It takes the findings about their owner. */
    public static FormField group(String label, SettingAccess<?> owner, FormField... fields) {
        return varying(label, owner, () -> true, () -> List.of(fields)).withMembers(List.of(fields));
    }

    /** A group whose fields depend on the model: they are described again whenever {@code shape} changes. */
    public static FormField varying(
            String label, SettingAccess<?> owner, Supplier<?> shape, Supplier<List<FormField>> fields) {
        return FormField.of(
                label,
                owner,
                label.isEmpty() ? FormField.Layout.ALONE : FormField.Layout.ABOVE,
                (field, drafts) -> new Form(Controls.styled(new VBox(), "form"), drafts, shape, fields));
    }

    /** Fields side by side, without their labels. */
    public static FormField line(FormField... fields) {
        List<FormField> all = List.of(fields);
        return holding(all, (field, drafts) -> Form.line(drafts, all));
    }

    /** Seldom-used fields, folded away below a heading. */
    public static FormField section(String title, List<FormField> fields) {
        return holding(fields, (field, drafts) -> CollapsedFields.section(title, drafts, fields));
    }

    /** Fields one below the other, with nothing around them. */
    public static FormField column(List<FormField> fields) {
        return holding(fields, (field, drafts) -> Form.column(drafts, () -> fields));
    }

    private static FormField holding(
            List<FormField> fields, BiFunction<FormField, UncommittedText, FieldEditor> editor) {
        return FormField.of("", fields.get(0).slot(), FormField.Layout.ALONE, editor)
                .withMembers(fields)
                .withCovers(place ->
                        fields.stream().anyMatch(field -> field.covers().test(place)));
    }
}
