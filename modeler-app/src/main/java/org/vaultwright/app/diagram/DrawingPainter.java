package org.vaultwright.app.diagram;

import java.util.List;
import java.util.stream.Stream;
import org.vaultwright.core.model.ReferenceRole;

/** Draws the part of a drawing that is in view. */
public final class DrawingPainter {
    static final double FADED = 0.32;

    private DrawingPainter() {}

    /** The smaller the zoom, the less is drawn of each card. */
    public static void paint(Drawing drawing, CanvasHighlights marks, Box view, double zoom, Pen pen) {
        List<RoutedWire> routedWires = drawing.routedWires().stream()
                .filter(routedWire -> routedWire.touches(view))
                .toList();
        routedWires.forEach(routedWire -> paint(routedWire, marks, zoom, pen));
        Box near = view.grown(CardLook.PADDING);
        for (PlacedCard placedCard : drawing.placedCards()) {
            if (placedCard.box().touches(near)) {
                new CardPainter(placedCard, marks, pen).paint(zoom);
            }
        }
        if (zoom >= CardPainter.READABLE_ZOOM) {
            routedWires.forEach(routedWire -> annotate(routedWire, marks, pen));
        }
        pen.opacity(1);
    }

    private static void paint(RoutedWire routedWire, CanvasHighlights marks, double zoom, Pen pen) {
        Wire wire = routedWire.wire();
        boolean picked = marks.wires().contains(wire);
        boolean attended = picked || marks.attends(wire.from()) || marks.attends(wire.to());
        boolean quiet = (wire.kind() == ReferenceRole.FEED || wire.kind() == ReferenceRole.POINTER)
                && !attended
                && marks.lit().isEmpty();
        pen.opacity(marks.fades(wire.from()) || marks.fades(wire.to()) ? FADED / 2 : quiet ? 0.75 : 1);
        ThemeColour ink = picked
                ? ThemeColour.ACCENT
                : attended && routedWire.ink() == ThemeColour.WIRE ? ThemeColour.MUTED : routedWire.ink();
        boolean close = zoom >= CardPainter.READABLE_ZOOM;
        double width = (close ? Math.max(1.4, 1 / zoom) : 0.7 / zoom) * (picked ? 1.8 : 1);
        Pen.Stroke stroke = new Pen.Stroke(ink, width, close ? dashOf(wire.kind()) : Pen.Dash.SOLID);
        routedWire.curves().forEach(curve -> pen.curve(curve, stroke));
        if (close) {
            pen.fill(Box.around(routedWire.end(), 3), 3, ink);
        }
    }

    public static Pen.Dash dashOf(ReferenceRole kind) {
        return switch (kind) {
            case FEED -> Pen.Dash.DASHED;
            case RULE -> Pen.Dash.DOTTED;
            case KEY, POINTER, VALUES -> Pen.Dash.SOLID;
        };
    }

    /** A wire's role, and the ends by which it is dragged, lie above the cards. */
    private static void annotate(RoutedWire routedWire, CanvasHighlights marks, Pen pen) {
        boolean picked = marks.wires().contains(routedWire.wire());
        if (!routedWire.label().isEmpty()) {
            pen.opacity(
                    marks.fades(routedWire.wire().from())
                                    || marks.fades(routedWire.wire().to())
                            ? FADED
                            : 1);
            Box pill = routedWire.labelBox();
            pen.fill(pill, 8, ThemeColour.CARD);
            pen.outline(pill, 8, Pen.Stroke.solid(picked ? ThemeColour.ACCENT : ThemeColour.BORDER, 1));
            pen.text(
                    routedWire.shownLabel(),
                    pill.centre().plus(0, 3.6),
                    Pen.Anchor.MIDDLE,
                    TextStyle.CHIP,
                    picked ? ThemeColour.ACCENT : ThemeColour.MUTED);
        }
        if (picked) {
            pen.opacity(1);
            Stream.of(routedWire.start(), routedWire.end())
                    .forEach(end -> pen.fill(Box.around(end, 5), 5, ThemeColour.ACCENT));
        }
    }
}
