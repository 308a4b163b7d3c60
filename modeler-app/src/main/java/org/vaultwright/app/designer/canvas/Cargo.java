package org.vaultwright.app.designer.canvas;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.input.DragEvent;
import javafx.scene.input.Dragboard;
import javafx.scene.input.TransferMode;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.Name;
import org.vaultwright.core.run.browse.ListedTable;

/** What is dragged onto a canvas from elsewhere in the window. */
public sealed interface Cargo {
    record NewCard(CardKind kind) implements Cargo {}

    /** Tables of the models below, or calendars, by their layout keys. */
    record Linked(List<Name> keys) implements Cargo {}

    record StoredTables(Name connection, List<ListedTable> tables) implements Cargo {}

    /** Starts dragging this from a node, when a drag has been detected on it. */
    default void dragFrom(Node node) {
        node.getProperties().put(Cargo.class, this);
        Dragboard board = node.startDragAndDrop(TransferMode.COPY);
        // The cargo stays in this process. A drag with nothing on its board wouldn't start.
        board.setContent(Map.of(CanvasDrops.FORMAT, ""));
        board.setDragView(node.snapshot(null, null));
    }

    static Optional<Cargo> of(DragEvent event) {
        return event.getGestureSource() instanceof Node node
                        && node.getProperties().get(Cargo.class) instanceof Cargo cargo
                ? Optional.of(cargo)
                : Optional.empty();
    }
}
