package org.vaultwright.app.diagram;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.vaultwright.core.model.Name;

/** Finds the curves of wires. One that would pass behind a card goes above or below it, where there is room. */
final class Router {
    /** Two cards with less room between them than this are wired from top to bottom. */
    private static final double LEAST_GAP = 16;

    /** No card fits between two that are closer than this. */
    private static final double CARD_GAP = 200;

    private static final double ARRIVAL_SPACING = 16;
    private static final double CLEARANCE = 12;
    private static final double LANE_SPACING = 5;

    private final Map<Name, Figure> figures;
    private final List<Box> boxes;

    Router(Map<Name, Figure> figures) {
        this.figures = figures;
        boxes = figures.values().stream().map(Figure::box).toList();
    }

    /** The wires into one card arrive one below the other, in the order of the cards that they come from. */
    List<Strand> route(List<Wire> arriving) {
        Box to = figure(arriving.get(0).to()).box();
        double spacing = Math.min(ARRIVAL_SPACING, (to.height() - CardLook.HEADER / 2 - 8) / arriving.size());
        double endY = to.y() + CardLook.HEADER / 2;
        int onLeft = 0;
        int onRight = 0;
        List<Strand> strands = new ArrayList<>();
        for (Wire wire : arriving.stream()
                .sorted(Comparator.comparingDouble(
                        each -> figure(each.from()).box().y()))
                .toList()) {
            Figure source = figure(wire.from());
            Box from = source.box();
            double startY = from.y() + CardLook.HEADER / 2;
            List<Curve> curves;
            if (to.x() - from.right() >= LEAST_GAP) {
                curves = level(new Spot(from.right(), startY), new Spot(to.x(), endY + onLeft * spacing), onLeft);
                onLeft++;
            } else if (from.x() - to.right() >= LEAST_GAP) {
                curves = level(new Spot(from.x(), startY), new Spot(to.right(), endY + onRight * spacing), onRight);
                onRight++;
            } else {
                curves = List.of(upright(from, to));
            }
            strands.add(new Strand(
                    wire,
                    curves,
                    wire.kind() == Wire.Kind.VALUES ? source.look().ink() : Ink.WIRE));
        }
        return strands;
    }

    private List<Curve> level(Spot start, Spot end, int lane) {
        double direction = end.x() - start.x();
        Curve direct = Curve.level(start, end, direction);
        if (Math.abs(direction) < CARD_GAP) {
            return List.of(direct);
        }
        Box span = Box.between(start, end);
        List<Box> between = new ArrayList<>();
        for (Box box : boxes) {
            if (box.x() > span.x() && box.right() < span.right()) {
                between.add(box);
            }
        }
        double shift = lane % 3 * LANE_SPACING;
        return between.stream().filter(direct::crosses).reduce(Box::union).stream()
                .flatMap(obstacle -> Stream.of(
                                obstacle.y() - CLEARANCE - 2 * LANE_SPACING + shift,
                                obstacle.bottom() + CLEARANCE + shift)
                        .sorted(Comparator.comparingDouble(
                                y -> Math.abs(y - span.centre().y())))
                        .map(y -> past(obstacle, y, start, end)))
                .filter(detour ->
                        detour.stream().noneMatch(curve -> between.stream().anyMatch(curve::crosses)))
                .findFirst()
                .orElse(List.of(direct));
    }

    private static List<Curve> past(Box obstacle, double y, Spot start, Spot end) {
        double direction = end.x() - start.x();
        Spot enter = new Spot(direction > 0 ? obstacle.x() : obstacle.right(), y);
        Spot leave = new Spot(direction > 0 ? obstacle.right() : obstacle.x(), y);
        return List.of(
                Curve.level(start, enter, direction),
                Curve.level(enter, leave, direction),
                Curve.level(leave, end, direction));
    }

    private static Curve upright(Box from, Box to) {
        boolean down = from.centre().y() < to.centre().y();
        double x = (Math.max(from.x(), to.x()) + Math.min(from.right(), to.right())) / 2;
        return Curve.upright(
                new Spot(within(x, from), down ? from.bottom() : from.y()),
                new Spot(within(x, to), down ? to.y() : to.bottom()));
    }

    private static double within(double x, Box box) {
        return Math.min(Math.max(x, box.x() + 24), box.right() - 24);
    }

    private Figure figure(Name key) {
        return requireNonNull(figures.get(key));
    }
}
