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
import org.vaultwright.app.designer.gesture.Outcome;
import org.vaultwright.app.designer.gesture.Rewiring;
import org.vaultwright.app.designer.gesture.Wiring;
import org.vaultwright.app.diagram.Board;
import org.vaultwright.app.diagram.Box;
import org.vaultwright.app.diagram.Curve;
import org.vaultwright.app.diagram.Figure;
import org.vaultwright.app.diagram.Ink;
import org.vaultwright.app.diagram.Marks;
import org.vaultwright.app.diagram.Pen;
import org.vaultwright.app.diagram.Piece;
import org.vaultwright.app.diagram.Row;
import org.vaultwright.app.diagram.Spot;
import org.vaultwright.app.diagram.Strand;
import org.vaultwright.app.diagram.Wire;
import org.vaultwright.core.model.ColumnRef;
import org.vaultwright.core.model.Name;

/** Draws a wire from a port, from columns or from a wire's fixed end to another card. Cards that would take it light up; others say why not. */
final class WireDrag implements Drag {
    private final ModelCanvas canvas;
    private final Figure from;
    private final double level;
    private final BiFunction<Piece, Optional<Name>, Outcome> onCard;
    private final Optional<Outcome> onCanvas;
    private final Set<Name> targets;
    private final BiConsumer<Outcome.Edit, Optional<Spot>> make;
    private Spot end;
    private Optional<Figure> over = Optional.empty();
    private Optional<Outcome> outcome = Optional.empty();

    private WireDrag(
            ModelCanvas canvas,
            Figure from,
            Spot start,
            BiFunction<Piece, Optional<Name>, Outcome> onCard,
            Optional<Outcome> onCanvas,
            BiConsumer<Outcome.Edit, Optional<Spot>> make) {
        this.canvas = canvas;
        this.make = make;
        this.from = from;
        this.level = start.y();
        this.end = start;
        this.onCard = onCard;
        this.onCanvas = onCanvas;
        targets = canvas.drawing().figures().stream()
                .filter(figure -> !figure.key().equals(from.key()))
                .filter(figure -> Stream.concat(
                                Stream.of(Optional.<Name>empty()),
                                figure.look().rows().stream().limit(2).map(Row::column))
                        .anyMatch(row -> onCard.apply(figure.piece(), row) instanceof Outcome.Edit))
                .map(Figure::key)
                .collect(toSet());
    }

    static WireDrag ofPort(ModelCanvas canvas, Figure from, Spot port) {
        Board board = canvas.board();
        return new WireDrag(
                canvas,
                from,
                port,
                (target, row) -> Wiring.between(board, from.piece(), target),
                Optional.empty(),
                canvas.edits()::connect);
    }

    /** The end that is nearer to where the wire was grabbed comes loose. */
    static WireDrag ofEnd(ModelCanvas canvas, Strand strand, Spot grabbed) {
        Wire wire = strand.wire();
        boolean atReader = grabbed.distanceTo(strand.end()) < grabbed.distanceTo(strand.start());
        Figure fixed =
                canvas.drawing().figure(atReader ? wire.from() : wire.to()).orElseThrow();
        Rewiring rewiring = new Rewiring(canvas.board(), wire);
        return new WireDrag(
                canvas,
                fixed,
                fixed.ports().get(0),
                (target, row) -> rewiring.moved(atReader, target),
                Optional.empty(),
                (edit, at) -> canvas.removals().make("Move", Rewiring.name(wire), edit));
    }

    static WireDrag ofColumns(ModelCanvas canvas, Figure from, Spot grabbed, List<Name> columns) {
        ColumnDrop drop = new ColumnDrop(canvas.board(), from.piece(), columns);
        return new WireDrag(canvas, from, grabbed, drop::on, Optional.of(drop.onCanvas()), canvas.edits()::connect);
    }

    @Override
    public void move(Spot to, MouseEvent event) {
        end = to;
        over = canvas.drawing().figureAt(to, 6);
        outcome = over.map(
                        figure -> onCard.apply(figure.piece(), figure.rowAt(to).flatMap(Row::column)))
                .or(() -> onCanvas)
                .filter(each ->
                        canvas.viewport().visible().contains(to) && (each instanceof Outcome.Edit || !isAtHome()));
        outcome.ifPresentOrElse(
                each -> canvas.showTip(each.text(), to, each instanceof Outcome.Refusal), canvas::hideTip);
    }

    @Override
    public void finish() {
        if (outcome.orElse(null) instanceof Outcome.Edit edit) {
            make.accept(edit, over.isPresent() ? Optional.empty() : Optional.of(end.plus(0, -24)));
        } else {
            outcome.ifPresent(refusal -> canvas.session().tell(refusal.text()));
        }
    }

    @Override
    public Marks marks(Marks resting) {
        Set<Name> lit = new HashSet<>(targets);
        lit.add(from.key());
        Set<ColumnRef> rows = new HashSet<>(resting.columns());
        over.filter(figure -> onCanvas.isPresent() && !isAtHome() && targets.contains(figure.key()))
                .ifPresent(figure -> figure.rowAt(end)
                        .flatMap(Row::column)
                        .ifPresent(row -> rows.add(new ColumnRef(figure.key(), row))));
        return new Marks(Set.of(from.key()), null, lit, targets, rows, Set.of(), resting.findings());
    }

    @Override
    public void paint(Pen pen, double zoom) {
        if (isAtHome()) {
            outcome.ifPresent(move -> pen.fill(from.lineBeside(end, end.y() > level), 1, Ink.ACCENT));
            return;
        }
        Ink ink = over.isEmpty() || outcome.isEmpty()
                ? from.look().ink()
                : outcome.get() instanceof Outcome.Edit ? Ink.SUCCESS : Ink.DANGER;
        boolean rightwards = end.x() >= from.box().centre().x();
        Spot start = new Spot(rightwards ? from.box().right() : from.box().x(), level);
        pen.curve(Curve.level(start, end, rightwards ? 1 : -1), Pen.Stroke.solid(ink, 2));
        pen.fill(Box.around(start, 4), 4, ink);
        pen.fill(Box.around(end, 4), 4, ink);
    }

    private boolean isAtHome() {
        return over.filter(figure -> figure.key().equals(from.key())).isPresent();
    }
}
