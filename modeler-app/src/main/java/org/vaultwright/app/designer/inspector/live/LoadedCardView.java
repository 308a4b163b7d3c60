package org.vaultwright.app.designer.inspector.live;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.layout.VBox;
import org.vaultwright.app.designer.inspector.form.FieldEditor;
import org.vaultwright.app.designer.session.BackgroundQuery;
import org.vaultwright.app.designer.session.ProjectSession;
import org.vaultwright.app.designer.theme.Controls;
import org.vaultwright.core.resolved.CardId;

/** Shows what the database says of a card, and asks again after a run or when the connections have changed. */
abstract class LoadedCardView implements FieldEditor {
    protected final VBox box = Controls.styled(new VBox(), "form");

    private final ProjectSession session;
    private final Supplier<CardId> card;
    private final BackgroundQuery query;
    private List<Object> asked = List.of();

    LoadedCardView(ProjectSession session, Supplier<CardId> card, String id) {
        this.session = session;
        this.card = card;
        query = new BackgroundQuery(session);
        box.setId(id);
    }

    protected abstract void ask(BackgroundQuery query, CardId card);

    @Override
    public Node node() {
        return box;
    }

    @Override
    public void refresh() {
        CardId id = card.get();
        List<Object> question = List.of(
                id,
                session.databasesProperty().getValue(),
                Optional.ofNullable(session.runs().get(id)));
        if (!question.equals(asked)) {
            asked = question;
            ask(query, id);
        }
    }

    protected void say(String text) {
        box.getChildren().setAll(Controls.paragraph(text, "remark"));
    }
}
