package org.vaultwright.app.designer.canvas;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javafx.scene.input.MouseEvent;
import org.vaultwright.app.diagram.Box;
import org.vaultwright.app.diagram.CanvasHighlights;
import org.vaultwright.app.diagram.CanvasPoint;
import org.vaultwright.app.diagram.Pen;
import org.vaultwright.app.diagram.PlacedCard;
import org.vaultwright.app.diagram.ThemeColour;
import org.vaultwright.core.model.value.Name;

/** Selects the cards that a rubber band touches, besides those that were kept. */
final class BandDrag implements Drag {
    private final ModelCanvas canvas;
    private final CanvasPoint start;
    private final List<Name> kept;
    private Box band;

    BandDrag(ModelCanvas canvas, CanvasPoint start, List<Name> kept) {
        this.canvas = canvas;
        this.start = start;
        this.kept = kept;
        band = Box.between(start, start);
    }

    @Override
    public void move(CanvasPoint to, MouseEvent event) {
        band = Box.between(start, to);
    }

    @Override
    public void finish() {
        canvas.select(caught());
    }

    @Override
    public CanvasHighlights marks(CanvasHighlights resting) {
        return new CanvasHighlights(
                Set.copyOf(caught()),
                null,
                Set.of(),
                Set.of(),
                Set.of(),
                Set.of(),
                resting.findings(),
                resting.changes());
    }

    @Override
    public void paint(Pen pen, double zoom) {
        pen.opacity(0.08);
        pen.fill(band, 0, ThemeColour.ACCENT);
        pen.opacity(0.8);
        pen.outline(band, 0, Pen.Stroke.solid(ThemeColour.ACCENT, 1 / zoom));
    }

    private List<Name> caught() {
        Stream<Name> touched = canvas.drawing().placedCards().stream()
                .filter(placedCard -> placedCard.box().touches(band))
                .map(PlacedCard::key);
        return Stream.concat(kept.stream(), touched).distinct().toList();
    }
}
