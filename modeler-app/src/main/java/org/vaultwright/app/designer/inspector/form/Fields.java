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
import org.vaultwright.app.designer.theme.Ui;
import org.vaultwright.core.model.DataType;
import org.vaultwright.core.model.Name;
import org.vaultwright.core.model.Spelling;

/** The kinds of field that a card's description is made of. */
public final class Fields {
    /** A text area grows with its text, by an estimate that holds in the narrowest inspector. */
    private static final int LETTERS_IN_A_LINE = 36;

    private static final int MOST_LINES = 8;

    private Fields() {}

    public static <T> Field typed(String label, Slot<T> slot, Syntax<T> syntax) {
        return Field.of(
                        label,
                        slot,
                        Field.Layout.BESIDE,
                        (field, drafts) -> new TextEditor<>(field, drafts, slot, syntax))
                .withAsText(asText(slot, syntax));
    }

    private static <T> Optional<Slot<String>> asText(Slot<T> slot, Syntax<T> syntax) {
        return Optional.of(
                slot.inline(syntax.spelling(), (old, text) -> syntax.reading().apply(text)));
    }

    /** A field that shows its default as a prompt. */
    public static <T> Field typed(String label, Slot<T> slot, Syntax<T> syntax, T fallback) {
        return typed(label, slot, syntax.orElse(fallback))
                .prompting(syntax.spelling().apply(fallback));
    }

    public static Field text(String label, Slot<String> slot) {
        return typed(label, slot, Syntax.TEXT);
    }

    public static Field name(String label, Slot<Name> slot) {
        return typed(label, slot, Syntax.NAME);
    }

    public static Field optionalName(String label, Slot<Optional<Name>> slot) {
        return typed(label, slot, Syntax.NAME.optional());
    }

    public static Field type(Slot<DataType> slot) {
        return typed("Type", slot, Syntax.TYPE).offering(() -> DataType.PLAIN).narrow();
    }

    /** The line below a list, which adds what is typed or chosen in it. */
    public static Field adder(String noun, Slot<?> list, Consumer<String> add) {
        Slot<String> addition = new Slot<>(() -> list.place().at("add"), () -> "", (text, run) -> {
            if (!text.isEmpty()) {
                add.accept(text);
            }
        });
        return text("Add " + noun, addition)
                .withLayout(Field.Layout.ALONE)
                .withStyleClass("adder")
                .prompting("+ Add " + noun);
    }

    /** Several lines of text. Tab leaves it. */
    public static Field prose(String label, Slot<String> slot, int lines) {
        return Field.of(label, slot, Field.Layout.ABOVE, (field, drafts) -> {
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
                    return Editor.of(area, Typing.in(area, slot, Syntax.TEXT, drafts)::refresh);
                })
                .withAsText(asText(slot, Syntax.TEXT));
    }

    public static Field flag(String label, Slot<Boolean> slot) {
        return Field.of(label, slot, Field.Layout.ALONE, (field, drafts) -> {
                    CheckBox box = new CheckBox(label);
                    box.setWrapText(true);
                    box.setMnemonicParsing(false);
                    box.setOnAction(event -> slot.set(box.isSelected()));
                    return Editor.of(box, () -> box.setSelected(slot.get()));
                })
                .withAsText(asText(slot, Syntax.oneOf(List.of(true, false), on -> on ? "yes" : "no")))
                .offering(() -> List.of("yes", "no"));
    }

    public static <E extends Enum<E>> Field choice(String label, Slot<E> slot) {
        return choice(label, slot, List.of(slot.get().getDeclaringClass().getEnumConstants()), Spelling::of);
    }

    public static <T> Field choice(String label, Slot<T> slot, List<T> options, Function<T, String> words) {
        Syntax<T> syntax = Syntax.oneOf(options, words);
        return Field.of(
                        label,
                        slot,
                        Field.Layout.BESIDE,
                        (field, drafts) -> new TextEditor<>(field, drafts, slot, syntax).choicesOnly())
                .withAsText(asText(slot, syntax))
                .offering(() -> options.stream().map(words).toList());
    }

    /** A remark that follows the model, and is hidden while it is empty. */
    public static Field remark(Slot<?> about, Supplier<String> text) {
        return display("", about, () -> {
                    Label label = Ui.paragraph("", "remark");
                    return Editor.of(label, () -> label.setText(text.get()));
                })
                .withRelevant(() -> !text.get().isEmpty());
    }

    /** Something that isn't one setting's control, and so takes no findings. */
    public static Field display(String name, Slot<?> about, Supplier<Editor> editor) {
        return Field.of(name, about, Field.Layout.ALONE, (field, drafts) -> {
                    Editor shown = editor.get();
                    return Editor.of(new VBox(shown.node()), shown::refresh);
                })
                .withCovers(place -> false);
    }

    public static Field action(String text, Slot<?> about, Consumer<Drafts> action) {
        return Field.of(
                        text,
                        about,
                        Field.Layout.ALONE,
                        (field, drafts) -> Editor.of(new HBox(Ui.button(text, () -> action.accept(drafts))), () -> {}))
                .withCovers(place -> false);
    }

    /** Fields that belong together, below a heading. It takes the findings about their owner. */
    public static Field group(String label, Slot<?> owner, Field... fields) {
        return varying(label, owner, () -> true, () -> List.of(fields)).withMembers(List.of(fields));
    }

    /** A group whose fields depend on the model: they are described again whenever {@code shape} changes. */
    public static Field varying(String label, Slot<?> owner, Supplier<?> shape, Supplier<List<Field>> fields) {
        return Field.of(
                label,
                owner,
                label.isEmpty() ? Field.Layout.ALONE : Field.Layout.ABOVE,
                (field, drafts) -> new Form(Ui.styled(new VBox(), "form"), drafts, shape, fields));
    }

    /** Fields side by side, without their labels. */
    public static Field line(Field... fields) {
        List<Field> all = List.of(fields);
        return holding(all, (field, drafts) -> Form.line(drafts, all));
    }

    /** Seldom-used fields, folded away below a heading. */
    public static Field section(String title, List<Field> fields) {
        return holding(fields, (field, drafts) -> Fold.section(title, drafts, fields));
    }

    /** Fields one below the other, with nothing around them. */
    public static Field column(List<Field> fields) {
        return holding(fields, (field, drafts) -> Form.column(drafts, () -> fields));
    }

    private static Field holding(List<Field> fields, BiFunction<Field, Drafts, Editor> editor) {
        return Field.of("", fields.get(0).slot(), Field.Layout.ALONE, editor)
                .withMembers(fields)
                .withCovers(place ->
                        fields.stream().anyMatch(field -> field.covers().test(place)));
    }
}
