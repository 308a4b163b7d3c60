package org.vaultwright.app.diagram;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.vaultwright.core.model.Model;
import org.vaultwright.core.model.Name;
import org.vaultwright.core.resolve.CardId;

/** Cards in their places, and the curves of the wires between them. Later cards cover earlier ones. */
public final class Drawing {
    public static final Drawing EMPTY = new Drawing(List.of(), List.of());

    /** Two cards with less room between them than this are wired from top to bottom. */
    private static final double LEAST_GAP = 16;

    private static final double ARRIVAL_SPACING = 16;

    /** A wire as it is drawn, in the colour of what it carries. */
    record Strand(Wire wire, Curve curve, Ink ink) {}

    private final Map<Name, Figure> figures = new LinkedHashMap<>();
    private final List<Wire> wires;
    private final List<Strand> strands = new ArrayList<>();

    private Drawing(List<Figure> all, List<Wire> wires) {
        all.forEach(figure -> figures.put(figure.key(), figure));
        this.wires = wires;
        wires.stream()
                .filter(wire -> figures.containsKey(wire.from()) && figures.containsKey(wire.to()))
                .collect(groupingBy(Wire::to, LinkedHashMap::new, toList()))
                .forEach((to, arriving) -> route(arriving, placed(to)));
    }

    /** A card that has no place is left out. */
    public static Drawing of(
            List<CardLook> looks, List<Wire> wires, Map<Name, Spot> places, Map<CardId, CardRun> runs) {
        return new Drawing(
                looks.stream()
                        .flatMap(look -> Stream.ofNullable(places.get(look.key()))
                                .map(corner -> Figure.of(
                                        look,
                                        corner,
                                        look.piece().linked()
                                                ? null
                                                : runs.get(look.piece().id()))))
                        .toList(),
                wires);
    }

    /** A model as its file places it, with the other cards laid out. */
    public static Drawing of(Board board) {
        List<CardLook> looks = CardLook.all(board, Set.of());
        return of(
                looks,
                board.wires(),
                AutoLayout.completed(looks, board.wires(), statedPlaces(board.model())),
                Map.of());
    }

    public static Map<Name, Spot> statedPlaces(Model model) {
        Map<Name, Spot> places = new HashMap<>();
        model.diagram().layout().forEach(placement -> places.put(placement.name(), Spot.of(placement.at())));
        return places;
    }

    public Collection<Figure> figures() {
        return Collections.unmodifiableCollection(figures.values());
    }

    public Optional<Figure> figure(Name key) {
        return Optional.ofNullable(figures.get(key));
    }

    public List<Figure> figures(Collection<Name> keys) {
        return keys.stream().flatMap(key -> figure(key).stream()).toList();
    }

    /** The topmost card within this distance of a spot. */
    public Optional<Figure> figureAt(Spot spot, double reach) {
        return figures.values().stream()
                .filter(figure -> figure.box().grown(reach).contains(spot))
                .reduce((below, above) -> above);
    }

    public Optional<Box> bounds() {
        return boundsOf(figures.values());
    }

    public static Optional<Box> boundsOf(Collection<Figure> some) {
        return some.stream().map(Figure::box).reduce(Box::union);
    }

    /** The drawing with these cards moved, and on top of the others. */
    public Drawing moved(Set<Name> keys, Spot way) {
        Stream<Figure> staying = figures.values().stream().filter(figure -> !keys.contains(figure.key()));
        Stream<Figure> moving = figures.values().stream()
                .filter(figure -> keys.contains(figure.key()))
                .map(figure -> Figure.of(figure.look(), figure.box().corner().plus(way), figure.run()));
        return new Drawing(Stream.concat(staying, moving).toList(), wires);
    }

    List<Strand> strands() {
        return strands;
    }

    private Figure placed(Name key) {
        return requireNonNull(figures.get(key));
    }

    /** Wires arrive one below the other, in the order of the cards that they come from, so that they don't cross. */
    private void route(List<Wire> arriving, Figure target) {
        Box to = target.box();
        List<Wire> ordered = arriving.stream()
                .sorted(Comparator.comparingDouble(
                        wire -> placed(wire.from()).box().y()))
                .toList();
        double spacing = Math.min(ARRIVAL_SPACING, (to.height() - CardLook.HEADER / 2 - 8) / ordered.size());
        int onLeft = 0;
        int onRight = 0;
        for (Wire wire : ordered) {
            Figure source = placed(wire.from());
            Box from = source.box();
            double startY = from.y() + CardLook.HEADER / 2;
            double endY = to.y() + CardLook.HEADER / 2;
            Curve curve;
            if (to.x() - from.right() >= LEAST_GAP) {
                curve = Curve.level(new Spot(from.right(), startY), new Spot(to.x(), endY + onLeft++ * spacing), 1);
            } else if (from.x() - to.right() >= LEAST_GAP) {
                curve = Curve.level(new Spot(from.x(), startY), new Spot(to.right(), endY + onRight++ * spacing), -1);
            } else {
                boolean down = from.centre().y() < to.centre().y();
                double x = (Math.max(from.x(), to.x()) + Math.min(from.right(), to.right())) / 2;
                curve = Curve.upright(
                        new Spot(within(x, from), down ? from.bottom() : from.y()),
                        new Spot(within(x, to), down ? to.y() : to.bottom()));
            }
            strands.add(new Strand(
                    wire, curve, wire.kind() == Wire.Kind.VALUES ? source.look().ink() : Ink.WIRE));
        }
    }

    private static double within(double x, Box box) {
        return Math.min(Math.max(x, box.x() + 24), box.right() - 24);
    }
}
