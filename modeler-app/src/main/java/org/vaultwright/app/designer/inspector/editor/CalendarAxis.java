package org.vaultwright.app.designer.inspector.editor;

import static java.util.function.Predicate.not;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;
import org.vaultwright.app.designer.inspector.form.FieldEditor;
import org.vaultwright.app.designer.inspector.form.SettingAccess;
import org.vaultwright.app.designer.theme.Controls;
import org.vaultwright.app.text.Wording;
import org.vaultwright.core.model.CalendarWindow;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;

/** A calendar's windows as bars on a time axis, with ends to drag. Gaps and overlaps are shaded and named. */
public final class CalendarAxis implements FieldEditor {
    private static final double TOP = 20;
    private static final double ROW = 32;
    private static final double BAR = 24;
    private static final double HANDLE = 10;
    private static final int LEAST_MARGIN_DAYS = 45;

    private final SettingAccess<List<CalendarWindow>> windows;
    private final Pane drawing = new Pane();
    private final Pane handleLayer = new Pane();
    private final Pane chart = Controls.styled(new Pane(drawing, handleLayer), "calendar-axis");
    private final List<Handle> handles = new ArrayList<>();

    /** The scale under the pointer stays still while an end is dragged. It also makes the drag one step to undo. */
    private @Nullable TimeScale held;

    public CalendarAxis(SettingAccess<List<CalendarWindow>> windows) {
        this.windows = windows;
        chart.setMinWidth(0);
        chart.setPrefWidth(0);
        handleLayer.setPickOnBounds(false);
        chart.widthProperty().addListener((property, before, now) -> refresh());
    }

    @Override
    public Node node() {
        return chart;
    }

    @Override
    public void refresh() {
        List<CalendarWindow> all = windows.get();
        double bottom = TOP + all.size() * ROW + 4;
        chart.setPrefHeight(bottom + 18);
        if (chart.getWidth() <= 0) {
            return;
        }
        TimeScale scale = scale();
        List<Name> systems = all.stream().map(CalendarWindow::system).distinct().toList();
        drawing.getChildren().setAll(scale.grid(0, TOP, bottom));
        shadeGapsAndOverlaps(all, scale, bottom);
        for (int i = 0; i < all.size(); i++) {
            CalendarWindow window = all.get(i);
            double left = scale.clamped(window.from(), 0);
            Label bar = ChartMarks.text(
                    window.system().text(),
                    left,
                    top(i),
                    scale.clamped(window.to(), scale.width()) - left,
                    BAR,
                    "window-bar");
            InputColours.tint(bar, systems.indexOf(window.system()));
            drawing.getChildren().add(bar);
        }
        if (handles.size() != 2 * all.size()) {
            handles.clear();
            IntStream.range(0, 2 * all.size()).forEach(i -> handles.add(new Handle(i / 2, i % 2 == 0)));
            handleLayer.getChildren().setAll(handles);
        }
        handles.forEach(handle -> handle.place(scale, systems));
    }

    private void shadeGapsAndOverlaps(List<CalendarWindow> all, TimeScale scale, double bottom) {
        List<Moment> edges = edges(all);
        for (int i = 0; i + 1 < edges.size(); i++) {
            Moment from = edges.get(i);
            long open = all.stream().filter(window -> window.contains(from)).count();
            if (open != 1) {
                String kind = open == 0 ? "gap" : "overlap";
                double left = scale.x(from.time());
                double width = scale.x(edges.get(i + 1).time()) - left;
                long days =
                        ChronoUnit.DAYS.between(from.time(), edges.get(i + 1).time());
                String words = days == 0 ? kind : "%s of %s".formatted(kind, Wording.count(days, "day"));
                drawing.getChildren().add(ChartMarks.box(left, TOP, width, bottom - TOP, "span", kind));
                drawing.getChildren()
                        .add(ChartMarks.text(words, left + width / 2 - 70, bottom + 2, 140, 16, "tick-label", kind));
            }
        }
    }

    private TimeScale scale() {
        if (held != null) {
            return held;
        }
        List<Moment> edges = edges(windows.get());
        LocalDateTime first = edges.isEmpty()
                ? LocalDateTime.now(ZoneOffset.UTC)
                : edges.get(0).time();
        LocalDateTime last =
                edges.isEmpty() ? first : edges.get(edges.size() - 1).time();
        long margin = Math.max(LEAST_MARGIN_DAYS, ChronoUnit.DAYS.between(first, last) / 3);
        return new TimeScale(first.minusDays(margin), last.plusDays(margin), chart.getWidth());
    }

    private static List<Moment> edges(List<CalendarWindow> all) {
        return all.stream()
                .flatMap(window -> Stream.concat(Stream.ofNullable(window.from()), Stream.ofNullable(window.to())))
                .distinct()
                .sorted()
                .toList();
    }

    private static double top(int position) {
        return TOP + 6 + position * ROW;
    }

    /** One end of a window. Dragged off the axis it becomes unbounded; the arrow keys move it by a day. */
    private final class Handle extends Region {
        private final SettingAccess<Optional<Moment>> end;
        private final SettingAccess<CalendarWindow> window;
        private final int position;
        private final boolean isStart;

        Handle(int position, boolean isStart) {
            this.position = position;
            this.isStart = isStart;
            window = SettingAccess.element(
                    windows, position, each -> windows.place().at(position));
            end = isStart
                    ? window.optional("from", CalendarWindow::from, CalendarWindow::withFrom)
                    : window.optional("to", CalendarWindow::to, CalendarWindow::withTo);
            setId("window-" + position + (isStart ? "-from" : "-to"));
            getStyleClass().add("window-handle");
            setAccessibleRole(AccessibleRole.THUMB);
            setFocusTraversable(true);
            setOnMousePressed(press -> {
                requestFocus();
                held = scale();
                press.consume();
            });
            setOnMouseDragged(
                    drag -> dragTo(chart.sceneToLocal(drag.getSceneX(), 0).getX()));
            setOnMouseReleased(release -> {
                held = null;
                refresh();
            });
            setOnKeyPressed(key -> {
                if (key.getCode() == KeyCode.LEFT || key.getCode() == KeyCode.RIGHT) {
                    end.get()
                            .ifPresent(moment -> moveTo(
                                    new Moment(moment.time().plusDays(key.getCode() == KeyCode.LEFT ? -1 : 1)), this));
                    key.consume();
                }
            });
        }

        void place(TimeScale scale, List<Name> systems) {
            double x = scale.clamped(end.get().orElse(null), isStart ? 0 : scale.width());
            ChartMarks.placed(this, isStart ? x : x - HANDLE, top(position), HANDLE, BAR);
            setOpacity(end.get().isPresent() ? 1 : 0.25);
            InputColours.tint(this, systems.indexOf(window.get().system()));
            setAccessibleText((isStart ? "Start of " : "End of ") + window.get().system());
        }

        private void dragTo(double x) {
            TimeScale scale = scale();
            if (isStart ? x <= 0 : x >= scale.width()) {
                end.set(Optional.empty(), scale);
                return;
            }
            List<CalendarWindow> others =
                    windows.get().stream().filter(not(window.get()::equals)).toList();
            Moment day = new Moment(scale.time(x).plusHours(12).truncatedTo(ChronoUnit.DAYS));
            // Another window's end attracts this one, so that a cutover without a gap is easy to hit.
            moveTo(
                    edges(others).stream()
                            .filter(edge -> Math.abs(scale.x(edge.time()) - x) < HANDLE / 2)
                            .findFirst()
                            .orElse(day),
                    scale);
        }

        private void moveTo(Moment moment, Object run) {
            Moment other = isStart ? window.get().to() : window.get().from();
            if (other == null || (isStart ? moment.isBefore(other) : other.isBefore(moment))) {
                end.set(Optional.of(moment), run);
            }
        }
    }
}
