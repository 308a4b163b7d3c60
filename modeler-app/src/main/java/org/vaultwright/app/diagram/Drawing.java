package org.vaultwright.app.diagram;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.vaultwright.core.model.Layer;
import org.vaultwright.core.model.Model;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.CardId;

/** Cards in their places, and the curves of the wires between them. Later cards cover earlier ones. */
public final class Drawing {
    public static final Drawing EMPTY = new Drawing(List.of(), List.of(), List.of());

    private final Map<Name, PlacedCard> placedCards = new LinkedHashMap<>();
    private final List<RoutedWire> routedWires;

    /** It takes over the routed wires that are {@code kept}, and routes the wires. */
    private Drawing(List<PlacedCard> all, List<RoutedWire> kept, List<Wire> wires) {
        all.forEach(placedCard -> placedCards.put(placedCard.key(), placedCard));
        WireRouter router = new WireRouter(placedCards);
        Stream<RoutedWire> routed = wires.stream()
                .filter(wire -> placedCards.containsKey(wire.from()) && placedCards.containsKey(wire.to()))
                .collect(groupingBy(Wire::to, LinkedHashMap::new, toList()))
                .values()
                .stream()
                .flatMap(arriving -> router.route(arriving).stream());
        routedWires = Stream.concat(kept.stream(), routed).toList();
    }

    /** A card that has no place is left out, and none covers another. */
    public static Drawing of(
            List<CardLook> looks, List<Wire> wires, Map<Name, CanvasPoint> places, Map<CardId, CardRun> runs) {
        return EMPTY.redrawn(looks, wires, places, runs);
    }

    /** As {@link #of}, and quicker where every card stays in its place, as after most edits: only changed wires are routed. */
    public Drawing redrawn(
            List<CardLook> looks, List<Wire> wires, Map<Name, CanvasPoint> places, Map<CardId, CardRun> runs) {
        List<PlacedCard> placed = AutoLayout.apart(looks.stream()
                .flatMap(look -> Stream.ofNullable(places.get(look.key()))
                        .map(corner -> PlacedCard.of(
                                look,
                                corner,
                                look.canvasCard().linked()
                                        ? null
                                        : runs.get(look.canvasCard().id()))))
                .toList());
        if (placed.size() != placedCards.size() || !placed.stream().allMatch(this::hasInPlace)) {
            return new Drawing(placed, List.of(), wires);
        }
        Map<Name, Set<Wire>> before = routedWires.stream().map(RoutedWire::wire).collect(groupingBy(Wire::to, toSet()));
        Map<Name, Set<Wire>> now = wires.stream()
                .filter(wire -> placedCards.containsKey(wire.from()))
                .collect(groupingBy(Wire::to, toSet()));
        Set<Name> unchanged = before.keySet().stream()
                .filter(reader -> Objects.equals(before.get(reader), now.get(reader)))
                .collect(toSet());
        return new Drawing(
                placed,
                routedWires.stream()
                        .filter(routedWire ->
                                unchanged.contains(routedWire.wire().to()))
                        .toList(),
                wires.stream().filter(wire -> !unchanged.contains(wire.to())).toList());
    }

    private boolean hasInPlace(PlacedCard card) {
        return placedCard(card.key())
                .filter(drawn -> drawn.box().equals(card.box())
                        && drawn.look().ink() == card.look().ink())
                .isPresent();
    }

    /** A model as its file places it, with the other cards laid out. */
    public static Drawing of(ModelCards modelCards) {
        List<CardLook> looks = CardLook.all(modelCards, Set.of());
        return of(
                looks.stream()
                        .filter(look ->
                                !(modelCards.isStar() && look.canvasCard().feeds(Layer.DIMENSIONAL)))
                        .toList(),
                modelCards.wires(),
                AutoLayout.completed(
                        looks, modelCards.wires(), statedPlaces(modelCards.model()), AutoLayout.USUAL_SHAPE),
                Map.of());
    }

    public static Map<Name, CanvasPoint> statedPlaces(Model model) {
        Map<Name, CanvasPoint> places = new HashMap<>();
        model.diagram().layout().forEach(placement -> places.put(placement.name(), CanvasPoint.of(placement.at())));
        return places;
    }

    public Collection<PlacedCard> placedCards() {
        return Collections.unmodifiableCollection(placedCards.values());
    }

    public Optional<PlacedCard> placedCard(Name key) {
        return Optional.ofNullable(placedCards.get(key));
    }

    public List<PlacedCard> placedCards(Collection<Name> keys) {
        return keys.stream().flatMap(key -> placedCard(key).stream()).toList();
    }

    /** The topmost card within this distance of a spot. */
    public Optional<PlacedCard> placedCardAt(CanvasPoint spot, double reach) {
        return placedCards.values().stream()
                .filter(placedCard -> placedCard.box().grown(reach).contains(spot))
                .reduce((below, above) -> above);
    }

    public Optional<RoutedWire> routedWire(Wire wire) {
        return routedWires.stream()
                .filter(routedWire -> routedWire.wire().equals(wire))
                .findFirst();
    }

    /** The nearest wire within this distance of a spot. */
    public Optional<RoutedWire> routedWireAt(CanvasPoint spot, double reach) {
        return routedWires.stream()
                .filter(routedWire ->
                        routedWire.touches(Box.around(spot, reach)) && routedWire.distanceTo(spot) <= reach)
                .min(comparingDouble(routedWire -> routedWire.distanceTo(spot)));
    }

    public Optional<Box> bounds() {
        return boundsOf(placedCards.values());
    }

    public static Optional<Box> boundsOf(Collection<PlacedCard> some) {
        return some.stream().map(PlacedCard::box).reduce(Box::union);
    }

    /** The drawing with these cards moved, and on top of the others. Wires between the others stay as they are. */
    public Drawing moved(Set<Name> keys, CanvasPoint way) {
        Stream<PlacedCard> staying =
                placedCards.values().stream().filter(placedCard -> !keys.contains(placedCard.key()));
        Stream<PlacedCard> moving = placedCards.values().stream()
                .filter(placedCard -> keys.contains(placedCard.key()))
                .map(placedCard -> PlacedCard.of(
                        placedCard.look(), placedCard.box().corner().plus(way), placedCard.run()));
        Set<Name> rewired = routedWires.stream()
                .map(RoutedWire::wire)
                .filter(wire -> keys.contains(wire.from()) || keys.contains(wire.to()))
                .map(Wire::to)
                .collect(toSet());
        return new Drawing(
                Stream.concat(staying, moving).toList(),
                routedWires.stream()
                        .filter(routedWire ->
                                !rewired.contains(routedWire.wire().to()))
                        .toList(),
                routedWires.stream()
                        .map(RoutedWire::wire)
                        .filter(wire -> rewired.contains(wire.to()))
                        .toList());
    }

    public List<RoutedWire> routedWires() {
        return routedWires;
    }
}
