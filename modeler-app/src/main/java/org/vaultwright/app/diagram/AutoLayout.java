package org.vaultwright.app.diagram;

import static java.util.Comparator.comparingDouble;
import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.vaultwright.core.model.ReferenceRole;
import org.vaultwright.core.model.value.Name;

/** Finds places for cards: all afresh, or next to those that already stand. */
public final class AutoLayout {
    /** The width for each unit of height, where no window gives one. */
    public static final double USUAL_SHAPE = 1.6;

    private static final double COLUMN_GAP = 70;
    /** Leaves room for the footer that a run adds. */
    private static final double ROW_GAP = CardLook.FOOTER + 24;

    private AutoLayout() {}

    /** A place for every card, whatever places they had. Unless they are a star, they are about {@code shape} times as wide as high. */
    public static Map<Name, CanvasPoint> of(List<CardLook> looks, List<Wire> wires, double shape) {
        return StarLayout.suits(looks)
                ? new StarLayout(looks, wires).places()
                : new GridLayout(looks, wires, shape).places();
    }

    /** Whether so few cards have a place that {@link #completed} lays the others out afresh, which takes a while. */
    public static boolean startsAfresh(List<CardLook> looks, Map<Name, CanvasPoint> given) {
        long unplaced =
                looks.stream().filter(look -> !given.containsKey(look.key())).count();
        return unplaced > 1 && unplaced * 2 > looks.size();
    }

    /** The given places, and for every other card one at which it covers none. */
    public static Map<Name, CanvasPoint> completed(
            List<CardLook> looks, List<Wire> wires, Map<Name, CanvasPoint> given, double shape) {
        return placed(looks, wires, given, startsAfresh(looks, given) ? of(looks, wires, shape) : Map.of());
    }

    /** The given places, and for every other card one next to those that it is wired to. */
    public static Map<Name, CanvasPoint> beside(List<CardLook> looks, List<Wire> wires, Map<Name, CanvasPoint> given) {
        return placed(looks, wires, given, Map.of());
    }

    private static Map<Name, CanvasPoint> placed(
            List<CardLook> looks, List<Wire> wires, Map<Name, CanvasPoint> given, Map<Name, CanvasPoint> fresh) {
        Map<Name, Box> taken = new LinkedHashMap<>();
        for (CardLook look : looks) {
            Optional.ofNullable(given.get(look.key())).ifPresent(corner -> taken.put(look.key(), look.boxAt(corner)));
        }
        for (CardLook look : looks) {
            if (!taken.containsKey(look.key())) {
                Optional<Box> neighbour = neighbourOf(look, wires, taken).filter(unused -> fresh.isEmpty());
                Box wish = look.boxAt(Optional.ofNullable(fresh.get(look.key()))
                        .or(() -> neighbour.map(box -> new CanvasPoint(box.right() + COLUMN_GAP, box.y())))
                        .or(() -> taken.values().stream()
                                .reduce(Box::union)
                                .map(all -> new CanvasPoint(all.x(), all.bottom() + ROW_GAP)))
                        .orElse(new CanvasPoint(40, 40))
                        .snapped());
                taken.put(
                        look.key(),
                        clearOf(taken.values(), wish, neighbour.orElse(wish).centre()));
            }
        }
        Map<Name, CanvasPoint> places = new LinkedHashMap<>();
        taken.forEach((key, box) -> places.put(key, box.corner()));
        return places;
    }

    /** The box where it is or, if it would cover another there, at the nearest free place beside one. */
    public static Box clearOf(Collection<Box> others, Box wish) {
        return clearOf(others, wish, wish.centre());
    }

    private static Box clearOf(Collection<Box> others, Box wish, CanvasPoint near) {
        Predicate<Box> isFree = box -> others.stream().noneMatch(box.grown(CanvasPoint.GRID)::touches);
        if (isFree.test(wish)) {
            return wish;
        }
        return others.stream()
                .flatMap(other -> Stream.of(
                        new CanvasPoint(wish.x(), other.bottom() + ROW_GAP),
                        new CanvasPoint(wish.x(), other.y() - ROW_GAP - wish.height()),
                        new CanvasPoint(other.right() + COLUMN_GAP, wish.y()),
                        new CanvasPoint(other.right() + COLUMN_GAP, other.y()),
                        new CanvasPoint(other.x() - COLUMN_GAP - wish.width(), other.y()),
                        new CanvasPoint(other.x(), other.y() - ROW_GAP - wish.height()),
                        new CanvasPoint(other.x(), other.bottom() + ROW_GAP)))
                .map(corner -> wish.at(corner.snapped()))
                .sorted(comparingDouble(box -> box.centre().distanceTo(near)))
                .filter(isFree)
                .findFirst()
                .orElseThrow();
    }

    /** Cards keep their places among each other, and move together to the free room that is nearest to a spot. */
    public static Map<Name, CanvasPoint> movedClear(
            List<CardLook> looks,
            Map<Name, CanvasPoint> places,
            Collection<Box> others,
            Function<Box, CanvasPoint> wish) {
        Drawing group = Drawing.of(looks, List.of(), beside(looks, List.of(), places), Map.of());
        Map<Name, CanvasPoint> moved = new LinkedHashMap<>();
        group.bounds().ifPresent(all -> {
            CanvasPoint way =
                    clearOf(others, all.at(wish.apply(all).snapped())).corner().minus(all.corner());
            group.placedCards()
                    .forEach(placedCard -> moved.put(
                            placedCard.key(), placedCard.box().corner().plus(way)));
        });
        return moved;
    }

    /** The cards, of which those that another has grown into give way: right or down, whichever is nearer. */
    static List<PlacedCard> apart(List<PlacedCard> placedCards) {
        Map<Name, Box> settled = new HashMap<>();
        List<Box> taken = new ArrayList<>();
        for (PlacedCard placedCard : placedCards.stream()
                .sorted(comparingDouble(each -> each.box().x() + each.box().y()))
                .toList()) {
            Box box = placedCard.box();
            for (int i = 0; i < taken.size(); i++) {
                if (taken.get(i).touches(box)) {
                    double right = taken.get(i).right() + 2 * CanvasPoint.GRID - box.x();
                    double down = taken.get(i).bottom() + 2 * CanvasPoint.GRID - box.y();
                    box = box.at((right < down
                                    ? box.corner().plus(right, 0)
                                    : box.corner().plus(0, down))
                            .snapped());
                    // Its new place may be that of a card which it had passed.
                    i = -1;
                }
            }
            taken.add(box.grown(CanvasPoint.GRID - 1));
            settled.put(placedCard.key(), box);
        }
        return placedCards.stream()
                .map(each -> new PlacedCard(each.look(), requireNonNull(settled.get(each.key())), each.run()))
                .toList();
    }

    /** The card that it belongs beside: one that it reads before one that reads it, and a source last. */
    private static Optional<Box> neighbourOf(CardLook look, List<Wire> wires, Map<Name, Box> taken) {
        return wires.stream()
                .filter(wire -> wire.touches(look.key()) && taken.containsKey(wire.otherThan(look.key())))
                .min(Comparator.<Wire, Boolean>comparing(wire -> wire.kind() == ReferenceRole.FEED)
                        .thenComparing(wire -> wire.from().equals(look.key())))
                .map(wire -> taken.get(wire.otherThan(look.key())));
    }
}
