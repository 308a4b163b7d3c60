package org.vaultwright.app.designer.panel.run;

import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.InvalidationListener;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import org.vaultwright.app.designer.inspector.form.DropDowns;
import org.vaultwright.app.designer.panel.Panel;
import org.vaultwright.app.designer.panel.ViewSwitch;
import org.vaultwright.app.designer.session.BackgroundQuery;
import org.vaultwright.app.designer.session.ProjectSession;
import org.vaultwright.app.designer.theme.Controls;
import org.vaultwright.app.text.Wording;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.value.EnumSpelling;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.plan.Correction;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.run.inspect.PastRun;

/** The run that is under way or was last, and the runs before it. */
public final class RunPanel extends Panel {
    private final ProjectSession session;
    private final UpdateCommands updates;
    private final BackgroundQuery reading;
    private final ViewSwitch<View> views = new ViewSwitch<>("run-", View.THIS_RUN);
    private final ComboBox<Path> models = DropDowns.of("past-runs-model", "Model", Path::toString);
    private Optional<RunView> latest = Optional.empty();

    private enum View {
        THIS_RUN,
        PAST_RUNS
    }

    public RunPanel(
            ProjectSession session,
            RunController runs,
            UpdateCommands updates,
            Consumer<List<Finding>> refused,
            Consumer<Correction> correcting) {
        super("Run");
        this.session = session;
        this.updates = updates;
        reading = new BackgroundQuery(session);
        Button cancel = Controls.button("Cancel", runs::cancel);
        cancel.setId("run-cancel");
        cancel.visibleProperty().bind(runs.runningProperty());
        Button options = Controls.button("Update with options…", updates::withOptions);
        options.setId("run-options");
        options.visibleProperty()
                .bind(runs.runningProperty().not().and(models.visibleProperty().not()));
        models.visibleProperty().bind(views.chosenProperty().isEqualTo(View.PAST_RUNS));
        Stream.of(cancel, options, models)
                .forEach(tool -> tool.managedProperty().bind(tool.visibleProperty()));
        setTools(cancel, options, models, views);
        models.setOnShowing(event -> listModels());
        models.setOnAction(event -> invalidate());
        views.chosenProperty().addListener((property, before, now) -> invalidate());
        session.databasesProperty().addListener((property, before, now) -> {
            if (!runs.runningProperty().get()) {
                latest = Optional.empty();
            }

            invalidate();
        });
        session.runs().addListener((InvalidationListener)
                cards -> latest.ifPresent(view -> view.explainEmpty(session.runs())));
        runs.runningProperty().addListener((property, before, now) -> invalidate());
        runs.latestProperty()
                .addListener((property, before, now) -> now.ifPresent(run -> {
                    latest = Optional.of(new RunView(run, correcting));
                    run.outcomeProperty().addListener((outcome, earlier, later) -> {
                        if (later instanceof RunState.Refused refusal
                                && !refusal.failure().findings().isEmpty()) {
                            refused.accept(refusal.failure().findings());
                        }
                    });
                    views.chosenProperty().set(View.THIS_RUN);
                    invalidate();
                    bringToFront();
                }));
    }

    @Override
    protected void refresh() {
        reading.cancel();
        if (views.chosenProperty().get() == View.THIS_RUN) {
            latest.ifPresentOrElse(this::showContent, this::showLastUpdate);
            return;
        }
        listModels();
        Path model = models.getValue();
        if (model == null) {
            showEmpty("No model yet", "Each model keeps a record of its runs in its database.");
            return;
        }
        reading.ask(
                workspace -> workspace.runs(model),
                found -> showContent(
                        found.isEmpty()
                                ? Controls.emptyState(
                                        "No runs yet", model + " has never been updated in this database.")
                                : new PastRunsView(found)),
                reason -> showEmpty("The runs can't be read", reason));
    }

    /** A project may have been updated before it was opened, also from the command line. */
    private void showLastUpdate() {
        Button update = Controls.button("Update now", updates::all);
        showEmpty("Looking for earlier runs…", "", update);
        List<Path> files = session.resolved().models().stream()
                .filter(ResolvedModel::isLoaded)
                .map(ResolvedModel::file)
                .toList();
        reading.ask(
                workspace -> files.stream()
                        .flatMap(file -> workspace.runs(file).stream().limit(1).map(run -> file + " " + lastRun(run)))
                        .toList(),
                lines -> showEmpty(
                        lines.isEmpty() ? "Nothing has run yet" : "Last updated",
                        lines.isEmpty()
                                ? "Update saves the project, checks it, and loads its models in order."
                                : String.join("\n", lines),
                        update),
                reason -> showEmpty("Earlier runs can't be read", reason, update));
    }

    private static String lastRun(PastRun run) {
        return "on %s UTC: %s"
                .formatted(
                        Wording.moment(new Moment(run.started().time().truncatedTo(ChronoUnit.MINUTES))),
                        EnumSpelling.of(run.status()));
    }

    private void listModels() {
        DropDowns.offer(
                models,
                session.resolved().models().stream().map(ResolvedModel::file).toList(),
                session.activeFile());
    }
}
