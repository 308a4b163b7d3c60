package org.vaultwright.app.designer.inspector.editor;

import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.vaultwright.app.designer.inspector.form.FieldEditor;
import org.vaultwright.app.designer.session.ProjectSession;
import org.vaultwright.app.designer.theme.Controls;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.Column;

/** What a Linked card shows in place of fields: its columns, and the way to the file that defines it. */
public final class LinkedView implements FieldEditor {
    private final VBox box = Controls.styled(new VBox(), "form");
    private final ProjectSession session;
    private final CardId id;
    private List<Object> shown = List.of();

    public LinkedView(ProjectSession session, CardId id) {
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
                    Button open =
                            Controls.button("Open in " + table.home().file(), () -> session.reveal(table.place()));
                    open.setId("open-linked");
                    String about = table.card().description() + "\nIt belongs to another model, and is read-only here.";
                    box.getChildren()
                            .setAll(
                                    Controls.paragraph(about.strip(), "remark"),
                                    open,
                                    Controls.label("Columns", "strong"));
                    for (Column column : table.columns()) {
                        box.getChildren()
                                .add(new HBox(
                                        Controls.label(column.name().text()),
                                        Controls.spacer(),
                                        Controls.label(column.type().toString(), "muted")));
                    }
                });
    }
}
