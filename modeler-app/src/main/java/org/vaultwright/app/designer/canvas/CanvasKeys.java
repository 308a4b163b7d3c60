package org.vaultwright.app.designer.canvas;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.vaultwright.app.diagram.Box;
import org.vaultwright.app.diagram.CanvasPoint;
import org.vaultwright.app.diagram.Drawing;
import org.vaultwright.app.diagram.PlacedCard;
import org.vaultwright.core.model.value.Name;

/** The keys that only a canvas has. The menus bring the others. */
final class CanvasKeys {
    private static final Map<KeyCode, CanvasPoint> DIRECTIONS = Map.of(
            KeyCode.LEFT,
            new CanvasPoint(-1, 0),
            KeyCode.RIGHT,
            new CanvasPoint(1, 0),
            KeyCode.UP,
            new CanvasPoint(0, -1),
            KeyCode.DOWN,
            new CanvasPoint(0, 1));

    private static final Map<KeyCode, ObjIntConsumer<KeyboardNavigation>> WALKS = Map.of(
            KeyCode.N,
            KeyboardNavigation::card,
            KeyCode.C,
            KeyboardNavigation::column,
            KeyCode.W,
            KeyboardNavigation::wire);

    private CanvasKeys() {}

    static void install(ModelCanvas canvas, Node paper) {
        paper.setOnKeyPressed(key -> {
            if (handle(canvas, key)) {
                key.consume();
            }
        });
        paper.setOnKeyReleased(key -> {
            if (key.getCode() == KeyCode.SPACE) {
                canvas.pointer().grab(false);
            }
        });
    }

    private static boolean handle(ModelCanvas canvas, KeyEvent key) {
        CanvasPoint direction = DIRECTIONS.get(key.getCode());
        if (key.getCode() == KeyCode.ESCAPE) {
            if (!canvas.pointer().cancel()) {
                canvas.lineageProperty().set(false);
                canvas.select(List.of());
            }
        } else if (canvas.pointer().drag().isPresent()) {
            // No shortcut acts in the middle of a gesture.
            return true;
        } else if (direction != null) {
            arrow(canvas, direction, key);
        } else if (key.getCode() == KeyCode.SPACE) {
            canvas.pointer().grab(true);
        } else if (key.getCode() == KeyCode.BACK_SPACE) {
            canvas.removals().delete();
        } else if (key.getCode() == KeyCode.ENTER) {
            canvas.selectedWire().ifPresentOrElse(wire -> canvas.walk().along(wire), canvas.edits()::rename);
        } else if (WALKS.containsKey(key.getCode()) && !key.isShortcutDown() && !key.isAltDown()) {
            WALKS.get(key.getCode()).accept(canvas.walk(), key.isShiftDown() ? -1 : 1);
        } else {
            return false;
        }
        return true;
    }

    private static void arrow(ModelCanvas canvas, CanvasPoint direction, KeyEvent key) {
        double step = CanvasPoint.GRID * (key.isShiftDown() ? 5 : 1);
        if (key.isAltDown()) {
            neighbour(canvas, direction).ifPresent(canvas.walk()::to);
        } else if (canvas.selected().isEmpty()) {
            canvas.look(view -> view.panned(-direction.x() * step * 4, -direction.y() * step * 4));
        } else {
            canvas.edits().nudge(new CanvasPoint(direction.x() * step, direction.y() * step));
        }
    }

    /** The nearest card in a direction, where a step aside counts double; with no selection, the most central. */
    private static Optional<Name> neighbour(ModelCanvas canvas, CanvasPoint direction) {
        Optional<CanvasPoint> from = Drawing.boundsOf(canvas.drawing().placedCards(canvas.selected()))
                .map(Box::corner);
        CanvasPoint origin = from.orElse(canvas.viewport().visible().centre());
        Function<PlacedCard, CanvasPoint> way =
                placedCard -> placedCard.box().corner().minus(origin);
        return canvas.drawing().placedCards().stream()
                .filter(placedCard -> from.isEmpty() || along(way.apply(placedCard), direction) > 0)
                .min(Comparator.comparingDouble(placedCard -> Math.abs(along(way.apply(placedCard), direction))
                        + 2 * Math.abs(along(way.apply(placedCard), new CanvasPoint(direction.y(), direction.x())))))
                .map(PlacedCard::key);
    }

    private static double along(CanvasPoint way, CanvasPoint direction) {
        return way.x() * direction.x() + way.y() * direction.y();
    }
}
