package org.vaultwright.app.designer.inspector.editor;

import java.util.List;
import java.util.function.Supplier;
import javafx.animation.PauseTransition;
import javafx.scene.layout.Region;
import javafx.util.Duration;
import org.vaultwright.app.designer.inspector.form.Editor;
import org.vaultwright.app.designer.inspector.form.Field;
import org.vaultwright.app.designer.inspector.form.Slot;
import org.vaultwright.app.designer.inspector.form.Syntax;
import org.vaultwright.app.designer.inspector.form.Typing;
import org.vaultwright.core.model.Name;
import org.vaultwright.core.resolve.Table;

/** Fields for SQL that a user writes. It reaches the model after a pause in the typing, so that findings keep up. */
public final class SqlEditor {
    private static final Duration PAUSE = Duration.millis(500);

    private SqlEditor() {}

    public static Field query(String label, Slot<String> sql, Supplier<List<Table>> tables) {
        return field(label, sql, tables, List::of).withStyleClass("query");
    }

    public static Field expression(String label, Slot<String> sql, Supplier<List<Name>> columns) {
        return field(label, sql, List::of, columns).withStyleClass("expression");
    }

    private static Field field(
            String label, Slot<String> sql, Supplier<List<Table>> tables, Supplier<List<Name>> columns) {
        return Field.of(label, sql, Field.Layout.ABOVE, (field, drafts) -> {
                    SqlArea area = new SqlArea();
                    area.setWrapText(true);
                    area.complete(tables, columns);
                    Typing<String> typing =
                            new Typing<>(sql, Syntax.VERBATIM, drafts, area, area.textProperty(), area::display);
                    PauseTransition pause = new PauseTransition(PAUSE);
                    pause.setOnFinished(event -> typing.commit(area));
                    typing.onTyped(pause::playFromStart);
                    Region frame = area.framed("sql-frame");
                    return Editor.of(frame, area, typing::refresh);
                })
                .withHint("Ctrl+Space offers tables and columns.");
    }
}
