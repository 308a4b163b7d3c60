package org.vaultwright.app.diagram;

/** Draws the part of a drawing that is in view. */
public final class Painter {
    static final double FADED = 0.32;

    private Painter() {}

    /** The smaller the zoom, the less is drawn of each card. */
    public static void paint(Drawing drawing, Marks marks, Box view, double zoom, Pen pen) {
        for (Strand strand : drawing.strands()) {
            if (strand.curves().stream().anyMatch(curve -> curve.bounds().touches(view))) {
                paint(strand, marks, zoom, pen);
            }
        }
        Box near = view.grown(CardLook.PADDING);
        for (Figure figure : drawing.figures()) {
            if (figure.box().touches(near)) {
                new CardPainter(figure, marks, pen).paint(zoom);
            }
        }
        pen.opacity(1);
    }

    private static void paint(Strand strand, Marks marks, double zoom, Pen pen) {
        Wire wire = strand.wire();
        boolean attended = marks.attends(wire.from()) || marks.attends(wire.to());
        boolean quiet = (wire.kind() == Wire.Kind.FEED || wire.kind() == Wire.Kind.POINTER)
                && !attended
                && marks.lit().isEmpty();
        pen.opacity(marks.fades(wire.from()) || marks.fades(wire.to()) ? FADED / 2 : quiet ? 0.5 : 1);
        Ink ink = attended && strand.ink() == Ink.WIRE ? Ink.MUTED : strand.ink();
        boolean close = zoom >= CardPainter.READABLE_ZOOM;
        boolean dotted = close && (wire.kind() == Wire.Kind.RULE || wire.kind() == Wire.Kind.FEED);
        Pen.Stroke stroke = new Pen.Stroke(ink, close ? 1.4 : 0.7 / zoom, dotted ? Pen.Dash.DOTTED : Pen.Dash.SOLID);
        strand.curves().forEach(curve -> pen.curve(curve, stroke));
        if (close) {
            pen.fill(Box.around(strand.curves().get(strand.curves().size() - 1).end(), 3), 3, ink);
        }
    }
}
