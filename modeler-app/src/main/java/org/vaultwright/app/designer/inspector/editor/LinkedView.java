package org.vaultwright.app.designer.inspector.editor;

import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.vaultwright.app.designer.inspector.form.Editor;
import org.vaultwright.app.designer.session.Session;
import org.vaultwright.app.designer.theme.Ui;
import org.vaultwright.core.resolve.CardId;
import org.vaultwright.core.resolve.Column;

/** What a Linked card shows in place of fields: its columns, and the way to the file that defines it. */
public final class LinkedView implements Editor {
    private final VBox box = Ui.styled(new VBox(), "form");
    private final Session session;
    private final CardId id;
    private List<Object> shown = List.of();

    public LinkedView(Session session, CardId id) {
        this.session = session;
        this.id = id;
    }

    @Override
    public Node node() {
        return box;
    }

    @Override
    public void refresh() {
        session.resolved()
                .card(id)
                .filter(table -> !shown.equals(List.of(table.card(), table.columns())))
                .ifPresent(table -> {
                    shown = List.of(table.card(), table.columns());
                    Button open = Ui.button("Open in " + table.home().file(), () -> session.reveal(table.place()));
                    open.setId("open-linked");
                    String about = table.card().description() + "\nIt belongs to another model, and is read-only here.";
                    box.getChildren()
                            .setAll(Ui.paragraph(about.strip(), "remark"), open, Ui.label("Columns", "strong"));
                    for (Column column : table.columns()) {
                        box.getChildren()
                                .add(new HBox(
                                        Ui.label(column.name().text()),
                                        Ui.spacer(),
                                        Ui.label(column.type().toString(), "muted")));
                    }
                });
    }
}
