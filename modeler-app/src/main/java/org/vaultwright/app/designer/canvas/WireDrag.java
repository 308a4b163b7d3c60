package org.vaultwright.app.designer.canvas;

import static java.util.stream.Collectors.toSet;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import javafx.scene.input.MouseEvent;
import org.vaultwright.app.designer.gesture.ColumnDrop;
import org.vaultwright.app.designer.gesture.DropOutcome;
import org.vaultwright.app.designer.gesture.Rewiring;
import org.vaultwright.app.designer.gesture.Wiring;
import org.vaultwright.app.diagram.Box;
import org.vaultwright.app.diagram.CanvasCard;
import org.vaultwright.app.diagram.CanvasHighlights;
import org.vaultwright.app.diagram.CanvasPoint;
import org.vaultwright.app.diagram.CardRow;
import org.vaultwright.app.diagram.Curve;
import org.vaultwright.app.diagram.ModelCards;
import org.vaultwright.app.diagram.Pen;
import org.vaultwright.app.diagram.PlacedCard;
import org.vaultwright.app.diagram.RoutedWire;
import org.vaultwright.app.diagram.ThemeColour;
import org.vaultwright.app.diagram.Wire;
import org.vaultwright.core.model.value.ColumnRef;
import org.vaultwright.core.model.value.Name;

/** Draws a wire from a port, from columns or from a wire's fixed end to another card. Cards that would take it light up; others say why not. */
final class WireDrag implements Drag {
    private final ModelCanvas canvas;
    private final PlacedCard from;
    private final double level;
    private final BiFunction<CanvasCard, Optional<Name>, DropOutcome> onCard;
    private final Optional<DropOutcome> onCanvas;
    private final Set<Name> targets;
    private final BiConsumer<DropOutcome.Edit, Optional<CanvasPoint>> make;
    private CanvasPoint end;
    private Optional<PlacedCard> over = Optional.empty();
    private Optional<DropOutcome> outcome = Optional.empty();

    private WireDrag(
            ModelCanvas canvas,
            PlacedCard from,
            CanvasPoint start,
            BiFunction<CanvasCard, Optional<Name>, DropOutcome> onCard,
            Optional<DropOutcome> onCanvas,
            BiConsumer<DropOutcome.Edit, Optional<CanvasPoint>> make) {
        this.canvas = canvas;
        this.make = make;
        this.from = from;
        this.level = start.y();
        this.end = start;
        this.onCard = onCard;
        this.onCanvas = onCanvas;
        targets = canvas.drawing().placedCards().stream()
                .filter(placedCard -> !placedCard.key().equals(from.key()))
                .filter(placedCard -> Stream.concat(
                                Stream.of(Optional.<Name>empty()),
                                placedCard.look().rows().stream().limit(2).map(CardRow::column))
                        .anyMatch(row -> onCard.apply(placedCard.canvasCard(), row) instanceof DropOutcome.Edit))
                .map(PlacedCard::key)
                .collect(toSet());
    }

    static WireDrag ofPort(ModelCanvas canvas, PlacedCard from, CanvasPoint port) {
        ModelCards modelCards = canvas.modelCards();
        return new WireDrag(
                canvas,
                from,
                port,
                (target, row) -> Wiring.between(modelCards, from.canvasCard(), target),
                Optional.empty(),
                canvas.edits()::connect);
    }

    /** The end that is nearer to where the wire was grabbed comes loose. */
    static WireDrag ofEnd(ModelCanvas canvas, RoutedWire routedWire, CanvasPoint grabbed) {
        Wire wire = routedWire.wire();
        boolean atReader = grabbed.distanceTo(routedWire.end()) < grabbed.distanceTo(routedWire.start());
        PlacedCard fixed =
                canvas.drawing().placedCard(atReader ? wire.from() : wire.to()).orElseThrow();
        Rewiring rewiring = new Rewiring(canvas.modelCards(), wire);
        return new WireDrag(
                canvas,
                fixed,
                fixed.ports().get(0),
                (target, row) -> rewiring.moved(atReader, target),
                Optional.empty(),
                (edit, at) -> canvas.removals().make("Move", Rewiring.name(wire), edit));
    }

    static WireDrag ofColumns(ModelCanvas canvas, PlacedCard from, CanvasPoint grabbed, List<Name> columns) {
        ColumnDrop drop = new ColumnDrop(canvas.modelCards(), from.canvasCard(), columns);
        return new WireDrag(canvas, from, grabbed, drop::on, Optional.of(drop.onCanvas()), canvas.edits()::connect);
    }

    @Override
    public void move(CanvasPoint to, MouseEvent event) {
        end = to;
        over = canvas.drawing().placedCardAt(to, 6);
        outcome = over.map(placedCard -> onCard.apply(
                        placedCard.canvasCard(), placedCard.rowAt(to).flatMap(CardRow::column)))
                .or(() -> onCanvas)
                .filter(each ->
                        canvas.viewport().visible().contains(to) && (each instanceof DropOutcome.Edit || !isAtHome()));
        outcome.ifPresentOrElse(
                each -> canvas.showTip(each.text(), to, each instanceof DropOutcome.Refusal), canvas::hideTip);
    }

    @Override
    public void finish() {
        if (outcome.orElse(null) instanceof DropOutcome.Edit edit) {
            make.accept(edit, over.isPresent() ? Optional.empty() : Optional.of(end.plus(0, -24)));
        } else {
            outcome.ifPresent(refusal -> canvas.session().tell(refusal.text()));
        }
    }

    @Override
    public CanvasHighlights marks(CanvasHighlights resting) {
        Set<Name> lit = new HashSet<>(targets);
        lit.add(from.key());
        Set<ColumnRef> rows = new HashSet<>(resting.columns());
        over.filter(placedCard -> onCanvas.isPresent() && !isAtHome() && targets.contains(placedCard.key()))
                .ifPresent(placedCard -> placedCard
                        .rowAt(end)
                        .flatMap(CardRow::column)
                        .ifPresent(row -> rows.add(new ColumnRef(placedCard.key(), row))));
        return new CanvasHighlights(
                Set.of(from.key()), null, lit, targets, rows, Set.of(), resting.findings(), resting.changes());
    }

    @Override
    public void paint(Pen pen, double zoom) {
        if (isAtHome()) {
            outcome.ifPresent(move -> pen.fill(from.lineBeside(end, end.y() > level), 1, ThemeColour.ACCENT));
            return;
        }
        ThemeColour ink = over.isEmpty() || outcome.isEmpty()
                ? from.look().ink()
                : outcome.get() instanceof DropOutcome.Edit ? ThemeColour.SUCCESS : ThemeColour.DANGER;
        boolean rightwards = end.x() >= from.box().centre().x();
        CanvasPoint start =
                new CanvasPoint(rightwards ? from.box().right() : from.box().x(), level);
        pen.curve(Curve.level(start, end, rightwards ? 1 : -1), Pen.Stroke.solid(ink, 2));
        pen.fill(Box.around(start, 4), 4, ink);
        pen.fill(Box.around(end, 4), 4, ink);
    }

    private boolean isAtHome() {
        return over.filter(placedCard -> placedCard.key().equals(from.key())).isPresent();
    }
}
