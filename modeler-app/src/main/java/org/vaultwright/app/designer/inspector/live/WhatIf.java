package org.vaultwright.app.designer.inspector.live;

import static java.util.function.Predicate.not;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.util.Duration;
import org.vaultwright.app.designer.session.Session;
import org.vaultwright.core.explain.Impact;
import org.vaultwright.core.file.ProjectFiles;
import org.vaultwright.core.model.BusinessModel;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.Name;
import org.vaultwright.core.model.Named;
import org.vaultwright.core.model.Project;
import org.vaultwright.core.model.Scd2;
import org.vaultwright.core.model.SourceCalendar;
import org.vaultwright.core.model.TableOptions;
import org.vaultwright.core.resolve.CardId;
import org.vaultwright.core.resolve.Scd2Table;
import org.vaultwright.core.resolve.Tables;

/** The SCD2 table that is being looked at, and what the edits since its last update would do to its history. */
public final class WhatIf {
    private static final Duration DELAY = Duration.millis(600);

    private final Session session;
    private final Inquiry inquiry;
    private final PauseTransition delay = new PauseTransition(DELAY);
    private final ObjectProperty<Optional<CardId>> table = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<Question>> question = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<State> state = new SimpleObjectProperty<>(new Unedited());
    private final Map<CardId, ProjectFiles> updatedFrom = new HashMap<>();
    private final ProjectFiles opened;
    private int updates;
    private boolean updating;

    public sealed interface State {}

    public record Unedited() implements State {}

    public record Counting() implements State {}

    public record Counted(Impact impact) implements State {}

    public record Uncounted(String reason) implements State {}

    /** All that the table's history depends on. Moving a card or rewording a description leaves it equal. */
    public record Question(CardId table, Definition definition, Optional<Name> environment, int updates) {}

    public record Definition(Scd2 table, BusinessModel.Defaults defaults, List<? extends Card> reads) {
        static Optional<Definition> of(Project project, CardId id) {
            if (!(project.model(id.file()).orElse(null) instanceof BusinessModel model)) {
                return Optional.empty();
            }
            return Named.find(model.scd2(), id.key()).map(card -> {
                Stream<Card> reads = Stream.of(
                                Named.find(project.settings().calendars(), card.calendar()).stream(),
                                Named.find(model.identityMaps(), card.identityMap()).stream(),
                                card.inputs().stream()
                                        .flatMap(input -> Named.find(model.sourceQueries(), input.name()).stream()))
                        .flatMap(cards -> cards.map(each -> each.describedAs("")));
                return new Definition(
                        card.withDescription("").withOptions(TableOptions.BLANK), model.defaults(), reads.toList());
            });
        }
    }

    public WhatIf(Session session) {
        this.session = session;
        inquiry = new Inquiry(session);
        opened = session.saved();
        delay.setOnFinished(event -> count());
        session.selectionProperty().addListener((property, before, now) -> followSelection());
        session.revisionProperty().addListener((property, before, now) -> review());
        table.addListener((property, before, now) -> review());
        review();
    }

    public ObjectProperty<Optional<CardId>> tableProperty() {
        return table;
    }

    /** Changes whenever the table's history may have. */
    public ObservableValue<Optional<Question>> questionProperty() {
        return question;
    }

    public ObservableValue<State> stateProperty() {
        return state;
    }

    public List<Scd2Table> tables() {
        return Tables.ofType(Scd2Table.class, session.resolved().tables());
    }

    /** The files as of the table's last update here, or as they were opened, if it has been edited since. */
    public Optional<ProjectFiles> beforeEdits() {
        return question.get().flatMap(asked -> {
            ProjectFiles files = updatedFrom.getOrDefault(asked.table(), opened);
            return Definition.of(files.project(), asked.table())
                    .filter(not(asked.definition()::equals))
                    .map(unused -> files);
        });
    }

    /** A count must not hold the database while an update wants it. */
    public void updateBegins() {
        updating = true;
        stop();
    }

    public void updateEnded(Collection<CardId> loaded, ProjectFiles from) {
        loaded.forEach(id -> updatedFrom.put(id, from));
        updating = false;
        updates++;
        review();
    }

    public void count() {
        stop();
        question.get()
                .ifPresent(asked -> beforeEdits().ifPresent(before -> {
                    state.set(new Counting());
                    inquiry.ask(
                            workspace -> workspace.explainer().impact(asked.table(), before.project()),
                            impact -> state.set(new Counted(impact)),
                            reason -> state.set(new Uncounted(reason)));
                }));
    }

    public void stop() {
        delay.stop();
        inquiry.cancel();
        if (state.get() instanceof Counting) {
            state.set(new Uncounted("The count was stopped."));
        }
    }

    /** A selected calendar, identity map or input stands for a table that reads it. */
    private void followSelection() {
        session.selection().card().ifPresent(selected -> {
            List<CardId> readers = tables().stream()
                    .filter(each -> isOrReads(each, selected.key()))
                    .map(Scd2Table::id)
                    .toList();
            if (!readers.isEmpty() && table.get().filter(readers::contains).isEmpty()) {
                table.set(Optional.of(readers.contains(selected) ? selected : readers.get(0)));
            }
        });
    }

    private static boolean isOrReads(Scd2Table table, Name key) {
        SourceCalendar calendar = table.calendar();
        return table.name().equals(key)
                || (calendar != null && calendar.layoutKey().equals(key))
                || key.equals(table.card().identityMap())
                || Named.find(table.card().inputs(), key).isPresent();
    }

    private void review() {
        List<CardId> known = tables().stream().map(Scd2Table::id).toList();
        if (table.get().filter(known::contains).isEmpty()) {
            table.set(known.stream().findFirst());
        }
        followOwnCard(known);
        Optional<Question> present = table.get()
                .flatMap(id -> Definition.of(session.project(), id)
                        .map(definition -> new Question(
                                id, definition, session.environmentProperty().get(), updates)));
        if (!present.equals(question.get())) {
            stop();
            question.set(present);
            boolean edited = beforeEdits().isPresent() && !updating;
            state.set(edited ? new Counting() : new Unedited());
            if (edited) {
                delay.playFromStart();
            }
        }
    }

    /** A table that is edited in the inspector is the one to ask about, even if it has only now come to resolve. */
    private void followOwnCard(List<CardId> known) {
        Optional<CardId> selected = session.selection().card().filter(known::contains);
        if (selected.isPresent() && !selected.equals(table.get())) {
            table.set(selected);
        }
    }
}
