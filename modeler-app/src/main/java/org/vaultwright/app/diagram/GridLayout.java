package org.vaultwright.app.diagram;

import static java.util.function.Predicate.not;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.ReferenceRole;
import org.vaultwright.core.model.value.Name;

/**
 * Puts cards on a grid of a given shape, and swaps them until wired cards are neighbours. Early swaps may make things
 * worse, ever fewer later on (simulated annealing). The same cards always get the same places.
 */
final class GridLayout {
    private static final double COLUMN_GAP = 70;
    /** Leaves room for the footer that a run adds. */
    private static final double ROW_GAP = CardLook.FOOTER + 24;

    private static final int SWAPS_FOR_A_CARD = 4000;
    private static final int FREE = -1;

    /** A wire, between cards by their positions in the list. One that {@code flows} reads best from left to right. */
    private record Pull(int from, int to, double strength, boolean flows) {}

    private final List<CardLook> looks;
    private final List<List<Pull>> pulls = new ArrayList<>();
    private final double usualHeight;
    private final int columns;
    private final int rows;
    private final int[] cellOfCard;
    private final int[] cardInCell;

    /** @param shape the width that is wanted for each unit of height */
    GridLayout(List<CardLook> looks, List<Wire> wires, double shape) {
        this.looks = looks;
        usualHeight = looks.stream().mapToDouble(CardLook::height).average().orElse(0);
        double usualWidth =
                looks.stream().mapToDouble(CardLook::width).average().orElse(0);
        columns = (int) Math.max(
                1,
                Math.round(
                        Math.sqrt(looks.size() * shape * (usualHeight + ROW_GAP) / (usualWidth + COLUMN_GAP)) + 0.2));
        rows = (looks.size() + columns - 1) / columns;
        cellOfCard = IntStream.range(0, looks.size()).toArray();
        cardInCell = IntStream.range(0, columns * rows)
                .map(cell -> cell < looks.size() ? cell : FREE)
                .toArray();
        looks.forEach(look -> pulls.add(new ArrayList<>()));
        List<Name> keys = looks.stream().map(CardLook::key).toList();
        for (Wire wire : wires) {
            int from = keys.indexOf(wire.from());
            int to = keys.indexOf(wire.to());
            if (from >= 0 && to >= 0) {
                Pull pull = new Pull(from, to, strength(wire, looks.get(to)), wire.kind() == ReferenceRole.VALUES);
                pulls.get(from).add(pull);
                pulls.get(to).add(pull);
            }
        }
    }

    Map<Name, CanvasPoint> places() {
        if (pulls.stream().anyMatch(not(List::isEmpty))) {
            anneal();
        }
        Map<Name, CanvasPoint> places = new LinkedHashMap<>();
        double[] rowTops = rowTops();
        double left = 40;
        for (int column = 0; column < columns; column++) {
            double free = 0;
            double widest = 0;
            for (int row = 0; row < rows; row++) {
                int card = cardInCell[row * columns + column];
                if (card != FREE) {
                    CardLook look = looks.get(card);
                    CanvasPoint corner = new CanvasPoint(left, Math.max(rowTops[row], free)).snapped();
                    places.put(look.key(), corner);
                    free = corner.y() + look.height() + ROW_GAP;
                    widest = Math.max(widest, look.width() + COLUMN_GAP);
                }
            }
            left += widest;
        }
        return places;
    }

    /** A satellite stays closest to its parent, and a source yields to all. */
    private static double strength(Wire wire, CardLook reader) {
        return switch (wire.kind()) {
            case KEY -> reader.canvasCard().kind() == CardKind.SATELLITE ? 6 : 3;
            case VALUES, RULE -> 3;
            case FEED, POINTER -> 1;
        };
    }

    private void anneal() {
        Random random = new Random(1);
        int swaps = SWAPS_FOR_A_CARD * looks.size();
        for (int i = 0; i < swaps; i++) {
            double toGo = 1 - (double) i / swaps;
            int reach = 2 + (int) (columns * toGo * toGo * toGo);
            int one = cellOfCard[random.nextInt(looks.size())];
            int column = one % columns + random.nextInt(-reach, reach + 1);
            int row = one / columns + random.nextInt(-reach, reach + 1);
            if (column >= 0 && column < columns && row >= 0 && row < rows) {
                int other = row * columns + column;
                double before = strain(one) + strain(other);
                swap(one, other);
                double heat = 2 * columns * toGo * toGo;
                if (random.nextDouble() > Math.exp((before - strain(one) - strain(other)) / heat)) {
                    swap(one, other);
                }
            }
        }
    }

    private double strain(int cell) {
        double strain = 0;
        for (Pull pull : cardInCell[cell] == FREE ? List.<Pull>of() : pulls.get(cardInCell[cell])) {
            int across = cellOfCard[pull.to()] % columns - cellOfCard[pull.from()] % columns;
            int down = cellOfCard[pull.to()] / columns - cellOfCard[pull.from()] / columns;
            // A wire that skips a card in its row or column has to go round it.
            boolean blocked = Math.abs(across) > 1 || (across == 0 && Math.abs(down) > 1);
            strain += pull.strength()
                    * (across * across
                            + 0.6 * down * down
                            + (blocked ? 1 : 0)
                            + (pull.flows() && across < 1 ? 1 - across : 0));
        }
        return strain;
    }

    private void swap(int one, int other) {
        ArrayUtils.swap(cardInCell, one, other);
        for (int cell : new int[] {one, other}) {
            if (cardInCell[cell] != FREE) {
                cellOfCard[cardInCell[cell]] = cell;
            }
        }
    }

    /** A tall card pushes only its own column down. */
    private double[] rowTops() {
        double[] tops = new double[rows + 1];
        tops[0] = 40;
        for (int row = 0; row < rows; row++) {
            tops[row + 1] = tops[row]
                    + Arrays.stream(cardInCell, row * columns, (row + 1) * columns)
                            .filter(card -> card != FREE)
                            .mapToDouble(card -> Math.min(looks.get(card).height(), usualHeight * 1.1) + ROW_GAP)
                            .max()
                            .orElse(0);
        }
        return tops;
    }
}
