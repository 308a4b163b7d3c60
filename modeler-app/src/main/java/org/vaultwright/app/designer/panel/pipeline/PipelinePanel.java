package org.vaultwright.app.designer.panel.pipeline;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.SplitPane;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.materialdesign2.MaterialDesignC;
import org.vaultwright.app.designer.inspector.editor.RowsTable;
import org.vaultwright.app.designer.inspector.editor.SqlArea;
import org.vaultwright.app.designer.inspector.form.DropDowns;
import org.vaultwright.app.designer.inspector.form.RunChoices;
import org.vaultwright.app.designer.inspector.form.ScrollIntoView;
import org.vaultwright.app.designer.panel.Panel;
import org.vaultwright.app.designer.panel.UpdateScope;
import org.vaultwright.app.designer.session.BackgroundQuery;
import org.vaultwright.app.designer.session.ProjectSession;
import org.vaultwright.app.designer.theme.Controls;
import org.vaultwright.app.diagram.KindLook;
import org.vaultwright.app.diagram.ThemeColour;
import org.vaultwright.app.text.Wording;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.Diagram;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.Plan;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.run.Connector;
import org.vaultwright.core.run.Failure;
import org.vaultwright.core.run.inspect.Preview;

/** What an update would run, step by step, with its exact SQL. It follows the edits, and writes nothing. */
public final class PipelinePanel extends Panel {
    private final ProjectSession session;
    private final Consumer<List<Finding>> refused;
    private final BackgroundQuery planning;
    private final BackgroundQuery counting;
    private final ComboBox<Path> models = DropDowns.of("pipeline-model", "Model", Path::toString);
    private final ComboBox<Optional<Connector>> engines = RunChoices.engine("pipeline-engine", "As connected");
    private final Button count = Controls.button("Count rows", this::countRows);
    private final ScrollPane graph = new ScrollPane();
    private final Label caption = Controls.label("", "strong");
    private final SqlArea sql = new SqlArea();
    private final Node sqlView = sql.framed("step-sql");
    private final Button copy =
            Controls.iconButton(MaterialDesignC.CONTENT_COPY, "Copy the SQL", () -> Controls.copy(sql.getText()));
    private final BorderPane detail = new BorderPane();
    private final SplitPane content = new SplitPane(graph, detail);
    private boolean wanted;
    private boolean justAsked;
    private Optional<CardId> table = Optional.empty();
    private List<Object> planned = List.of();
    private @Nullable Preview preview;
    private @Nullable Step chosen;

    public PipelinePanel(ProjectSession session, Consumer<List<Finding>> refused) {
        super("Pipeline");
        this.session = session;
        this.refused = refused;
        planning = new BackgroundQuery(session);
        counting = new BackgroundQuery(session);
        sql.setId("pipeline-sql");

        detail.setTop(Controls.styled(new HBox(caption, Controls.spacer(), copy), "caption"));
        content.setDividerPositions(0.44);
        graph.setFitToWidth(true);
        count.setId("pipeline-rows");
        count.setTooltip(new Tooltip(
                "Runs the plan on copies that are then discarded, to see what each table would gain and lose."));
        count.textProperty().bind(counting.busyProperty().map(busy -> busy ? "Stop" : "Count rows"));

        engines.valueProperty().addListener((property, before, now) -> invalidate());
        models.valueProperty().addListener((property, before, now) -> draw());
        session.revisionProperty().addListener((property, before, now) -> {
            if (wanted && !planned.equals(whatAPlanRestsOn())) {
                invalidate();
            }
        });
    }

    /** The steps of all models, or those that build one table. */
    public void show(Optional<CardId> only) {
        table = only;
        wanted = true;
        justAsked = true;
        preview = null;
        chosen = null;
        models.setValue(null);
        invalidate();
        bringToFront();
    }

    @Override
    protected void refresh() {
        counting.cancel();
        if (!wanted) {
            showEmpty(
                    "See what an update would do",
                    "Debug shows its steps and their exact SQL. It writes nothing.",
                    Controls.button("Show the steps", () -> show(Optional.empty())));
            return;
        }
        if (preview == null) {
            showEmpty("Planning…", "");
        }
        setTools(models, engines, count);
        planned = whatAPlanRestsOn();
        UpdateScope scope = scope();
        Optional<Name> engine = engines.getValue().map(Connector::engine);
        planning.attempt(
                workspace -> workspace.preview(scope.targets(), scope.options(), engine.orElse(null)),
                this::take,
                this::fail);
    }

    private List<Object> whatAPlanRestsOn() {
        List<Object> models = session.project().files().stream()
                .<Object>map(file -> List.of(file.path(), file.model().drawnAs(Diagram.BLANK)))
                .toList();
        return List.of(
                models,
                session.project().settings(),
                session.environmentProperty().get(),
                session.surroundings().variables());
    }

    private UpdateScope scope() {
        return table.map(id -> UpdateScope.of(session.resolved(), id)).orElse(UpdateScope.ALL);
    }

    private void fail(Failure failure) {
        preview = null;
        showEmpty("No plan yet", failure.getMessage());
        if (justAsked && !failure.findings().isEmpty()) {
            refused.accept(failure.findings());
        }
        justAsked = false;
    }

    private void take(Preview found) {
        justAsked = false;
        preview = null;
        List<Path> files =
                found.plan().models().stream().map(Plan.ModelPlan::file).toList();
        Optional<Path> front = Stream.of(
                        Optional.ofNullable(models.getValue()),
                        table.map(CardId::file),
                        session.activeFile(),
                        files.stream().findFirst())
                .flatMap(Optional::stream)
                .filter(files::contains)
                .findFirst();
        models.getItems().setAll(files);
        models.setValue(front.orElse(null));
        preview = found;
        if (front.isEmpty()) {
            showEmpty("Nothing to run", "No model has a table to load.");
        }
        draw();
    }

    private void draw() {
        Preview shown = preview;
        List<Step> steps = shown == null
                ? List.of()
                : shown.plan().steps().stream()
                        .filter(step -> step.id().model().equals(models.getValue()))
                        .toList();
        if (shown == null || steps.isEmpty()) {
            return;
        }
        StepGraph drawn = new StepGraph(steps, step -> inkOf(step, shown), step -> showSql(step, shown));
        boolean first = chosen == null || !chosen.id().model().equals(models.getValue());
        graph.setContent(drawn);
        showContent(content);
        double middle = drawn.choose(stepToShow(steps));
        if (first) {
            content.applyCss();
            ScrollIntoView.centre(graph, middle);
        }
    }

    /** The step that was chosen before, else the one that loads the table in question, else the first load. */
    private Step stepToShow(List<Step> steps) {
        Step before = chosen;
        Optional<CardId> card = table.or(() -> session.selection().card());
        List<Step> loads = steps.stream()
                .filter(step -> step.phase() == Phase.LOAD && writesRows(step))
                .toList();
        return Stream.of(
                        steps.stream()
                                .filter(step -> before != null && step.title().equals(before.title())),
                        loads.stream().filter(step -> step.card() != null && card.equals(Optional.of(step.card()))),
                        loads.stream(),
                        steps.stream())
                .flatMap(some -> some)
                .findFirst()
                .orElseThrow();
    }

    private static boolean writesRows(Step step) {
        return step.action() instanceof StepAction.Execute execute
                && execute.statements().stream().anyMatch(statement -> statement.effect() != Statement.Effect.NONE);
    }

    private static ThemeColour inkOf(Step step, Preview shown) {
        return Optional.ofNullable(step.card())
                .flatMap(shown.project()::card)
                .map(card -> KindLook.of(card.card().cardKind()).ink())
                .orElse(ThemeColour.WIRE);
    }

    private void showSql(Step step, Preview shown) {
        chosen = step;
        caption.setText(step.title() + "  ·  on " + step.connection()
                + (shown.assumesEmpty() ? "  ·  as for an empty database" : ""));
        sql.display(step);
        copy.setVisible(true);
        detail.setCenter(sqlView);
    }

    private void countRows() {
        if (counting.busyProperty().get()) {
            counting.cancel();
            detail.setCenter(Controls.emptyState("Stopped", "Nothing was written."));
            return;
        }
        UpdateScope scope = scope();
        caption.setText("Rows that an update would add and remove");
        copy.setVisible(false);
        detail.setCenter(Controls.emptyState("Running the plan on copies…", "The tables themselves aren't touched."));
        counting.ask(
                workspace -> workspace.previewRows(scope.targets(), scope.options()),
                changes -> {
                    RowsTable rows = new RowsTable("pipeline-changes", "Rows gained and lost");
                    rows.show(
                            List.of("Table", "Rows now", "Gained", "Lost"),
                            changes,
                            change -> List.of(
                                    change.table().key().text(),
                                    Wording.number(change.before()),
                                    Wording.change("+", change.gained()),
                                    Wording.change("−", change.lost())));
                    detail.setCenter(rows);
                },
                reason -> detail.setCenter(Controls.emptyState("The rows can't be counted", reason)));
    }
}
