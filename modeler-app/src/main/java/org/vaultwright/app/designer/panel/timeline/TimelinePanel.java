package org.vaultwright.app.designer.panel.timeline;

import static java.util.Comparator.comparingInt;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.vaultwright.app.designer.inspector.form.DropDowns;
import org.vaultwright.app.designer.inspector.live.ImpactBanner;
import org.vaultwright.app.designer.inspector.live.PendingScd2Edit;
import org.vaultwright.app.designer.panel.Panel;
import org.vaultwright.app.designer.session.BackgroundQuery;
import org.vaultwright.app.designer.session.ProjectSession;
import org.vaultwright.app.designer.session.Selection;
import org.vaultwright.app.designer.theme.Controls;
import org.vaultwright.app.diagram.InputNames;
import org.vaultwright.app.text.Wording;
import org.vaultwright.core.Workspace;
import org.vaultwright.core.explain.Explanation;
import org.vaultwright.core.explain.InputHistory;
import org.vaultwright.core.explain.SurvivorshipDecision;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.HubTable;
import org.vaultwright.core.resolved.Scd2Table;
import org.vaultwright.core.resolved.Timeline;
import org.vaultwright.core.run.Failure;

/** One key's history: what each input said, what came of it and why, computed from the model as it stands on the screen. */
public final class TimelinePanel extends Panel {
    private static final int KEYS_OFFERED = 30;

    private final ProjectSession session;
    private final PendingScd2Edit whatIf;
    private final BackgroundQuery keySearch;
    private final BackgroundQuery explaining;
    private final ComboBox<CardId> tables =
            DropDowns.of("timeline-table", "SCD2 table", id -> id.key().text());
    private final ComboBox<Name> targets = DropDowns.of("timeline-target", "Column", Name::text);
    private final KeyPicker keys = new KeyPicker(this::keyHasSeveralParts, this::choose);
    private final TimelineChart chart = new TimelineChart();
    private final Label question = Controls.paragraph("", "strong");
    private final Label answer = Controls.paragraph("", "muted");
    private final Node content;
    private Optional<PendingScd2Edit.Question> asked = Optional.empty();
    private List<String> key = List.of();
    private Optional<KeyPicker.Key> wanted = Optional.empty();
    private @Nullable Answer shown;

    private record Answer(
            Scd2Table table, List<Object> data, Explanation now, Optional<Explanation> unedited, boolean isEdited) {
        Optional<Explanation> beforeEdit() {
            return isEdited ? unedited : Optional.empty();
        }
    }

    public TimelinePanel(ProjectSession session, PendingScd2Edit whatIf) {
        super("Timeline");
        this.session = session;
        this.whatIf = whatIf;
        keySearch = new BackgroundQuery(session);
        explaining = new BackgroundQuery(session);
        question.setId("timeline-question");
        answer.setId("timeline-answer");
        VBox why = new VBox(3, question, answer);
        Button save = Controls.button("Save as example", this::saveAsExample);
        save.setId("save-example");
        HBox.setHgrow(why, Priority.ALWAYS);
        why.setPrefWidth(0);
        ScrollPane scroller =
                new ScrollPane(new VBox(chart, Controls.styled(new HBox(why, new ImpactBanner(whatIf), save), "why")));
        scroller.setFitToWidth(true);
        content = scroller;
        setTools(tables, keys, targets);
        tables.setOnShowing(event -> listTables());
        tables.valueProperty().addListener((property, before, now) -> {
            if (now != null
                    && whatIf.table().filter(table -> table.id().equals(now)).isEmpty()) {
                session.select(Selection.of(now));
            }
        });
        targets.valueProperty().addListener((property, before, now) -> draw());
        chart.chosenProperty().addListener((property, before, now) -> sayWhy());
        whatIf.questionProperty().addListener((property, before, now) -> invalidate());
    }

    @Override
    protected void refresh() {
        Optional<PendingScd2Edit.Question> now = whatIf.questionProperty().getValue();
        if (!now.map(PendingScd2Edit.Question::table).equals(asked.map(PendingScd2Edit.Question::table))) {
            explaining.cancel();
            key = List.of();
            keys.clear();
            shown = null;
        }
        boolean otherData = !now.map(TimelinePanel::dataOf).equals(asked.map(TimelinePanel::dataOf));
        asked = now;
        listTables();
        Stream.of(tables, keys, targets).forEach(tool -> tool.setDisable(now.isEmpty()));
        if (now.isEmpty()) {
            keySearch.cancel();
            showEmpty(
                    "No SCD2 table yet",
                    "Add one to a Business Vault, with an input. Its history shows here before anything is written.");
            return;
        }
        wanted.ifPresent(keys::pick);
        wanted = Optional.empty();
        if (otherData || key.isEmpty()) {
            findKeys(now.get().table());
        }
        if (!key.isEmpty()) {
            explain();
        }
    }

    /** Shows the history of this hash key in the table that is selected. */
    public void show(String hashKey, String label) {
        wanted = Optional.of(new KeyPicker.Key(hashKey, label));
        invalidate();
        bringToFront();
    }

    private void saveAsExample() {
        Optional.ofNullable(shown).ifPresent(found -> ExampleSaving.ask(session, found.table(), found.now(), content));
    }

    private void listTables() {
        List<CardId> all = whatIf.tables().stream().map(Scd2Table::id).toList();
        Optional<CardId> current = whatIf.table().map(Scd2Table::id);
        if (!all.equals(tables.getItems())) {
            tables.setValue(null);
            tables.getItems().setAll(all);
        }
        tables.setValue(current.orElse(null));
        tables.setVisible(all.size() > 1);
        tables.setManaged(all.size() > 1);
    }

    private void findKeys(CardId table) {
        if (key.isEmpty()) {
            showEmpty("Looking for a key with a history…", "");
        }
        keySearch.ask(
                workspace -> workspace.explainer().busyKeys(table, KEYS_OFFERED),
                found -> {
                    keys.offer(found);
                    if (key.isEmpty()) {
                        found.stream()
                                .findFirst()
                                .ifPresentOrElse(
                                        keys::pickBusy,
                                        () -> showEmpty(
                                                "No history yet",
                                                "Its inputs hold no rows. Run Update to load the Data Vault."));
                    }
                },
                reason -> {
                    if (key.isEmpty()) {
                        showEmpty("No history to show", reason);
                    }
                });
    }

    private void choose(List<String> parts) {
        explaining.cancel();
        key = parts;
        chart.chosenProperty().set(Optional.empty());
        chart.showAllTime();
        explain();
    }

    private void explain() {
        whatIf.table().ifPresent(table -> {
            List<String> parts = key;
            List<Object> data = List.of(parts, asked.map(TimelinePanel::dataOf));
            Optional<Project> before = whatIf.beforeEdits();
            // The history from before the edits stays the same while they go on, and is read once.
            Optional<Explanation> known = Optional.ofNullable(shown)
                    .filter(last -> last.data().equals(data))
                    .flatMap(Answer::unedited);
            Optional<Workspace> unedited = known.isPresent() ? Optional.empty() : before.map(session::workspaceOf);
            explaining.askNext(
                    workspace -> {
                        Explanation now = workspace.explainer().explain(table.id(), parts);
                        return before.isEmpty()
                                ? new Answer(table, data, now, Optional.of(now), false)
                                : new Answer(
                                        table,
                                        data,
                                        now,
                                        known.or(() -> unedited.flatMap(old -> earlier(old, table.id(), parts))),
                                        true);
                    },
                    this::show,
                    reason -> showEmpty("No history to show", reason));
        });
    }

    /** Changes when the rows may have, as opposed to the model. */
    private static List<Object> dataOf(PendingScd2Edit.Question question) {
        return List.of(question.table(), question.databases(), question.updates());
    }

    /** The table may have been faulty before the edit, and then there is nothing to compare with. */
    private static Optional<Explanation> earlier(Workspace workspace, CardId table, List<String> key) {
        try {
            return Optional.of(workspace.explainer().explain(table, key));
        } catch (Failure faulty) {
            return Optional.empty();
        }
    }

    private void show(Answer found) {
        shown = null;
        List<Timeline.Target> all = found.table().timeline().targets();
        Name kept = targets.getValue();
        if (!Named.names(all).equals(targets.getItems())) {
            targets.getItems().setAll(Named.names(all));
        }
        targets.setValue(Named.find(all, kept)
                .or(() -> all.stream()
                        .max(comparingInt(target -> target.candidates().size())))
                .map(Timeline.Target::name)
                .orElse(null));
        shown = found;
        showContent(content);
        draw();
    }

    private void draw() {
        Answer found = shown;
        if (found == null) {
            return;
        }
        Named.find(found.table().timeline().targets(), targets.getValue())
                .ifPresentOrElse(
                        target -> {
                            chart.show(
                                    new TimelineTracks(found.now(), target, input -> shortName(found, input))
                                            .all(found.beforeEdit()),
                                    found.now().lanes().stream()
                                            .flatMap(TimelineTracks::windowEdges)
                                            .distinct()
                                            .toList());
                            if (chart.chosenProperty().get().isEmpty()) {
                                chart.chosenProperty()
                                        .set(chart.versions().stream()
                                                .reduce((earlier, later) -> later)
                                                .map(TimelineTrack.Segment::from));
                            }
                            sayWhy();
                        },
                        () -> showEmpty("No column to show", "Map an input's attribute to a target first."));
    }

    private void sayWhy() {
        Answer found = shown;
        if (found == null) {
            return;
        }
        Optional<SurvivorshipDecision> decision = chart.chosenVersion().map(TimelineTrack.Segment::decision);
        String reasons = decision.map(each -> briefly(found, each.sentence()))
                .orElse("No input has a row in effect for this key then.");
        String since = chart.chosenVersion()
                .map(TimelineTrack.Segment::from)
                .map(from -> " from " + Wording.moment(from))
                .orElse("");
        question.setText(decision.map(each -> "Why " + Wording.value(each.value()) + since + "?")
                .orElse("No version"));
        String merged = found.now().durable().equals(found.now().key())
                ? ""
                : "This key is merged into " + found.now().durable().label() + ".";
        answer.setText(Stream.concat(Stream.of(reasons, merged), found.now().notes().stream())
                .filter(not(String::isEmpty))
                .collect(joining(" ")));
    }

    private static String briefly(Answer found, String sentence) {
        return found.now().lanes().stream()
                .map(InputHistory::input)
                .reduce(
                        sentence,
                        (text, input) -> text.replaceAll(
                                "\\b" + Pattern.quote(input.text()) + "\\b",
                                Matcher.quoteReplacement(shortName(found, input))),
                        (one, other) -> other);
    }

    private static String shortName(Answer found, Name input) {
        return InputNames.shortened(input, found.table().timeline().parent().name());
    }

    private boolean keyHasSeveralParts() {
        return whatIf.table()
                .filter(each -> each.timeline().parent() instanceof HubTable hub
                        && hub.businessKeys().size() == 1)
                .isEmpty();
    }
}
