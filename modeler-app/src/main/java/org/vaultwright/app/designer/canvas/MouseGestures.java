package org.vaultwright.app.designer.canvas;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.Cursor;
import javafx.scene.canvas.Canvas;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import org.jspecify.annotations.Nullable;
import org.vaultwright.app.designer.gesture.ChosenColumns;
import org.vaultwright.app.designer.gesture.ColumnDrop;
import org.vaultwright.app.diagram.CanvasPoint;
import org.vaultwright.app.diagram.CardRow;
import org.vaultwright.app.diagram.PlacedCard;
import org.vaultwright.app.diagram.RoutedWire;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.value.Name;

/** Turns the mouse and the touchpad into gestures. */
final class MouseGestures {
    private static final double PORT_PIXELS = 10;
    private static final double WIRE_PIXELS = 6;
    private static final double SLACK_PIXELS = 4;
    private static final double EDGE_PAN = 0.15;

    /** What lies under the pointer. */
    private record Hit(CanvasPoint spot, PlacedCard placedCard, Optional<CanvasPoint> port) {
        Optional<CardRow> row() {
            return port.isPresent() ? Optional.empty() : placedCard.rowAt(spot);
        }

        boolean isOnButton() {
            return port.isEmpty()
                    && (isOnFold()
                            || row().filter(row -> row.kind() == CardRow.Kind.MORE)
                                    .isPresent());
        }

        boolean isOnFold() {
            return placedCard.canFold() && placedCard.foldButton().contains(spot);
        }
    }

    private final ModelCanvas canvas;
    private final Canvas paper;
    private @Nullable Supplier<Drag> armed;
    private @Nullable Drag drag;
    private Runnable click = () -> {};
    private CanvasPoint pressed = CanvasPoint.ORIGIN;
    private boolean grabbing;

    MouseGestures(ModelCanvas canvas, Canvas paper) {
        this.canvas = canvas;
        this.paper = paper;
        paper.setOnMouseMoved(this::hover);
        paper.setOnMouseExited(event -> leave());
        paper.setOnMousePressed(this::press);
        paper.setOnMouseDragged(this::drag);
        paper.setOnMouseReleased(this::release);
        paper.setOnScroll(this::scroll);
        paper.setOnZoom(pinch ->
                canvas.look(view -> view.zoomed(view.zoom() * pinch.getZoomFactor(), pinch.getX(), pinch.getY())));
        paper.focusedProperty().addListener((property, before, focused) -> grab(false));
    }

    Optional<Drag> drag() {
        return Optional.ofNullable(drag);
    }

    /** While this is on, as with Space held, dragging pans. */
    void grab(boolean on) {
        grabbing = on;
        paper.setCursor(on ? Cursor.OPEN_HAND : Cursor.DEFAULT);
    }

    /** Ends a gesture with nothing done. Says whether there was one. */
    boolean cancel() {
        boolean active = drag != null;
        armed = null;
        drag = null;
        click = () -> {};
        canvas.hideTip();
        canvas.repaint();
        return active;
    }

    private CanvasPoint spotOf(MouseEvent event) {
        return canvas.viewport().toCanvas(event.getX(), event.getY());
    }

    private Optional<Hit> hit(CanvasPoint spot) {
        double reach = Math.min(PORT_PIXELS / canvas.viewport().zoom(), 2 * PORT_PIXELS);
        return canvas.drawing()
                .placedCardAt(spot, reach)
                .map(placedCard -> new Hit(
                        spot,
                        placedCard,
                        placedCard.ports().stream()
                                .filter(port -> port.distanceTo(spot) <= reach)
                                .findFirst()))
                .filter(hit -> hit.port().isPresent()
                        || hit.placedCard().box().contains(spot)
                        || hit.placedCard().badge().contains(spot));
    }

    /** Cards cover wires, but for the ends of the selected one. */
    Optional<RoutedWire> routedWireAt(CanvasPoint spot) {
        double zoom = canvas.viewport().zoom();
        return canvas.selectedWire()
                .flatMap(canvas.drawing()::routedWire)
                .filter(routedWire -> Math.min(
                                routedWire.start().distanceTo(spot),
                                routedWire.end().distanceTo(spot))
                        <= PORT_PIXELS / zoom)
                .or(() -> hit(spot).isPresent()
                        ? Optional.empty()
                        : canvas.drawing().routedWireAt(spot, WIRE_PIXELS / zoom));
    }

    private void hover(MouseEvent event) {
        Optional<RoutedWire> routedWire = routedWireAt(spotOf(event));
        Optional<Hit> hit = hit(spotOf(event)).filter(unused -> routedWire.isEmpty());
        if (canvas.highlights().hover(hit.map(each -> each.placedCard().key()), routedWire.map(RoutedWire::wire))) {
            canvas.repaint();
        }
        paper.setCursor(
                grabbing
                        ? Cursor.OPEN_HAND
                        : hit.map(this::cursor).orElse(routedWire.isPresent() ? Cursor.HAND : Cursor.DEFAULT));
        hit.map(this::findingsAt)
                .filter(not(List::isEmpty))
                .map(found -> found.stream().limit(5).map(Finding::message).collect(joining("\n")))
                .or(() -> hit.flatMap(each -> each.placedCard().emptinessAt(each.spot())))
                .ifPresentOrElse(text -> canvas.showTip(text, spotOf(event), false), canvas::hideTip);
    }

    private List<Finding> findingsAt(Hit hit) {
        return hit.placedCard().badge().contains(hit.spot())
                ? canvas.canvasState().findings().getOrDefault(hit.placedCard().key(), List.of())
                : List.of();
    }

    private Cursor cursor(Hit hit) {
        if (hit.port().isPresent()) {
            return Cursor.CROSSHAIR;
        } else if (hit.isOnButton() || !findingsAt(hit).isEmpty()) {
            return Cursor.HAND;
        }
        return hit.row()
                        .flatMap(CardRow::column)
                        .filter(column -> isDraggable(hit.placedCard(), List.of(column)))
                        .isPresent()
                ? Cursor.OPEN_HAND
                : Cursor.DEFAULT;
    }

    private void leave() {
        if (drag == null) {
            canvas.highlights().hover(Optional.empty(), Optional.empty());
            canvas.hideTip();
            canvas.repaint();
        }
    }

    private void press(MouseEvent event) {
        // The tab pane would take the focus for itself.
        event.consume();
        paper.requestFocus();
        cancel();
        pressed = new CanvasPoint(event.getX(), event.getY());
        CanvasPoint spot = spotOf(event);
        if (event.getButton() == MouseButton.MIDDLE || (grabbing && event.getButton() == MouseButton.PRIMARY)) {
            armed = () -> (to, moved) ->
                    canvas.look(view -> view.centredOn(view.visible().centre().plus(spot.minus(to))));
        } else if (event.getButton() == MouseButton.PRIMARY
                && !extendsSelection(event)
                && routedWireAt(spot).isPresent()) {
            RoutedWire routedWire = routedWireAt(spot).orElseThrow();
            canvas.select(routedWire.wire());
            armed = () -> WireDrag.ofEnd(canvas, routedWire, spot);
        } else if (event.getButton() == MouseButton.PRIMARY) {
            hit(spot).ifPresentOrElse(hit -> press(hit, event), () -> {
                List<Name> kept = extendsSelection(event) ? canvas.selected() : List.of();
                armed = () -> new BandDrag(canvas, spot, kept);
                click = () -> canvas.select(kept);
            });
        }
    }

    private void press(Hit hit, MouseEvent event) {
        PlacedCard placedCard = hit.placedCard();
        Name key = placedCard.key();
        List<Name> selected = canvas.selected();
        Optional<Name> column = hit.row().flatMap(CardRow::column);
        if (hit.port().isPresent()) {
            armed = () -> WireDrag.ofPort(canvas, placedCard, hit.port().get());
        } else if (!findingsAt(hit).isEmpty()) {
            click = () -> canvas.session().reveal(findingsAt(hit).get(0).place());
        } else if (hit.isOnButton()) {
            click = hit.isOnFold()
                    ? () -> canvas.edits().fold(List.of(key))
                    : () -> canvas.canvasState().toggleLength(key);
        } else if (column.isPresent()
                && (selected.isEmpty()
                        || selected.equals(List.of(key))
                        || !(selected.contains(key) || extendsSelection(event)))) {
            pressColumn(hit, column.orElseThrow(), event);
        } else if (extendsSelection(event)) {
            canvas.select(toggled(selected, key));
            armed = () -> new MoveDrag(canvas, hit.spot());
        } else {
            if (!selected.contains(key)) {
                canvas.select(List.of(key));
            }
            armed = () -> new MoveDrag(canvas, hit.spot());
            click = () -> choose(key, column.stream().toList());
        }
        if (event.getClickCount() == 2 && hit.port().isEmpty() && !hit.isOnButton() && !extendsSelection(event)) {
            click = () -> canvas.edits().open(placedCard, column);
        }
    }

    /** Shift chooses a range of columns, and the shortcut key one more or one less. */
    private void pressColumn(Hit hit, Name column, MouseEvent event) {
        Name key = hit.placedCard().key();
        List<Name> chosen = canvas.highlights().columnsOf(key);
        List<Name> all = hit.placedCard().look().rows().stream()
                .flatMap(row -> row.column().stream())
                .toList();
        if (event.isShiftDown() && !chosen.isEmpty() && all.contains(chosen.get(0))) {
            int anchor = all.indexOf(chosen.get(0));
            int last = all.indexOf(column);
            choose(key, all.subList(Math.min(anchor, last), Math.max(anchor, last) + 1));
        } else if (event.isShortcutDown()) {
            choose(key, toggled(chosen, column));
        } else {
            choose(key, chosen.contains(column) ? chosen : List.of(column));
            click = () -> choose(key, List.of(column));
        }
        List<Name> dragged = canvas.highlights().columnsOf(key);
        armed = () -> isDraggable(hit.placedCard(), dragged)
                ? WireDrag.ofColumns(canvas, hit.placedCard(), hit.spot(), dragged)
                : new MoveDrag(canvas, hit.spot());
    }

    /** Columns that no card would take, and that have nowhere to go in their own, move that card. */
    private boolean isDraggable(PlacedCard placedCard, List<Name> columns) {
        ChosenColumns chosen = new ChosenColumns(canvas.modelCards(), placedCard.canvasCard(), columns);
        return !columns.isEmpty()
                && (ColumnDrop.canStart(canvas.modelCards(), placedCard.canvasCard())
                        || chosen.moved(-1).or(() -> chosen.moved(1)).isPresent());
    }

    private void choose(Name key, List<Name> columns) {
        canvas.selectColumns(key, columns);
    }

    private void drag(MouseEvent event) {
        if (drag == null
                && armed != null
                && pressed.distanceTo(new CanvasPoint(event.getX(), event.getY())) > SLACK_PIXELS) {
            drag = armed.get();
        }
        Drag active = drag;
        if (active != null) {
            if (!grabbing && event.isPrimaryButtonDown()) {
                canvas.look(view -> view.panned(
                        -beyond(event.getX(), view.width()) * EDGE_PAN,
                        -beyond(event.getY(), view.height()) * EDGE_PAN));
            }
            active.move(spotOf(event), event);
            canvas.repaint();
        }
    }

    private void release(MouseEvent event) {
        Drag ended = drag;
        Runnable clicked = click;
        cancel();
        if (ended == null) {
            clicked.run();
        } else {
            ended.finish();
        }
    }

    private void scroll(ScrollEvent event) {
        canvas.look(view -> event.isShortcutDown()
                ? view.zoomed(view.zoom() * Math.exp(event.getDeltaY() / 300), event.getX(), event.getY())
                : view.panned(event.getDeltaX(), event.getDeltaY()));
        event.consume();
    }

    /** How far a position lies outside the range from 0 to the size. */
    private static double beyond(double position, double size) {
        return position < 0 ? position : Math.max(0, position - size);
    }

    private static boolean extendsSelection(MouseEvent event) {
        return event.isShiftDown() || event.isShortcutDown();
    }

    private static List<Name> toggled(List<Name> names, Name one) {
        return (names.contains(one)
                        ? names.stream().filter(not(one::equals))
                        : Stream.concat(names.stream(), Stream.of(one)))
                .toList();
    }
}
