package org.vaultwright.app.diagram;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.value.Name;

/**
 * Stacks a dimensional model's facts in the middle, with their dimensions around them. Linked cards stand further out,
 * so the star is whole while they are hidden.
 */
final class StarLayout {
    /** Leaves room for the name of a wire's role. */
    private static final double SPOKE = 170;

    private static final double GAP = 70;
    /** Leaves room for the footer that a run adds. */
    private static final double ROW_GAP = CardLook.FOOTER + 24;

    private final List<CardLook> looks;
    private final List<Wire> wires;
    private final List<CardLook> facts;
    private final Map<Name, Box> boxes = new LinkedHashMap<>();

    StarLayout(List<CardLook> looks, List<Wire> wires) {
        this.looks = looks;
        this.wires = wires;
        this.facts = ofKind(CardKind.FACT);
    }

    static boolean suits(List<CardLook> looks) {
        return looks.stream().anyMatch(look -> look.canvasCard().kind() == CardKind.FACT);
    }

    Map<Name, CanvasPoint> places() {
        List<CardLook> dimensions = new ArrayList<>(ofKind(CardKind.DIMENSION));
        dimensions.sort(Comparator.comparingDouble(
                dimension -> factsOf(dimension).average().orElse(facts.size())));
        double halfWidth = stack(facts, 0, 0.5) / 2;
        if (dimensions.size() > 2 * facts.size() + 2) {
            takeOnlyOf(0, dimensions)
                    .ifPresent(above -> boxes.put(
                            above.key(),
                            above.boxAt(new CanvasPoint(
                                    -above.width() / 2, bounds().y() - GAP - ROW_GAP - above.height()))));
            takeOnlyOf(facts.size() - 1, dimensions)
                    .ifPresent(below -> boxes.put(
                            below.key(),
                            below.boxAt(new CanvasPoint(-below.width() / 2, bounds().bottom() + GAP + ROW_GAP))));
        }
        List<CardLook> left = new ArrayList<>();
        List<CardLook> right = new ArrayList<>();
        dimensions.forEach(dimension -> (height(left) <= height(right) ? left : right).add(dimension));
        stack(left, -halfWidth - SPOKE, 1);
        stack(right, halfWidth + SPOKE, 0);
        Box star = bounds();
        stack(readBy(left), star.x() - GAP, 1);
        stack(readBy(right), star.right() + GAP, 0);
        inRowsBelow(
                looks.stream().filter(look -> !boxes.containsKey(look.key())).toList());
        CanvasPoint shift = new CanvasPoint(40, 40).minus(bounds().corner());
        Map<Name, CanvasPoint> places = new LinkedHashMap<>();
        boxes.forEach((key, box) -> places.put(key, box.corner().plus(shift).snapped()));
        return places;
    }

    /**
     * Puts cards one below the other, as far up as down, and gives their width.
     *
     * @param anchor the share of each card's width that lies left of {@code x}
     */
    private double stack(List<CardLook> cards, double x, double anchor) {
        double y = -height(cards) / 2;
        for (CardLook card : cards) {
            boxes.put(card.key(), card.boxAt(new CanvasPoint(x - anchor * card.width(), y)));
            y += card.height() + ROW_GAP;
        }
        return cards.stream().mapToDouble(CardLook::width).max().orElse(0);
    }

    private void inRowsBelow(List<CardLook> cards) {
        Box above = bounds();
        CanvasPoint next = new CanvasPoint(above.x(), above.bottom() + GAP);
        for (CardLook card : cards) {
            if (next.x() > above.x() && next.x() + card.width() > above.right()) {
                next = new CanvasPoint(above.x(), bounds().bottom() + ROW_GAP);
            }
            boxes.put(card.key(), card.boxAt(next));
            next = next.plus(card.width() + GAP, 0);
        }
    }

    /** Takes from the list a dimension that no other fact shares, whose wire can therefore run straight up or down. */
    private Optional<CardLook> takeOnlyOf(int fact, List<CardLook> dimensions) {
        Optional<CardLook> own = dimensions.stream()
                .filter(dimension -> factsOf(dimension).boxed().toList().equals(List.of(fact)))
                .min(Comparator.comparingDouble(CardLook::height));
        own.ifPresent(dimensions::remove);
        return own;
    }

    /** The positions of the facts that point at it. */
    private IntStream factsOf(CardLook dimension) {
        return IntStream.range(0, facts.size()).filter(index -> isWired(dimension, facts.get(index)));
    }

    /** The cards without a place yet that these read. */
    private List<CardLook> readBy(List<CardLook> readers) {
        return readers.stream()
                .flatMap(reader ->
                        looks.stream().filter(look -> !boxes.containsKey(look.key()) && isWired(look, reader)))
                .distinct()
                .toList();
    }

    private boolean isWired(CardLook from, CardLook to) {
        return wires.stream()
                .anyMatch(wire -> wire.from().equals(from.key()) && wire.to().equals(to.key()));
    }

    private List<CardLook> ofKind(CardKind kind) {
        return looks.stream().filter(look -> look.canvasCard().kind() == kind).toList();
    }

    private Box bounds() {
        return boxes.values().stream().reduce(Box::union).orElseThrow();
    }

    private static double height(List<CardLook> cards) {
        return cards.stream().mapToDouble(card -> card.height() + ROW_GAP).sum() - ROW_GAP;
    }
}
