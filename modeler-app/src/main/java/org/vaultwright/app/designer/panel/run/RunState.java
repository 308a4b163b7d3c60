package org.vaultwright.app.designer.panel.run;

import static java.util.stream.Collectors.toSet;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.vaultwright.app.diagram.CardRun;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.run.Failure;
import org.vaultwright.core.run.RowCounts;
import org.vaultwright.core.run.update.RunEvent;
import org.vaultwright.core.run.update.RunReport;
import org.vaultwright.core.run.update.StepMessage;

/** What is known of one run, event by event. */
final class RunState {
    private final String title;
    private final boolean writes;
    private final ObservableList<Row> rows = FXCollections.observableArrayList();
    private final Map<Step.Id, Row> byStep = new HashMap<>();
    private final Map<CardId, List<Row>> byCard = new HashMap<>();
    private final ObjectProperty<Outcome> outcome = new SimpleObjectProperty<>(new UnderWay(0, ""));
    private int ended;

    sealed interface Outcome {}

    /** {@code waiting} says whose lock holds it up, if one does. */
    record UnderWay(int stepsEnded, String waiting) implements Outcome {}

    record Reported(RunReport report) implements Outcome {}

    /** It ended without a report: before its first step, unless it has rows. */
    record Refused(Failure failure) implements Outcome {}

    record Row(Step step, ObjectProperty<Progress> progress) {
        CardRun.State state() {
            return progress.get().state();
        }
    }

    record Progress(CardRun.State state, RowCounts rows, Optional<Duration> time, Optional<StepMessage> remark) {
        static Progress of(CardRun.State state) {
            return new Progress(state, RowCounts.NONE, Optional.empty(), Optional.empty());
        }
    }

    RunState(String title, boolean writes) {
        this.title = title;
        this.writes = writes;
    }

    String title() {
        return title;
    }

    boolean writes() {
        return writes;
    }

    ObservableList<Row> rows() {
        return rows;
    }

    ObservableValue<Outcome> outcomeProperty() {
        return outcome;
    }

    void take(RunEvent event) {
        if (event instanceof RunEvent.Planned planned) {
            List<Row> all = planned.plan().steps().stream()
                    .map(step -> new Row(step, new SimpleObjectProperty<>(Progress.of(CardRun.State.WAITING))))
                    .toList();
            for (Row row : all) {
                byStep.put(row.step().id(), row);
                ownCard(row.step())
                        .ifPresent(card -> byCard.computeIfAbsent(card, unused -> new ArrayList<>())
                                .add(row));
            }
            rows.setAll(all);
        }
        stepOf(event)
                .map(step -> byStep.get(step.id()))
                .ifPresent(row -> row.progress().set(after(event, row.progress().get())));
        if (event instanceof RunEvent.Done || event instanceof RunEvent.Failed || event instanceof RunEvent.Skipped) {
            outcome.set(new UnderWay(++ended, ""));
        } else if (event instanceof RunEvent.Waiting waiting) {
            outcome.set(new UnderWay(ended, waiting.message()));
        }
    }

    void end(Outcome last) {
        rows.stream()
                .filter(row -> row.state() == CardRun.State.WAITING || row.state() == CardRun.State.RUNNING)
                .forEach(row -> row.progress().set(Progress.of(CardRun.State.SKIPPED)));
        outcome.set(last);
    }

    /** The cards whose state an event may have changed. */
    Collection<CardId> cardsOf(RunEvent event) {
        return event instanceof RunEvent.Planned
                ? cards()
                : stepOf(event).flatMap(RunState::ownCard).stream().toList();
    }

    Set<CardId> cards() {
        return Stream.concat(byCard.keySet().stream(), results().stream().map(RunReport.TableResult::table))
                .collect(toSet());
    }

    List<CardId> loaded() {
        return results().stream()
                .filter(result -> result.outcome() == RunReport.Outcome.LOADED)
                .map(RunReport.TableResult::table)
                .toList();
    }

    CardRun stateOf(CardId card) {
        return results().stream()
                .filter(result -> result.table().equals(card))
                .findFirst()
                .map(RunState::stateOf)
                .orElseGet(() -> {
                    Set<CardRun.State> states = byCard.getOrDefault(card, List.of()).stream()
                            .map(Row::state)
                            .collect(toSet());
                    return CardRun.of(Stream.of(
                                    CardRun.State.FAILED,
                                    CardRun.State.RUNNING,
                                    CardRun.State.WAITING,
                                    CardRun.State.SKIPPED)
                            .filter(states::contains)
                            .findFirst()
                            .orElse(CardRun.State.DONE));
                });
    }

    private static CardRun stateOf(RunReport.TableResult result) {
        return switch (result.outcome()) {
            case LOADED ->
                new CardRun(
                        CardRun.State.DONE,
                        result.total(),
                        result.total() == null
                                ? null
                                : Long.valueOf(result.rows().added()));
            case FAILED -> CardRun.of(CardRun.State.FAILED);
            case SKIPPED -> CardRun.of(CardRun.State.SKIPPED);
        };
    }

    private List<RunReport.TableResult> results() {
        return outcome.get() instanceof Reported reported ? reported.report().tables() : List.of();
    }

    /** A step that copies another model's table says nothing about that table. */
    private static Optional<CardId> ownCard(Step step) {
        return Optional.ofNullable(step.card())
                .filter(card -> card.file().equals(step.id().model()));
    }

    private static Optional<Step> stepOf(RunEvent event) {
        if (event instanceof RunEvent.Started started) {
            return Optional.of(started.step());
        } else if (event instanceof RunEvent.Noticed noticed) {
            return Optional.of(noticed.step());
        } else if (event instanceof RunEvent.Done done) {
            return Optional.of(done.step());
        } else if (event instanceof RunEvent.Failed failed) {
            return Optional.of(failed.step());
        }
        return event instanceof RunEvent.Skipped skipped ? Optional.of(skipped.step()) : Optional.empty();
    }

    private static Progress after(RunEvent event, Progress before) {
        if (event instanceof RunEvent.Noticed noticed) {
            return new Progress(before.state(), before.rows(), before.time(), Optional.of(noticed.remark()));
        } else if (event instanceof RunEvent.Done done) {
            return new Progress(CardRun.State.DONE, done.rows(), Optional.of(done.time()), before.remark());
        } else if (event instanceof RunEvent.Failed failed) {
            return new Progress(
                    CardRun.State.FAILED, RowCounts.NONE, Optional.of(failed.time()), Optional.of(failed.remark()));
        }
        return Progress.of(event instanceof RunEvent.Started ? CardRun.State.RUNNING : CardRun.State.SKIPPED);
    }
}
