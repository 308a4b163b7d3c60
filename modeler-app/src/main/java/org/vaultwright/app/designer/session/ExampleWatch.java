package org.vaultwright.app.designer.session;

import java.util.List;
import java.util.function.Consumer;
import javafx.animation.PauseTransition;
import javafx.util.Duration;
import org.vaultwright.codegen.SqlPlanner;
import org.vaultwright.core.Workspace;
import org.vaultwright.core.example.ExampleResult;
import org.vaultwright.core.model.Diagram;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.run.Cancellation;

/** Runs the examples in the embedded database whenever the edits pause, and makes a finding of each that fails. */
public final class ExampleWatch {
    private static final Duration PAUSE = Duration.millis(500);

    private final ProjectSession session;
    private final PauseTransition pause = new PauseTransition(PAUSE);
    private Cancellation running = new Cancellation();
    private List<Object> tested = List.of();

    private ExampleWatch(ProjectSession session) {
        this.session = session;
    }

    public static void start(ProjectSession session) {
        ExampleWatch watch = new ExampleWatch(session);
        watch.pause.setOnFinished(event -> watch.run());
        session.revisionProperty().addListener((property, before, now) -> watch.pause.playFromStart());
        watch.pause.play();
    }

    private void run() {
        Project project = session.project();
        List<String> targets = project.files().stream()
                .filter(file -> !file.model().examples().isEmpty())
                .map(file -> file.path().toString())
                .toList();
        // Moving a card changes no result.
        List<Object> subject = targets.isEmpty()
                ? List.of()
                : List.of(
                        project.settings(),
                        project.files().stream()
                                .map(file -> List.of(file.path(), file.model().drawnAs(Diagram.BLANK)))
                                .toList());
        if (subject.equals(tested)) {
            return;
        }
        tested = subject;
        running.cancel();
        Cancellation own = new Cancellation();
        running = own;
        Workspace workspace =
                new Workspace(session.files(), session.surroundings().in(null), new SqlPlanner()).under(own);
        Consumer<List<ExampleResult>> show = results -> {
            if (!own.isCancelled()) {
                session.tested(results.stream()
                        .flatMap(result -> result.finding().stream())
                        .toList());
            }
        };
        // A model with errors runs no example, and its errors are findings already.
        session.background()
                .run(
                        () -> targets.isEmpty() ? List.of() : workspace.test(targets),
                        show,
                        failure -> show.accept(List.of()));
    }
}
