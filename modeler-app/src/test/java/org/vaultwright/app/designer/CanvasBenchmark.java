package org.vaultwright.app.designer;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.event.EventType;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.stage.Stage;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.lang3.ThreadUtils;
import org.vaultwright.app.designer.canvas.ModelCanvas;
import org.vaultwright.app.designer.session.ProjectSession;
import org.vaultwright.app.designer.window.DesignerPreferences;
import org.vaultwright.app.designer.window.FilePicker;
import org.vaultwright.app.designer.window.MainWindow;
import org.vaultwright.app.diagram.CanvasPoint;
import org.vaultwright.core.model.Model;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.sample.NewProject;

/**
 * Times the designer on a vault of 500 cards, in the real window. A frame is the UI thread's work for one movement of
 * the mouse: the event, the style and layout passes, and the painting. Run it by ./benchmark canvas.
 */
public final class CanvasBenchmark {
    private static final int SUBJECTS = 100;
    private static final int FRAMES = 100;
    private static final int EDITS = 40;
    private static final Path VAULT = Path.of("vault.hdv");

    private final MainWindow frame;
    private final Scene scene;

    private CanvasBenchmark(MainWindow frame, Scene scene) {
        this.frame = frame;
        this.scene = scene;
    }

    public static void main(String[] arguments) throws Exception {
        Path temp = Files.createTempDirectory("canvas");
        try {
            NewProject.createIn(temp.resolve("large"));
            Files.writeString(temp.resolve("large").resolve(VAULT), vault());
            Platform.startup(() -> {});
            Stage stage = fx(Stage::new);
            MainWindow frame = fx(
                    () -> new MainWindow(stage, DesignerPreferences.in(temp.resolve("home")), FilePicker.over(stage)));
            new CanvasBenchmark(frame, stage.getScene()).run(temp.resolve("large"));
        } finally {
            Platform.exit();
            PathUtils.deleteDirectory(temp);
        }
    }

    /** Each subject has a source, a hub, two satellites, and a link to the next. */
    private static String vault() {
        String sections = Stream.of(
                        section("sources", "  s#: {table: s#}"),
                        section("hubs", "  hub_#: {businessKeys: [id_#], feeds: [s#]}"),
                        section("links", "  lnk_#: {ends: {a_hk: hub_#, b_hk: hub_@}, feeds: [s#]}"),
                        section("satellites", """
                                  sat_#_a: {parent: hub_#, source: s#, attributes: [name, email, phone, street, city]}
                                  sat_#_b: {parent: hub_#, source: s#, attributes: [status, score, since]}\
                                """))
                .collect(joining());
        StringBuilder layout = new StringBuilder("layout:\n");
        for (int i = 0; i < SUBJECTS; i++) {
            int x = i % 10 * 780;
            int y = i / 10 * 380;
            layout.append(
                    "  sources.s%d: [%d, %d]%n  hub_%d: [%d, %d]%n  lnk_%d: [%d, %d]%n  sat_%d_a: [%d, %d]%n  sat_%d_b: [%d, %d]%n"
                            .formatted(
                                    i, x, y, i, x + 260, y, i, x + 260, y + 160, i, x + 520, y, i, x + 520, y + 200));
        }
        return "format: 1\nconnection: dv\n" + sections + (Boolean.getBoolean("unplaced") ? "" : layout);
    }

    private static String section(String name, String pattern) {
        return IntStream.range(0, SUBJECTS)
                .mapToObj(i -> pattern.replace("#", "" + i).replace("@", "" + (i + 1) % SUBJECTS) + "\n")
                .collect(joining("", name + ":\n", ""));
    }

    private void run(Path project) throws Exception {
        nextFrame();
        long start = now();
        Platform.runLater(() -> frame.open(project));
        while (fx(() -> frame.canvas()
                        .map(canvas -> canvas.drawing().placedCards().size())
                        .orElse(0))
                < 5 * SUBJECTS) {
            nextFrame();
        }
        nextFrame();
        System.out.printf("open, 500 cards %22.0f ms%n", (now() - start) / 1e6);

        ModelCanvas canvas = fx(() -> frame.canvas().orElseThrow());
        Node paper = fx(() -> canvas.lookup("Canvas"));
        pan("pan, all in view", paper);
        drag("drag, all in view", canvas, paper);
        frames("zoom, from all to a few", i -> paper.fireEvent(scroll(paper, 0, i < FRAMES / 2 ? 10 : -10, true)));
        Platform.runLater(() -> canvas.show(Name.of("hub_55")));
        pan("pan, at life size", paper);
        drag("drag, at life size", canvas, paper);
        edits(fx(() -> frame.session().orElseThrow()));
        memory();
    }

    private void pan(String name, Node paper) throws Exception {
        frames(name, i -> paper.fireEvent(scroll(paper, i % 20 < 10 ? 5 : -5, 0, false)));
    }

    private void drag(String name, ModelCanvas canvas, Node paper) throws Exception {
        CanvasPoint grip = fx(() -> canvas.viewport()
                .toPixels(canvas.drawing()
                        .placedCard(Name.of("hub_55"))
                        .orElseThrow()
                        .box()
                        .corner()
                        .plus(70, 18)));
        Platform.runLater(() -> paper.fireEvent(mouse(paper, MouseEvent.MOUSE_PRESSED, grip)));
        frames(name, i -> paper.fireEvent(mouse(paper, MouseEvent.MOUSE_DRAGGED, grip.plus(6 + i % 30, 6))));
        Platform.runLater(() -> paper.fireEvent(mouse(paper, MouseEvent.MOUSE_RELEASED, grip)));
    }

    private void frames(String name, IntConsumer movement) throws Exception {
        List<Long> times = new ArrayList<>();
        for (int i = 0; i < FRAMES; i++) {
            int number = i;
            times.add(nextFrame(() -> movement.accept(number)));
        }
        report(name, times);
    }

    /** From an edit that breaks a satellite, or mends it, until the findings say so. */
    private void edits(ProjectSession session) throws Exception {
        List<Long> times = new ArrayList<>();
        for (int i = 0; i < EDITS; i++) {
            Name parent = Name.of(i % 2 == 0 ? "hub_unknown" : "hub_55");
            CompletableFuture<Long> found = new CompletableFuture<>();
            nextFrame();
            long start = fx(() -> {
                session.findingsProperty().addListener((property, before, after) -> found.complete(now()));
                long began = now();
                session.edit("Edit", project -> {
                    Model model = project.model(VAULT).orElseThrow();
                    return project.withModel(
                            VAULT,
                            model.withCard(
                                    ((Satellite) model.card(Name.of("sat_55_a")).orElseThrow()).withParent(parent)));
                });
                return began;
            });
            times.add(found.get() - start);
        }
        report("edit to findings", times);
    }

    /** With {@code -Dcpu=true} it counts only while the UI thread or a background thread runs, for a busy machine. */
    private static long now() {
        if (!Boolean.getBoolean("cpu")) {
            return System.nanoTime();
        }
        return ThreadUtils.getAllThreads().stream()
                .filter(thread -> thread.getName().matches("vaultwright.*|Event Thread|JavaFX Application Thread"))
                .mapToLong(thread -> ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId()))
                .sum();
    }

    private static void memory() throws IOException {
        Path status = Path.of("/proc/self/status");
        if (Files.exists(status)) {
            String peak = Files.readAllLines(status).stream()
                    .filter(line -> line.startsWith("VmHWM"))
                    .findFirst()
                    .orElseThrow();
            System.out.printf("peak resident memory %17d MB%n", Long.parseLong(peak.replaceAll("\\D", "")) / 1024);
        }
        System.out.printf(
                "heap reserved %24d MB%n",
                ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getCommitted() >> 20);
    }

    private static void report(String name, List<Long> times) {
        List<Long> sorted = times.stream().sorted().toList();
        System.out.printf(
                "%-24s median %6.1f ms, 95th percentile %6.1f ms%n",
                name, sorted.get(sorted.size() / 2) / 1e6, sorted.get(sorted.size() * 95 / 100) / 1e6);
    }

    private void nextFrame() throws Exception {
        nextFrame(() -> {});
    }

    /** The nanoseconds that an event and the pulse after it take, without the wait between them. */
    private long nextFrame(Runnable event) throws Exception {
        AtomicLong spent = new AtomicLong();
        CompletableFuture<Long> pulse = new CompletableFuture<>();
        Runnable before = () -> spent.addAndGet(-now());
        Runnable after = () -> pulse.complete(spent.addAndGet(now()));
        Platform.runLater(() -> {
            before.run();
            event.run();
            spent.addAndGet(now());
            scene.addPreLayoutPulseListener(before);
            scene.addPostLayoutPulseListener(after);
            Platform.requestNextPulse();
        });
        long nanos = pulse.get();
        Platform.runLater(() -> {
            scene.removePreLayoutPulseListener(before);
            scene.removePostLayoutPulseListener(after);
        });
        return nanos;
    }

    private static ScrollEvent scroll(Node paper, double dx, double dy, boolean zooming) {
        Point2D at = paper.localToScene(500, 300);
        return new ScrollEvent(
                ScrollEvent.SCROLL,
                at.getX(),
                at.getY(),
                0,
                0,
                false,
                zooming,
                false,
                zooming,
                false,
                false,
                dx,
                dy,
                dx,
                dy,
                ScrollEvent.HorizontalTextScrollUnits.NONE,
                0,
                ScrollEvent.VerticalTextScrollUnits.NONE,
                0,
                0,
                null);
    }

    private static MouseEvent mouse(Node paper, EventType<MouseEvent> type, CanvasPoint pixel) {
        Point2D at = paper.localToScene(pixel.x(), pixel.y());
        return new MouseEvent(
                type,
                at.getX(),
                at.getY(),
                0,
                0,
                MouseButton.PRIMARY,
                1,
                false,
                false,
                false,
                false,
                true,
                false,
                false,
                false,
                false,
                false,
                null);
    }

    private static <T> T fx(Callable<T> work) throws Exception {
        FutureTask<T> task = new FutureTask<>(work);
        Platform.runLater(task);
        return task.get();
    }
}
