package org.vaultwright.app.designer.gesture;

import static java.util.Comparator.comparing;
import static java.util.function.Predicate.not;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.vaultwright.app.diagram.AutoLayout;
import org.vaultwright.app.diagram.Box;
import org.vaultwright.app.diagram.CanvasPoint;
import org.vaultwright.app.diagram.CardLook;
import org.vaultwright.app.diagram.Drawing;
import org.vaultwright.app.diagram.ModelCards;
import org.vaultwright.app.diagram.PlacedCard;
import org.vaultwright.core.model.Diagram;
import org.vaultwright.core.model.Model;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

/** Changes to how a model is drawn. */
public final class DiagramEdits {
    public enum Alignment {
        LEFT("Left"),
        CENTRE("Centres"),
        RIGHT("Right"),
        TOP("Top"),
        MIDDLE("Middles"),
        BOTTOM("Bottom"),
        ACROSS("Space evenly across"),
        DOWN("Space evenly down");

        private final String label;

        Alignment(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }
    }

    private DiagramEdits() {}

    /** A card that has a place keeps its line in the file. */
    public static Model placed(Model model, Map<Name, CanvasPoint> places) {
        Map<Name, Diagram.Placement> layout = new LinkedHashMap<>();
        model.diagram().layout().forEach(placement -> layout.put(placement.name(), placement));
        places.forEach((key, spot) -> layout.merge(
                key,
                new Diagram.Placement(key, spot.rounded()),
                (old, moved) -> new Diagram.Placement(old.name(), moved.at())));
        return model.drawnAs(model.diagram().withLayout(List.copyOf(layout.values())));
    }

    public static Map<Name, CanvasPoint> moved(Collection<PlacedCard> placedCards, CanvasPoint way) {
        return each(placedCards, box -> box.corner().plus(way));
    }

    public static Map<Name, CanvasPoint> aligned(List<PlacedCard> placedCards, Alignment alignment) {
        Box all = Drawing.boundsOf(placedCards).orElseThrow();
        return switch (alignment) {
            case LEFT -> each(placedCards, box -> new CanvasPoint(all.x(), box.y()));
            case CENTRE -> each(placedCards, box -> new CanvasPoint(all.centre().x() - box.width() / 2, box.y()));
            case RIGHT -> each(placedCards, box -> new CanvasPoint(all.right() - box.width(), box.y()));
            case TOP -> each(placedCards, box -> new CanvasPoint(box.x(), all.y()));
            case MIDDLE ->
                each(placedCards, box -> new CanvasPoint(box.x(), all.centre().y() - box.height() / 2));
            case BOTTOM -> each(placedCards, box -> new CanvasPoint(box.x(), all.bottom() - box.height()));
            case ACROSS -> spaced(placedCards, all, Box::x, Box::width, (box, x) -> new CanvasPoint(x, box.y()));
            case DOWN -> spaced(placedCards, all, Box::y, Box::height, (box, y) -> new CanvasPoint(box.x(), y));
        };
    }

    /** Folds them all, unless all are folded: then it unfolds them. */
    public static Model folded(Model model, List<Name> keys) {
        List<Name> folded = model.diagram().folded();
        Stream<Name> next = Set.copyOf(folded).containsAll(keys)
                ? folded.stream().filter(not(keys::contains))
                : Stream.concat(folded.stream(), keys.stream()).distinct();
        return model.drawnAs(model.diagram().withFolded(next.toList()));
    }

    /** Changes the cards of a subject area, which is added if the model has none of that name. */
    public static Model withArea(Model model, Name area, UnaryOperator<Stream<Name>> change) {
        List<Diagram.SubjectArea> areas = model.diagram().subjectAreas();
        List<Diagram.SubjectArea> having = Named.find(areas, area).isPresent()
                ? areas
                : CardDrafts.plus(areas, new Diagram.SubjectArea(area, List.of()));
        return model.drawnAs(model.diagram()
                .withSubjectAreas(having.stream()
                        .map(each -> each.name().equals(area)
                                ? new Diagram.SubjectArea(
                                        each.name(),
                                        change.apply(each.cards().stream())
                                                .distinct()
                                                .toList())
                                : each)
                        .toList()));
    }

    public static Model withoutArea(Model model, Name area) {
        return model.drawnAs(model.diagram()
                .withSubjectAreas(model.diagram().subjectAreas().stream()
                        .filter(each -> !each.name().equals(area))
                        .toList()));
    }

    /**
     * Gives every card of a canvas a place in the file.
     *
     * @param shown where the cards stand that are to stay there
     * @param added cards that are laid out from {@code at}, or else next to those that they are wired to
     */
    public static Model settled(
            ModelCards modelCards, Map<Name, CanvasPoint> shown, List<Name> added, Optional<CanvasPoint> at) {
        List<CardLook> looks = CardLook.all(modelCards, Set.of());
        Map<Name, CanvasPoint> given = new HashMap<>(shown);
        added.forEach(given::remove);
        List<CardLook> fresh =
                looks.stream().filter(look -> added.contains(look.key())).toList();
        List<Box> standing = looks.stream()
                .flatMap(look -> Stream.ofNullable(given.get(look.key())).map(look::boxAt))
                .toList();
        at.ifPresent(spot -> given.putAll(AutoLayout.movedClear(
                fresh,
                AutoLayout.of(fresh, modelCards.wires(), fresh.size() < 4 ? 0 : AutoLayout.USUAL_SHAPE),
                standing,
                all -> spot)));
        return placed(modelCards.model(), AutoLayout.beside(looks, modelCards.wires(), given));
    }

    private static Map<Name, CanvasPoint> each(Collection<PlacedCard> placedCards, Function<Box, CanvasPoint> place) {
        Map<Name, CanvasPoint> places = new LinkedHashMap<>();
        placedCards.forEach(placedCard -> places.put(placedCard.key(), place.apply(placedCard.box())));
        return places;
    }

    private static Map<Name, CanvasPoint> spaced(
            List<PlacedCard> placedCards,
            Box all,
            ToDoubleFunction<Box> start,
            ToDoubleFunction<Box> size,
            BiFunction<Box, Double, CanvasPoint> place) {
        double room = size.applyAsDouble(all)
                - placedCards.stream().map(PlacedCard::box).mapToDouble(size).sum();
        double gap = Math.max(CanvasPoint.GRID, room / (placedCards.size() - 1));
        Map<Name, CanvasPoint> places = new LinkedHashMap<>();
        double next = start.applyAsDouble(all);
        for (PlacedCard placedCard : placedCards.stream()
                .sorted(comparing(PlacedCard::box, Comparator.comparingDouble(start)))
                .toList()) {
            places.put(placedCard.key(), place.apply(placedCard.box(), next));
            next += size.applyAsDouble(placedCard.box()) + gap;
        }
        return places;
    }
}
