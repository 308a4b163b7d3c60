package org.vaultwright.app.designer.inspector.form;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.vaultwright.app.designer.theme.Controls;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.value.EnumSpelling;

/** A field on the screen: its label, its editor, and the findings that are about it. */
public final class FieldView extends VBox {
    private static final PseudoClass ERROR = PseudoClass.getPseudoClass("error");
    private static final PseudoClass WARNING = PseudoClass.getPseudoClass("warning");

    private final FormField field;
    private final FieldEditor editor;
    private final FindingMessages messages = new FindingMessages();

    public FieldView(FormField field, UncommittedText drafts) {
        this.field = field;
        editor = field.editor().apply(field, drafts);
        getStyleClass().addAll("field", EnumSpelling.of(field.layout()));
        if (!field.styleClass().isEmpty()) {
            getStyleClass().add(field.styleClass());
        }
        Label label = Controls.paragraph(field.label(), "field-label");
        label.setLabelFor(editor.control());
        editor.control().setAccessibleText(field.label());
        editor.control().setAccessibleHelp(field.help());
        HBox.setHgrow(editor.node(), Priority.ALWAYS);
        HBox.setHgrow(this, field.stretches() ? Priority.ALWAYS : Priority.NEVER);
        setMinWidth(field.stretches() ? USE_COMPUTED_SIZE : USE_PREF_SIZE);
        switch (field.layout()) {
            case BESIDE -> getChildren().add(Controls.styled(new WrappingLine(label, editor.node()), "labelled"));
            case ABOVE -> getChildren().addAll(label, editor.node());
            case ALONE, IN_LINE -> getChildren().add(editor.node());
        }
        getChildren().add(messages);
    }

    /** The help of the nearest field around a node that has a name and any. */
    public static Optional<String> helpAround(@Nullable Node node) {
        return Stream.iterate(node, Objects::nonNull, Node::getParent)
                .filter(FieldView.class::isInstance)
                .map(view -> ((FieldView) view).field)
                .filter(field -> !field.label().isEmpty())
                .map(FormField::help)
                .filter(not(String::isEmpty))
                .findFirst();
    }

    public Place place() {
        return field.slot().place();
    }

    /** Gives each control an id from its place below {@code owner}, such as {@code field-feeds-0-source}. */
    public void refresh(Place owner) {
        editor.refresh();
        boolean relevant = field.relevant().getAsBoolean();
        setVisible(relevant);
        setManaged(relevant);
        editor.parts().forEach(part -> part.refresh(owner));
        if (editor.parts().isEmpty() && editor.control().isFocusTraversable()) {
            Stream<String> keys = place().keys().stream().skip(owner.keys().size());
            editor.control().setId(keys.collect(joining("-", "field-", "")));
        }
    }

    /** Marks the findings that are about it, and gives back those whose message is still to be shown. */
    public List<Finding> mark(List<Finding> findings) {
        List<Finding> left = findings;
        for (FieldView part : editor.parts()) {
            left = part.mark(left);
        }
        List<Finding> own = isVisible() ? left.stream().filter(this::isAbout).toList() : List.of();
        boolean wrong = own.stream().anyMatch(Finding::isError);
        editor.node().pseudoClassStateChanged(ERROR, wrong);
        editor.node().pseudoClassStateChanged(WARNING, !wrong && !own.isEmpty());
        boolean showsMessages = field.layout() != FormField.Layout.IN_LINE;
        messages.show(showsMessages ? own : List.of());
        return showsMessages ? left.stream().filter(not(own::contains)).toList() : left;
    }

    /** Unfolds what hides the place, and gives the control that edits it. */
    public Optional<Node> reveal(Place place, Place owner) {
        if (!isVisible() || !field.covers().test(place)) {
            return Optional.empty();
        }
        return revealPart(place, owner)
                .or(() -> {
                    editor.unfold();
                    refresh(owner);
                    return revealPart(place, owner);
                })
                .or(() -> Optional.of(firstControl()));
    }

    private Optional<Node> revealPart(Place place, Place owner) {
        return editor.parts().stream()
                .map(part -> part.reveal(place, owner))
                .filter(Optional::isPresent)
                .map(Optional::orElseThrow)
                .findFirst();
    }

    Node firstControl() {
        return editor.parts().stream()
                .filter(Node::isVisible)
                .map(FieldView::firstControl)
                .filter(Node::isFocusTraversable)
                .findFirst()
                .orElse(editor.control());
    }

    private boolean isAbout(Finding finding) {
        return field.covers().test(finding.place());
    }
}
