package org.vaultwright.app.designer.session;

import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.vaultwright.app.designer.gesture.Breakage;
import org.vaultwright.app.designer.theme.Sheet;
import org.vaultwright.app.designer.theme.Theme;
import org.vaultwright.app.designer.theme.Ui;
import org.vaultwright.app.diagram.KindLook;

/** Makes an edit that takes something away. If it reaches beyond what is selected, it first says how, and asks. */
public record Deletion(Session session, Node near) {
    public void delete(String what, Runnable edit, Runnable then) {
        make("Delete", what, edit, then);
    }

    /** The edit is tried out before it is made, so it must do nothing else. */
    public void make(String verb, String what, Runnable edit, Runnable then) {
        session.attempt(() -> {
            Runnable proceed = () -> {
                edit.run();
                then.run();
            };
            List<Breakage> reached = reachedBy(edit);
            if (reached.isEmpty()) {
                proceed.run();
            } else {
                ask(new Sheet(verb + " " + what + "?"), reached, verb, proceed);
            }
        });
    }

    /** Asks even if nothing else is reached. */
    public void deleteAfterAsking(Sheet question, Runnable edit) {
        ask(question, reachedBy(edit), "Delete", edit);
    }

    private List<Breakage> reachedBy(Runnable edit) {
        return Breakage.between(session.resolved(), session.rehearse(edit), session.selection()::edits);
    }

    private void ask(Sheet sheet, List<Breakage> reached, String verb, Runnable proceed) {
        sheet.text("What is stored stays in the database, and Undo takes this back."
                + (reached.isEmpty() ? "" : " It also reaches:"));
        if (!reached.isEmpty()) {
            sheet.wide().list(reached.stream().map(Deletion::line));
        }
        sheet.cancellable().mainAnswer(verb, proceed, "danger").show(near);
    }

    private static Node line(Breakage breakage) {
        Label name = Ui.label(
                breakage.card()
                        .map(card -> card.name().text())
                        .orElse(breakage.file().toString()),
                "strong");
        breakage.card().ifPresent(card -> name.setGraphic(Theme.badge(KindLook.of(card.cardKind()), 16)));
        Label file = Ui.label(breakage.card().isPresent() ? breakage.file().toString() : "", "muted", "fine");
        return Ui.styled(
                new VBox(
                        new HBox(name, Ui.spacer(), file), Ui.paragraph(String.join(" ", breakage.effects()), "muted")),
                "breakage");
    }
}
