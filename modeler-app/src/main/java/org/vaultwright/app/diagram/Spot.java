package org.vaultwright.app.diagram;

import org.vaultwright.core.model.Point;

/** A point on the canvas, or the way from one to another. */
public record Spot(double x, double y) {
    public static final Spot ORIGIN = new Spot(0, 0);

    /** The spacing of the grid to which cards snap. */
    public static final int GRID = 10;

    public static Spot of(Point point) {
        return new Spot(point.x(), point.y());
    }

    public Spot plus(double dx, double dy) {
        return new Spot(x + dx, y + dy);
    }

    public Spot plus(Spot way) {
        return plus(way.x, way.y);
    }

    public Spot minus(Spot other) {
        return plus(-other.x, -other.y);
    }

    public double distanceTo(Spot other) {
        return Math.hypot(x - other.x, y - other.y);
    }

    public Spot snapped() {
        return new Spot(Math.rint(x / GRID) * GRID, Math.rint(y / GRID) * GRID);
    }

    public Point rounded() {
        return new Point((int) Math.round(x), (int) Math.round(y));
    }
}
