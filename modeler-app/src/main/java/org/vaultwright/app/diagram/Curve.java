package org.vaultwright.app.diagram;

/** A cubic Bézier curve. */
public record Curve(Spot start, Spot startPull, Spot endPull, Spot end) {
    private static final double LEAST_PULL = 24;
    private static final double MOST_PULL = 160;

    /** Leaves and arrives level, heading right if {@code direction} is positive. */
    public static Curve level(Spot start, Spot end, double direction) {
        double pull = Math.signum(direction) * pull(end.x() - start.x());
        return new Curve(start, start.plus(pull, 0), end.plus(-pull, 0), end);
    }

    static Curve upright(Spot start, Spot end) {
        double pull = (end.y() - start.y()) / 2;
        return new Curve(start, start.plus(0, pull), end.plus(0, -pull), end);
    }

    Box bounds() {
        return Box.between(start, end).grown(LEAST_PULL);
    }

    private static double pull(double distance) {
        return Math.min(Math.max(LEAST_PULL, Math.abs(distance) / 2), MOST_PULL);
    }
}
