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
import org.vaultwright.app.designer.session.BackgroundQuery;
import org.vaultwright.app.designer.session.ProjectSession;
import org.vaultwright.core.explain.EditImpact;
import org.vaultwright.core.model.BusinessModel;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.Scd2;
import org.vaultwright.core.model.SourceCalendar;
import org.vaultwright.core.model.TableOptions;
import org.vaultwright.core.model.project.ConnectionSettings;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.Scd2Table;
import org.vaultwright.core.resolved.TableLists;

/** The SCD2 table that is being looked at, and what the edits since its last update would do to its history. */
public final class PendingScd2Edit {
    private static final Duration DELAY = Duration.millis(600);

    private final ProjectSession session;
    private final BackgroundQuery inquiry;
    private final PauseTransition delay = new PauseTransition(DELAY);
    private final ObjectProperty<Optional<Question>> question = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<State> state = new SimpleObjectProperty<>(new Unedited());
    private final Map<CardId, Project> updatedFrom = new HashMap<>();
    private final Project opened;
    private Optional<CardId> table = Optional.empty();
    private int updates;
    private boolean updating;

    public sealed interface State {}

    public record Unedited() implements State {}

    public record Counting() implements State {}

    public record Counted(EditImpact impact) implements State {}

    public record Uncounted(String reason) implements State {}

    /** All that the table's history depends on. Moving a card or rewording a description leaves it equal. */
    public record Question(CardId table, Definition definition, List<ConnectionSettings> databases, int updates) {}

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

    public PendingScd2Edit(ProjectSession session) {
        this.session = session;
        inquiry = new BackgroundQuery(session);
        opened = session.saved().project();
        delay.setOnFinished(event -> count());
        session.selectionProperty().addListener((property, before, now) -> review());
        session.revisionProperty().addListener((property, before, now) -> review());
        review();
    }

    /** The selected table, or one that reads the selected card, or else the one that was before. */
    public Optional<Scd2Table> table() {
        return tables().stream()
                .filter(each -> table.equals(Optional.of(each.id())))
                .findFirst();
    }

    /** Changes whenever the table's history may have. */
    public ObservableValue<Optional<Question>> questionProperty() {
        return question;
    }

    public ObservableValue<State> stateProperty() {
        return state;
    }

    public List<Scd2Table> tables() {
        return TableLists.ofType(Scd2Table.class, session.resolved().tables());
    }

    /** The project as of the table's last update here, or as it was opened, if it has been edited since. */
    public Optional<Project> beforeEdits() {
        return question.get().flatMap(asked -> {
            Project before = updatedFrom.getOrDefault(asked.table(), opened);
            return Definition.of(before, asked.table())
                    .filter(not(asked.definition()::equals))
                    .map(unused -> before);
        });
    }

    /** Takes the table's definition in this version of the project for the one from before the edits. */
    public void compareWith(CardId id, Project version) {
        updatedFrom.put(id, version);
        updates++;
        review();
    }

    /** A count must not hold the database while an update wants it. */
    public void updateBegins() {
        updating = true;
        stop();
    }

    public void updateEnded(Collection<CardId> loaded, Project from) {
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
                            workspace -> workspace.explainer().impact(asked.table(), before),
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
    private Optional<CardId> tableInQuestion() {
        Optional<CardId> selected = session.selection().card();
        List<Scd2Table> all = tables();
        List<Scd2Table> readers = all.stream()
                .filter(each ->
                        selected.filter(card -> isOrReads(each, card.key())).isPresent())
                .toList();
        List<CardId> fitting =
                (readers.isEmpty() ? all : readers).stream().map(Scd2Table::id).toList();
        return selected.filter(fitting::contains)
                .or(() -> table.filter(fitting::contains))
                .or(() -> fitting.stream().findFirst());
    }

    private static boolean isOrReads(Scd2Table table, Name key) {
        SourceCalendar calendar = table.calendar();
        return table.name().equals(key)
                || (calendar != null && calendar.layoutKey().equals(key))
                || key.equals(table.card().identityMap())
                || Named.find(table.card().inputs(), key).isPresent();
    }

    private void review() {
        table = tableInQuestion();
        Optional<Question> present = table.flatMap(id -> Definition.of(session.project(), id)
                .map(definition ->
                        new Question(id, definition, session.databasesProperty().getValue(), updates)));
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
}
