package org.vaultwright.app.designer.canvas;

import javafx.scene.SnapshotParameters;
import javafx.scene.canvas.Canvas;
import javafx.scene.image.Image;
import javafx.scene.paint.Color;
import org.vaultwright.app.diagram.Box;
import org.vaultwright.app.diagram.Drawing;
import org.vaultwright.app.diagram.Ink;
import org.vaultwright.app.diagram.KindLook;
import org.vaultwright.app.diagram.Marks;
import org.vaultwright.app.diagram.Painter;
import org.vaultwright.app.diagram.Scheme;
import org.vaultwright.app.diagram.Svg;
import org.vaultwright.core.model.Layer;

/** A drawing as an image. */
public final class Pictures {
    /** Graphics cards refuse larger textures. */
    private static final double LONGEST_SIDE = 4096;

    private static final double SHARPNESS = 2;

    private Pictures() {}

    /** The window's icon. */
    public static Image emblem() {
        Canvas paper = new Canvas(128, 128);
        CanvasPen pen = new CanvasPen(paper, Scheme.LIGHT);
        KindLook look = KindLook.of(Layer.BUSINESS);
        Box square = new Box(8, 8, 112, 112);
        pen.fill(square, 28, look.ink());
        pen.icon(look.icon(), square.grown(-16), Ink.ON_COLOUR);
        SnapshotParameters clear = new SnapshotParameters();
        clear.setFill(Color.TRANSPARENT);
        return paper.snapshot(clear, null);
    }

    /** At twice life size, or as large as a texture can be. */
    public static Image of(Drawing drawing, Scheme scheme) {
        Box page = Svg.pageOf(drawing);
        double zoom = Math.min(SHARPNESS, LONGEST_SIDE / Math.max(page.width(), page.height()));
        Canvas paper = new Canvas(Math.floor(page.width() * zoom), Math.floor(page.height() * zoom));
        CanvasPen pen = new CanvasPen(paper, scheme);
        pen.begin(new Viewport(page.corner(), zoom, paper.getWidth(), paper.getHeight()), Ink.CANVAS);
        Painter.paint(drawing, Marks.NONE, page, zoom, pen);
        return paper.snapshot(null, null);
    }
}
