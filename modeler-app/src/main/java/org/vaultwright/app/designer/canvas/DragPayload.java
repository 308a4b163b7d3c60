package org.vaultwright.app.designer.canvas;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.input.DragEvent;
import javafx.scene.input.Dragboard;
import javafx.scene.input.TransferMode;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.run.browse.ListedTable;

/** What is dragged onto a canvas from elsewhere in the window. */
public sealed interface DragPayload {
    record NewCard(CardKind kind) implements DragPayload {}

    /** Tables of the models below, or calendars, by their layout keys. */
    record Linked(List<Name> keys) implements DragPayload {}

    record StoredTables(Name connection, List<ListedTable> tables) implements DragPayload {}

    /** Starts dragging this from a node, when a drag has been detected on it. */
    default void dragFrom(Node node) {
        node.getProperties().put(DragPayload.class, this);
        Dragboard board = node.startDragAndDrop(TransferMode.COPY);
        // The payload stays in this process. A drag with nothing on its board wouldn't start.
        board.setContent(Map.of(CanvasDrops.FORMAT, ""));
        board.setDragView(node.snapshot(null, null));
    }

    static Optional<DragPayload> of(DragEvent event) {
        return event.getGestureSource() instanceof Node node
                        && node.getProperties().get(DragPayload.class) instanceof DragPayload payload
                ? Optional.of(payload)
                : Optional.empty();
    }
}
