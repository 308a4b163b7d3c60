package org.vaultwright.app.designer.canvas;

import java.util.Comparator;
import java.util.List;
import org.vaultwright.app.diagram.Box;
import org.vaultwright.app.diagram.Drawing;
import org.vaultwright.app.diagram.Figure;
import org.vaultwright.app.diagram.Spot;

/** Shows a whole drawing as large as it can be with no card under the zoom bar or the minimap. */
final class Fitting {
    static final double READABLE_ZOOM = 0.7;

    /** The pixels that each takes of its corner, with the margin around it. */
    private static final Spot BAR = new Spot(260, 46);

    private static final Spot MAP = new Spot(Minimap.WIDTH + Minimap.INSET, Minimap.HEIGHT + Minimap.INSET);

    /** Strips to leave free on the right and at the bottom, besides a fit's own margin. The last clears both corners. */
    private static final List<Spot> RESERVES = List.of(
            Spot.ORIGIN,
            new Spot(0, 24),
            new Spot(Minimap.WIDTH, 0),
            new Spot(Minimap.WIDTH, 24),
            new Spot(0, Minimap.HEIGHT));

    private Fitting() {}

    /** How a model is first seen: whole, unless a slightly closer look at its top left is what makes it legible. */
    static Viewport first(Viewport view, Drawing drawing) {
        Viewport whole = of(view, drawing);
        boolean nearlyLegible = whole.zoom() > READABLE_ZOOM * 0.4 && whole.zoom() < READABLE_ZOOM * 0.9;
        return drawing.bounds()
                .filter(all -> nearlyLegible)
                .map(all -> whole.zoomed(READABLE_ZOOM).showing(all))
                .orElse(whole);
    }

    static Viewport of(Viewport view, Drawing drawing) {
        return drawing.bounds().stream()
                .flatMap(all -> RESERVES.stream()
                        .map(reserve -> view.resized(view.width() - reserve.x(), view.height() - reserve.y())
                                .fitted(all)
                                .resized(view.width(), view.height())))
                .min(Comparator.<Viewport, Boolean>comparing(each -> coversACard(each, drawing))
                        .thenComparingDouble(each -> -each.zoom()))
                .orElse(view);
    }

    private static boolean coversACard(Viewport view, Drawing drawing) {
        Box bar = Box.between(view.toCanvas(0, view.height() - BAR.y()), view.toCanvas(BAR.x(), view.height()));
        Box map = Box.between(
                view.toCanvas(view.width() - MAP.x(), view.height() - MAP.y()),
                view.toCanvas(view.width(), view.height()));
        return drawing.figures().stream().map(Figure::box).anyMatch(box -> box.touches(bar) || box.touches(map));
    }
}
