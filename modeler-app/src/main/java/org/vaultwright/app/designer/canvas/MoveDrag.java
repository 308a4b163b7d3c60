package org.vaultwright.app.designer.canvas;

import java.util.List;
import java.util.Set;
import javafx.scene.input.MouseEvent;
import org.vaultwright.app.designer.gesture.DiagramEdits;
import org.vaultwright.app.designer.gesture.Snap;
import org.vaultwright.app.diagram.Box;
import org.vaultwright.app.diagram.CanvasPoint;
import org.vaultwright.app.diagram.Drawing;
import org.vaultwright.app.diagram.Pen;
import org.vaultwright.app.diagram.PlacedCard;
import org.vaultwright.app.diagram.ThemeColour;
import org.vaultwright.core.model.value.Name;

/** Moves the selected cards. They snap unless Alt is held. */
final class MoveDrag implements Drag {
    private static final double SNAP_PIXELS = 6;

    private final ModelCanvas canvas;
    private final CanvasPoint start;
    private final List<PlacedCard> moving;
    private final Set<Name> keys;
    private final List<Box> neighbours;
    private Snap snap = new Snap(CanvasPoint.ORIGIN, List.of());

    MoveDrag(ModelCanvas canvas, CanvasPoint start) {
        this.canvas = canvas;
        this.start = start;
        Set<Name> selected = Set.copyOf(canvas.selected());
        keys = selected;
        moving = canvas.drawing().placedCards(canvas.selected());
        neighbours = canvas.drawing().placedCards().stream()
                .filter(placedCard -> !selected.contains(placedCard.key()))
                .map(PlacedCard::box)
                .filter(canvas.viewport().visible()::touches)
                .toList();
    }

    @Override
    public void move(CanvasPoint to, MouseEvent event) {
        CanvasPoint way = to.minus(start);
        snap = Drawing.boundsOf(moving)
                .filter(all -> !event.isAltDown())
                .map(all -> Snap.of(
                        all,
                        way,
                        neighbours,
                        Math.min(SNAP_PIXELS / canvas.viewport().zoom(), 2 * CanvasPoint.GRID)))
                .orElse(new Snap(way, List.of()));
    }

    @Override
    public void finish() {
        if (snap.way().distanceTo(CanvasPoint.ORIGIN) > 0) {
            canvas.edits().place("Move", DiagramEdits.moved(moving, snap.way()));
        }
    }

    @Override
    public Drawing drawing(Drawing resting) {
        return resting.moved(keys, snap.way());
    }

    @Override
    public void paint(Pen pen, double zoom) {
        pen.opacity(0.6);
        snap.guides().forEach(guide -> pen.fill(guide.grown(0.5 / zoom), 0, ThemeColour.ACCENT));
    }
}
