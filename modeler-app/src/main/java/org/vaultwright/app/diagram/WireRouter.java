package org.vaultwright.app.diagram;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.ReferenceRole;
import org.vaultwright.core.model.value.Name;

/** Finds the curves of wires. One that would pass behind a card goes round it, where there is room. */
final class WireRouter {
    /** Two cards with less room between them than this are wired from top to bottom. */
    private static final double LEAST_GAP = 16;

    /** No card fits between two that are closer than this. */
    private static final double CARD_GAP = 200;

    private static final double ARRIVAL_SPACING = 16;
    /** Wires between the same two cards keep this far apart, which leaves room for their labels. */
    private static final CanvasPoint ROLE_SPACING = new CanvasPoint(90, 22);

    private static final double CLEARANCE = 12;
    private static final double LANE_SPACING = 5;

    private final Map<Name, PlacedCard> placedCards;
    private final List<Box> boxes;

    WireRouter(Map<Name, PlacedCard> placedCards) {
        this.placedCards = placedCards;
        boxes = placedCards.values().stream().map(PlacedCard::box).toList();
    }

    /** The wires into one card arrive one below the other, in the order of the cards that they come from. */
    List<RoutedWire> route(List<Wire> arriving) {
        Box to = placedCard(arriving.get(0).to()).box();
        Map<Name, List<Wire>> bySource = arriving.stream().collect(groupingBy(Wire::from));
        double spacing = Math.min(
                bySource.size() < arriving.size() ? ROLE_SPACING.y() : ARRIVAL_SPACING,
                (to.height() - CardLook.HEADER / 2 - 8) / arriving.size());
        double endY = to.y() + CardLook.HEADER / 2;
        int onLeft = 0;
        int onRight = 0;
        List<RoutedWire> routedWires = new ArrayList<>();
        for (Wire wire : arriving.stream()
                .sorted(Comparator.comparingDouble(
                        each -> placedCard(each.from()).box().y()))
                .toList()) {
            PlacedCard source = placedCard(wire.from());
            Box from = source.box();
            List<Wire> parallel = requireNonNull(bySource.get(wire.from()));
            int turn = parallel.indexOf(wire);
            double startY = Math.min(from.y() + CardLook.HEADER / 2 + turn * ROLE_SPACING.y(), from.bottom() - 8);
            List<Curve> curves;
            if (to.x() - from.right() >= LEAST_GAP) {
                curves = level(
                        new CanvasPoint(from.right(), startY),
                        new CanvasPoint(to.x(), endY + onLeft * spacing),
                        onLeft);
                onLeft++;
            } else if (from.x() - to.right() >= LEAST_GAP) {
                curves = level(
                        new CanvasPoint(from.x(), startY),
                        new CanvasPoint(to.right(), endY + onRight * spacing),
                        onRight);
                onRight++;
            } else {
                Curve direct = upright(from, to, (turn - (parallel.size() - 1) / 2.0) * ROLE_SPACING.x());
                Optional<Box> obstacle = boxes.stream()
                        .filter(box -> direct.crosses(box) && !box.equals(from) && !box.equals(to))
                        .reduce(Box::union);
                curves = List.of(direct);
                if (obstacle.isPresent()) {
                    curves = round(
                            obstacle.get(),
                            new CanvasPoint(from.x(), startY),
                            new CanvasPoint(to.x(), endY + onLeft * spacing),
                            onLeft);
                    onLeft++;
                }
            }
            routedWires.add(new RoutedWire(
                    wire,
                    curves,
                    inkOf(wire, source),
                    parallel.size() > 1 || source.canvasCard().kind() == CardKind.DIMENSION
                            ? wire.role().replaceFirst("(?i)_(hk|key)$", "")
                            : ""));
        }
        return routedWires;
    }

    private static ThemeColour inkOf(Wire wire, PlacedCard source) {
        return wire.kind() == ReferenceRole.VALUES || wire.kind() == ReferenceRole.FEED
                ? source.look().ink()
                : ThemeColour.WIRE;
    }

    /** Down or up the left side of the cards that stand between two in one column. */
    private static List<Curve> round(Box obstacle, CanvasPoint start, CanvasPoint end, int lane) {
        double x = Math.min(obstacle.x(), Math.min(start.x(), end.x())) - CLEARANCE - (1 + lane % 3) * LANE_SPACING;
        double bend = Math.signum(end.y() - start.y()) * 2 * CLEARANCE;
        CanvasPoint enter = new CanvasPoint(x, start.y() + bend);
        CanvasPoint leave = new CanvasPoint(x, end.y() - bend);
        return List.of(
                Curve.through(start, new CanvasPoint(x, start.y()), enter),
                Curve.upright(enter, leave),
                Curve.through(leave, new CanvasPoint(x, end.y()), end));
    }

    private List<Curve> level(CanvasPoint start, CanvasPoint end, int lane) {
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

    private static List<Curve> past(Box obstacle, double y, CanvasPoint start, CanvasPoint end) {
        double direction = end.x() - start.x();
        CanvasPoint enter = new CanvasPoint(direction > 0 ? obstacle.x() : obstacle.right(), y);
        CanvasPoint leave = new CanvasPoint(direction > 0 ? obstacle.right() : obstacle.x(), y);
        return List.of(
                Curve.level(start, enter, direction),
                Curve.level(enter, leave, direction),
                Curve.level(leave, end, direction));
    }

    private static Curve upright(Box from, Box to, double aside) {
        boolean down = from.centre().y() < to.centre().y();
        double x = (Math.max(from.x(), to.x()) + Math.min(from.right(), to.right())) / 2 + aside;
        return Curve.upright(
                new CanvasPoint(within(x, from), down ? from.bottom() : from.y()),
                new CanvasPoint(within(x, to), down ? to.y() : to.bottom()));
    }

    private static double within(double x, Box box) {
        return Math.min(Math.max(x, box.x() + 24), box.right() - 24);
    }

    private PlacedCard placedCard(Name key) {
        return requireNonNull(placedCards.get(key));
    }
}
