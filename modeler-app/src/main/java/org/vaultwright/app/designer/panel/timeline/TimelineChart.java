package org.vaultwright.app.designer.panel.timeline;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Pane;
import org.jspecify.annotations.Nullable;
import org.vaultwright.app.designer.inspector.editor.ChartMarks;
import org.vaultwright.app.designer.inspector.editor.InputColours;
import org.vaultwright.app.designer.inspector.editor.TimeScale;
import org.vaultwright.app.designer.panel.timeline.TimelineTrack.Look;
import org.vaultwright.app.designer.panel.timeline.TimelineTrack.Segment;
import org.vaultwright.core.model.value.EnumSpelling;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.resolved.VaultConventions;

/** Draws tracks on one time axis. A click or the arrow keys choose a moment; Ctrl and the wheel zoom, and dragging pans. */
final class TimelineChart extends Pane {
    private static final double GUTTER = 140;
    private static final double MARGIN = 16;
    private static final double TOP = 24;
    private static final double ROW = 31;
    private static final double DIVIDE = 8;
    private static final double BAR = 25;
    private static final double ZOOM_STEP = 1.25;
    private static final double LEAST_WIDTH_FOR_TEXT = 22;

    private final ObjectProperty<Optional<Moment>> chosen = new SimpleObjectProperty<>(Optional.empty());
    private List<TimelineTrack> tracks = List.of();
    private List<Moment> cutovers = List.of();
    private @Nullable TimeScale zoomed;
    private TimelineTrack.Kind chosenTrack = TimelineTrack.Kind.RESULT;
    private double draggedFrom;

    TimelineChart() {
        setId("timeline-chart");
        setAccessibleText("Timeline. Left and right choose a version, plus and minus zoom, 0 shows all.");
        setFocusTraversable(true);
        setMinWidth(0);
        widthProperty().addListener((property, before, now) -> draw());
        chosen.addListener((property, before, now) -> draw());
        setOnMousePressed(press -> {
            requestFocus();
            draggedFrom = press.getX();
            // Or the scroll pane around it would take the focus.
            press.consume();
        });
        setOnMouseDragged(drag -> {
            if (zoomed != null) {
                view(draggedFrom - drag.getX(), zoomed.width() + draggedFrom - drag.getX());
                draggedFrom = drag.getX();
            }
        });
        setOnMouseClicked(click -> {
            if (click.isStillSincePress() && click.getX() >= GUTTER && !tracks.isEmpty()) {
                int row = (int) Math.max(0, Math.min(tracks.size() - 1, (click.getY() - TOP - DIVIDE) / ROW));
                chosenTrack = tracks.get(row).kind() == TimelineTrack.Kind.UNMERGED
                        ? TimelineTrack.Kind.UNMERGED
                        : TimelineTrack.Kind.RESULT;
                chosen.set(Optional.of(new Moment(scale().time(click.getX() - GUTTER))));
            }
        });
        setOnScroll(scroll -> {
            if (scroll.isShortcutDown() && scroll.getDeltaY() != 0) {
                zoom(scroll.getDeltaY() > 0 ? ZOOM_STEP : 1 / ZOOM_STEP, scroll.getX() - GUTTER);
                scroll.consume();
            }
        });
        setOnKeyPressed(this::press);
    }

    /** The moment that "why" is asked about. It outlasts a redraw, so that an edit shows its effect on the same spot. */
    ObjectProperty<Optional<Moment>> chosenProperty() {
        return chosen;
    }

    void show(List<TimelineTrack> shown, List<Moment> windowEdges) {
        tracks = shown;
        cutovers = windowEdges;
        if (tracks.stream().noneMatch(track -> track.kind() == chosenTrack)) {
            chosenTrack = TimelineTrack.Kind.RESULT;
        }
        setPrefHeight(TOP + tracks.size() * ROW + 12);
        setMinHeight(getPrefHeight());
        draw();
    }

    void showAllTime() {
        zoomed = null;
        draw();
    }

    /** The version that holds the chosen moment. */
    Optional<Segment> chosenVersion() {
        return chosen.get()
                .flatMap(moment -> versions().stream()
                        .filter(segment -> segment.contains(moment))
                        .findFirst());
    }

    List<Segment> versions() {
        return tracks.stream()
                .filter(track -> track.kind() == chosenTrack)
                .flatMap(track -> track.segments().stream())
                .filter(segment -> segment.look() == Look.VERSION)
                .toList();
    }

    private void press(KeyEvent key) {
        double middle = chosen.get().map(moment -> scale().clamped(moment, 0)).orElse(scale().width() / 2);
        switch (key.getCode()) {
            case LEFT -> step(-1);
            case RIGHT -> step(1);
            case PLUS, ADD, EQUALS -> zoom(ZOOM_STEP, middle);
            case MINUS, SUBTRACT -> zoom(1 / ZOOM_STEP, middle);
            case DIGIT0, NUMPAD0 -> showAllTime();
            default -> {
                return;
            }
        }
        key.consume();
    }

    private void step(int direction) {
        List<Segment> versions = versions();
        int next = chosenVersion()
                .map(segment -> versions.indexOf(segment) + direction)
                .orElse(0);
        if (next >= 0 && next < versions.size()) {
            Moment from = requireNonNull(versions.get(next).from());
            TimeScale scale = scale();
            double x = scale.x(from.time());
            if (x < 0 || x > scale.width()) {
                view(x - scale.width() / 2, x + scale.width() / 2);
            }
            chosen.set(Optional.of(from));
        }
    }

    private void zoom(double factor, double around) {
        view(around - around / factor, around + (scale().width() - around) / factor);
    }

    /** Shows the time that now lies between two points of the axis. */
    private void view(double left, double right) {
        TimeScale now = scale();
        TimeScale all = whole();
        TimeScale next = new TimeScale(now.time(left), now.time(right), now.width());
        if (all.x(next.end()) - all.x(next.start()) >= all.width()) {
            showAllTime();
        } else if (next.start().plusSeconds(5).isBefore(next.end())) {
            zoomed = next;
            draw();
        }
    }

    private TimeScale scale() {
        return zoomed == null ? whole() : new TimeScale(zoomed.start(), zoomed.end(), axisWidth());
    }

    /** From the first row to a little after the last change, which leaves the open version room for its value. */
    private TimeScale whole() {
        List<LocalDateTime> times = tracks.stream()
                .flatMap(track -> track.segments().stream())
                .filter(segment -> segment.look() != Look.SHUT)
                .flatMap(segment -> Stream.concat(Stream.ofNullable(segment.from()), Stream.ofNullable(segment.to())))
                .map(Moment::time)
                .toList();
        LocalDateTime first = times.isEmpty() ? VaultConventions.GHOST_DATE.time() : Collections.min(times);
        LocalDateTime last = times.isEmpty() ? first : Collections.max(times);
        Duration span = first.equals(last)
                ? Duration.ofDays(30)
                : Duration.between(first, last).plusMinutes(1);
        return new TimeScale(first.minus(span.dividedBy(100)), last.plus(span.dividedBy(4)), axisWidth());
    }

    private double axisWidth() {
        return Math.max(1, getWidth() - GUTTER - MARGIN);
    }

    private void draw() {
        TimeScale scale = scale();
        double bottom = TOP + tracks.size() * ROW + DIVIDE;
        List<Node> nodes = new ArrayList<>(scale.grid(GUTTER, TOP - 2, bottom));
        Optional<Segment> selected = chosenVersion();
        double y = TOP;
        TimelineTrack.Kind above = TimelineTrack.Kind.INPUT;
        for (TimelineTrack track : tracks) {
            if (above == TimelineTrack.Kind.INPUT && track.kind() != above) {
                for (Moment cutover : cutovers) {
                    double x = scale.x(cutover.time());
                    if (x >= 0 && x <= scale.width()) {
                        nodes.add(ChartMarks.box(GUTTER + x - 1, TOP - 4, 2, y - TOP + 4, "cutover"));
                    }
                }
                nodes.add(ChartMarks.box(MARGIN, y + 1, getWidth() - 2 * MARGIN, 1, "tick-line"));
                y += DIVIDE;
            }
            above = track.kind();
            nodes.add(ChartMarks.text(
                    track.label(), MARGIN, y, GUTTER - MARGIN - 6, BAR, "track-name", EnumSpelling.of(track.kind())));
            drawSegments(track, scale, y, selected, nodes);
            y += ROW;
        }
        getChildren().setAll(nodes);
    }

    /** Pieces that fall on a pixel which is taken are skipped, so a long history costs no more than a short one. */
    private void drawSegments(
            TimelineTrack track, TimeScale scale, double y, Optional<Segment> selected, List<Node> nodes) {
        Map<Look, Double> taken = new EnumMap<>(Look.class);
        for (Segment segment : track.segments()) {
            double left = scale.clamped(segment.from(), 0);
            double right = scale.clamped(segment.to(), scale.width());
            boolean isSelected = track.kind() == chosenTrack
                    && selected.filter(segment::equals).isPresent();
            if (right <= 0
                    || left >= scale.width()
                    || (right < taken.getOrDefault(segment.look(), -1.0) && !isSelected)) {
                continue;
            }
            taken.put(segment.look(), right + 2);
            double x = GUTTER + left;
            double width = right - left;
            Label mark = switch (segment.look()) {
                case SHUT -> ChartMarks.text("", x, y - 2, width, BAR + 4);
                case WINNING -> ChartMarks.text("", x + 1, y + BAR - 3, width - 2, 3);
                case SEAM -> ChartMarks.text("", x - 2, y + BAR - 4, 4, 4);
                case LEFT_OUT -> ChartMarks.text("", x - 4, y - 3, 8, 8);
                case IN_FORCE, YIELDING, WITHOUT_EFFECT, VERSION ->
                    ChartMarks.text(
                            width < LEAST_WIDTH_FOR_TEXT ? "" : segment.text().replace('\n', ' '),
                            x + 1,
                            y,
                            Math.max(2, width - 2),
                            BAR);
            };
            mark.getStyleClass().addAll("piece", EnumSpelling.of(segment.look()), EnumSpelling.of(track.kind()));
            InputColours.tint(mark, segment.input());
            if (!segment.detail().isEmpty()) {
                mark.setOnMouseEntered(entered -> mark.setTooltip(new Tooltip(
                        segment.look() == Look.VERSION ? segment.text() + "\n" + segment.detail() : segment.detail())));
            }
            nodes.add(mark);
            if (isSelected) {
                nodes.add(ChartMarks.box(x - 2, y - 3, width + 4, BAR + 6, "chosen"));
            }
        }
    }
}
