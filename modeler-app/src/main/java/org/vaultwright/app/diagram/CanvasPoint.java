package org.vaultwright.app.diagram;

import org.vaultwright.core.model.value.Point;

/** A point on the canvas, or the way from one to another. */
public record CanvasPoint(double x, double y) {
    public static final CanvasPoint ORIGIN = new CanvasPoint(0, 0);

    /** The spacing of the grid to which cards snap. */
    public static final int GRID = 10;

    public static CanvasPoint of(Point point) {
        return new CanvasPoint(point.x(), point.y());
    }

    public CanvasPoint plus(double dx, double dy) {
        return new CanvasPoint(x + dx, y + dy);
    }

    public CanvasPoint plus(CanvasPoint way) {
        return plus(way.x, way.y);
    }

    public CanvasPoint minus(CanvasPoint other) {
        return plus(-other.x, -other.y);
    }

    public double distanceTo(CanvasPoint other) {
        return Math.hypot(x - other.x, y - other.y);
    }

    public CanvasPoint snapped() {
        return new CanvasPoint(Math.rint(x / GRID) * GRID, Math.rint(y / GRID) * GRID);
    }

    public Point rounded() {
        return new Point((int) Math.round(x), (int) Math.round(y));
    }
}
