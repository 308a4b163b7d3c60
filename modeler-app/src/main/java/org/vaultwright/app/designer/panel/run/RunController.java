package org.vaultwright.app.designer.panel.run;

import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.vaultwright.app.designer.inspector.live.PendingScd2Edit;
import org.vaultwright.app.designer.session.BackgroundQuery;
import org.vaultwright.app.designer.session.BackgroundWork;
import org.vaultwright.app.designer.session.ProjectSession;
import org.vaultwright.app.diagram.CardRun;
import org.vaultwright.core.Workspace;
import org.vaultwright.core.model.project.ConnectionSettings;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.plan.Correction;
import org.vaultwright.core.plan.UpdateOptions;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.Table;
import org.vaultwright.core.resolved.VaultTable;
import org.vaultwright.core.run.Cancellation;
import org.vaultwright.core.run.Failure;
import org.vaultwright.core.run.inspect.StoredTables;
import org.vaultwright.core.run.update.Corrector;
import org.vaultwright.core.run.update.RunEvent;
import org.vaultwright.core.run.update.RunReport;

/** The one update or verification that is under way, or was last. It lights the cards as their steps go by. */
public final class RunController {
    private final ProjectSession session;
    private final PendingScd2Edit whatIf;
    private final BooleanProperty running = new SimpleBooleanProperty();
    private final ObjectProperty<Optional<RunState>> latest = new SimpleObjectProperty<>(Optional.empty());
    private Cancellation cancellation = new Cancellation();
    private final RowCounting counting;
    private List<ConnectionSettings> databases = List.of();

    public RunController(ProjectSession session, PendingScd2Edit whatIf) {
        this.session = session;
        this.whatIf = whatIf;
        counting = new RowCounting(session);
        session.environmentProperty().addListener((property, before, now) -> counting.countUnasked(true));
    }

    public RowCounting counting() {
        return counting;
    }

    public ReadOnlyBooleanProperty runningProperty() {
        return running;
    }

    ObservableValue<Optional<RunState>> latestProperty() {
        return latest;
    }

    public void cancel() {
        cancellation.cancel();
    }

    /** Saves first, and then runs exactly the files that it saved. */
    void update(String title, List<String> targets, UpdateOptions options) {
        write(title, (workspace, listener) -> workspace.update(targets, options, listener));
    }

    /** The same for a correction that was tried out and confirmed. */
    public void correct(Correction correction, Corrector.Trial confirmed) {
        write(
                confirmed.correction().title(),
                (workspace, listener) -> workspace.corrector(correction, null).run(confirmed, listener));
    }

    private void write(String title, BiFunction<Workspace, Consumer<RunEvent>, RunReport> work) {
        Project project = session.project();
        begin(
                new RunState(title, true),
                (run, workspace) -> session.save()
                        .thenAccept(saved -> {
                            if (saved) {
                                whatIf.updateBegins();
                                counting.stop();
                                session.readers().giveWay();
                                execute(
                                        run,
                                        listener -> work.apply(workspace, listener),
                                        () -> whatIf.updateEnded(run.loaded(), project));
                            } else {
                                end(run, new RunState.Refused(new Failure("The project could not be saved.")));
                            }
                        })
                        .exceptionally(failure -> {
                            end(run, new RunState.Refused(new Failure(BackgroundWork.describe(failure))));
                            return null;
                        }));
    }

    void verify() {
        begin(
                new RunState("Verify", false),
                (run, workspace) -> execute(run, listener -> workspace.verify(List.of(), listener), () -> {}));
    }

    private void begin(RunState run, BiConsumer<RunState, Workspace> work) {
        if (running.get()) {
            session.tell("A run is under way. Let it finish, or cancel it.");
            return;
        }
        cancellation = new Cancellation();
        databases = session.databasesProperty().getValue();
        running.set(true);
        latest.set(Optional.of(run));
        work.accept(run, session.workspace().under(cancellation));
    }

    private void execute(RunState run, Function<Consumer<RunEvent>, RunReport> work, Runnable afterwards) {
        Consumer<RunState.Outcome> ended = outcome -> {
            end(run, outcome);
            afterwards.run();
        };
        session.background()
                .run(
                        () -> work.apply(event -> Platform.runLater(() -> {
                            // By its first event a run has opened its databases.
                            session.readers().resume();
                            run.take(event);
                            light(run, run.cardsOf(event));
                        })),
                        report -> ended.accept(new RunState.Reported(report)),
                        failure -> ended.accept(new RunState.Refused(BackgroundQuery.asFailure(failure))));
    }

    private void end(RunState run, RunState.Outcome outcome) {
        session.readers().resume();
        run.end(outcome);
        light(run, run.cards());
        running.set(false);
        if (isShown(run)) {
            Named.names(databases).forEach(session.catalogs()::refresh);
            counting.count(table -> run.loaded().contains(table.id()) && needsAnotherLook(table), reason -> {});
        }
    }

    /** An empty table is asked why. Another tool's vault may have a second ghost row. */
    private boolean needsAnotherLook(Table table) {
        CardRun shown = session.runs().get(table.id());
        return (shown != null && Objects.equals(shown.rows(), 0L))
                || (table instanceof VaultTable vault && vault.conventions().hasTwoGhosts());
    }

    private void light(RunState run, Collection<CardId> cards) {
        if (isShown(run)) {
            cards.forEach(card -> session.runs().put(card, withoutGhost(card, run.stateOf(card))));
        }
    }

    private CardRun withoutGhost(CardId card, CardRun state) {
        Long rows = state.rows();
        return rows != null
                        && session.resolved()
                                .card(card)
                                .filter(StoredTables::hasGhost)
                                .isPresent()
                ? new CardRun(state.state(), rows - 1, state.added())
                : state;
    }

    /** The cards tell only of the databases that are chosen. */
    private boolean isShown(RunState run) {
        return run.writes() && databases.equals(session.databasesProperty().getValue());
    }
}
