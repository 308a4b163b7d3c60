package org.vaultwright.app.designer.panel.run;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;
import org.kordamp.ikonli.materialdesign2.MaterialDesignA;
import org.kordamp.ikonli.materialdesign2.MaterialDesignC;
import org.kordamp.ikonli.materialdesign2.MaterialDesignM;
import org.kordamp.ikonli.materialdesign2.MaterialDesignP;
import org.vaultwright.app.designer.inspector.editor.RowsTable;
import org.vaultwright.app.designer.inspector.editor.SqlArea;
import org.vaultwright.app.designer.theme.Controls;
import org.vaultwright.app.diagram.CardRun;
import org.vaultwright.app.text.Wording;
import org.vaultwright.core.model.value.EnumSpelling;
import org.vaultwright.core.plan.Correction;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.run.RowCounts;
import org.vaultwright.core.run.update.StepMessage;

/** A run's steps, and beside them the selected one: its failure or warning with the rows behind it, or else its SQL. */
final class RunView extends BorderPane {
    private final RunState run;
    private final Consumer<Correction> correcting;
    private final Label headline = Controls.label("", "strong");
    private final Label summary = Controls.paragraph("", "muted");
    private final ProgressBar bar = new ProgressBar();
    private final TableView<RunState.Row> steps = new TableView<>();
    private final StackPane detail = new StackPane(Controls.label("Select a step to see its SQL.", "muted"));

    private final Label empties = Controls.paragraph("", "caution", "empties");

    RunView(RunState run, Consumer<Correction> correcting) {
        this.run = run;
        this.correcting = correcting;
        headline.setId("run-headline");
        headline.setMinWidth(Region.USE_PREF_SIZE);
        summary.setId("run-summary");
        summary.setMaxHeight(54);
        summary.setMinHeight(0);
        bar.managedProperty().bind(bar.visibleProperty());
        steps.setId("run-steps");
        steps.setAccessibleText("Steps of the run");
        steps.setItems(run.rows());
        steps.setPlaceholder(new Label());
        steps.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_FLEX_LAST_COLUMN);
        steps.getColumns().add(stepColumn());
        steps.getColumns().add(column("Rows", 80, progress -> changes(progress.rows())));
        steps.getColumns()
                .add(column(
                        "Time",
                        72,
                        progress -> progress.time().map(Wording::duration).orElse(EnumSpelling.of(progress.state()))));
        steps.getSelectionModel().selectedItemProperty().addListener((property, before, now) -> showDetail(now));
        SplitPane split = new SplitPane(steps, detail);
        split.setDividerPositions(0.62);
        empties.setId("run-empties");
        empties.managedProperty().bind(empties.textProperty().isNotEmpty());
        setTop(new VBox(Controls.styled(new HBox(headline, summary, Controls.spacer(), bar), "caption"), empties));
        setCenter(split);
        run.outcomeProperty().addListener((property, before, now) -> follow());
        follow();
    }

    /** Says why the first of the tables that it left empty is so, and names the others. */
    void explainEmpty(Map<CardId, CardRun> cards) {
        List<CardId> empty = run.loaded().stream()
                .filter(card -> Optional.ofNullable(cards.get(card))
                        .flatMap(CardRun::emptiness)
                        .isPresent())
                .toList();
        String others = empty.size() < 2
                ? ""
                : " Also empty: "
                        + Wording.listed(empty.stream().skip(1).map(CardId::key).toList()) + ".";
        empties.setText(empty.stream()
                .findFirst()
                .flatMap(card -> Optional.ofNullable(cards.get(card))
                        .flatMap(CardRun::emptiness)
                        .map(why -> card.key() + " has no rows. " + why.reason() + others))
                .orElse(""));
    }

    private void follow() {
        RunSummary now = RunSummary.of(run);
        headline.setText(now.headline());
        summary.setText(now.detail());
        if (run.outcomeProperty().getValue() instanceof RunState.UnderWay underWay) {
            bar.setProgress(
                    (double) underWay.stepsEnded() / Math.max(1, run.rows().size()));
            if (steps.getSelectionModel().isEmpty()) {
                steps.scrollTo(Math.max(0, underWay.stepsEnded() - 3));
            }
            return;
        }
        bar.setVisible(false);
        headline.getStyleClass().add(now.isBad() ? "objection" : "good");
        Optional<RunState.Row> failed = run.rows().stream()
                .filter(row -> row.state() == CardRun.State.FAILED)
                .findFirst();
        failed.or(() -> run.rows().stream()
                        .filter(row -> row.progress().get().remark().isPresent())
                        .findFirst())
                .or(() -> run.rows().stream()
                        .filter(row -> row.step().phase() == Phase.LOAD)
                        .findFirst())
                .or(() -> run.rows().stream().findFirst())
                .ifPresent(row -> {
                    steps.getSelectionModel().select(row);
                    steps.scrollTo(Math.max(0, run.rows().indexOf(row) - 1));
                    showDetail(row);
                });
    }

    private void showDetail(RunState.@Nullable Row row) {
        if (row != null) {
            detail.getChildren()
                    .setAll(row.progress()
                            .get()
                            .remark()
                            .map(remark -> remark(remark, row))
                            .orElseGet(() -> sql(row.step())));
        }
    }

    private Node remark(StepMessage remark, RunState.Row row) {
        String count = remark.count() == 0 ? "" : " (" + Wording.count(remark.count(), "row") + ")";
        Label cause = Controls.paragraph(
                remark.message() + count, row.state() == CardRun.State.FAILED ? "objection" : "caution");
        cause.setId("run-cause");
        VBox box = Controls.styled(new VBox(cause), "remark-box");
        Correction.Restate.advisedIn(remark.text(), row.step().id().model()).ifPresent(restate -> {
            Button button =
                    Controls.button("Restate " + restate.source() + "…", () -> correcting.accept(restate), "accent");
            button.setId("run-restate");
            box.getChildren().add(button);
        });
        if (!remark.advice().isEmpty()) {
            box.getChildren().add(Controls.paragraph(remark.advice(), "muted"));
        }
        if (!remark.sample().rows().isEmpty()) {
            RowsTable rows = new RowsTable("run-bad-rows", "The rows in question");
            rows.show(remark.sample());
            rows.setMinHeight(80);
            rows.setPrefHeight(80);
            VBox.setVgrow(rows, Priority.ALWAYS);
            box.getChildren().add(rows);
        }
        ScrollPane scroller = new ScrollPane(box);
        scroller.setFitToWidth(true);
        scroller.setFitToHeight(true);
        return scroller;
    }

    private static Node sql(Step step) {
        SqlArea area = new SqlArea();
        area.display(step);
        return area.framed("step-sql");
    }

    private static TableColumn<RunState.Row, RunState.Progress> stepColumn() {
        TableColumn<RunState.Row, RunState.Progress> column = new TableColumn<>("Step");
        column.setSortable(false);
        column.setPrefWidth(300);
        column.setCellValueFactory(cell -> cell.getValue().progress());
        column.setCellFactory(unused -> new TableCell<>() {
            @Override
            protected boolean isItemChanged(RunState.Progress before, RunState.Progress now) {
                return true;
            }

            @Override
            protected void updateItem(RunState.@Nullable Progress progress, boolean empty) {
                super.updateItem(progress, empty);
                setText(
                        progress == null || empty
                                ? null
                                : getTableView()
                                        .getItems()
                                        .get(getIndex())
                                        .step()
                                        .title());
                setGraphic(progress == null || empty ? null : icon(progress));
                setTooltip(getText() == null ? null : new Tooltip(getText()));
            }
        });
        return column;
    }

    private static TableColumn<RunState.Row, String> column(
            String title, double width, Function<RunState.Progress, String> text) {
        TableColumn<RunState.Row, String> column = new TableColumn<>(title);
        column.setSortable(false);
        column.setMinWidth(width);
        column.setMaxWidth(width);
        column.setCellValueFactory(cell -> cell.getValue().progress().map(text));
        return column;
    }

    private static Node icon(RunState.Progress progress) {
        if (progress.state() == CardRun.State.DONE && progress.remark().isPresent()) {
            return Controls.styled(new FontIcon(MaterialDesignA.ALERT), "warning");
        }
        Ikon ikon = switch (progress.state()) {
            case WAITING -> MaterialDesignC.CIRCLE_OUTLINE;
            case RUNNING -> MaterialDesignP.PLAY_CIRCLE;
            case DONE -> MaterialDesignC.CHECK_CIRCLE;
            case FAILED -> MaterialDesignC.CLOSE_CIRCLE;
            case SKIPPED -> MaterialDesignM.MINUS_CIRCLE_OUTLINE;
        };
        return Controls.styled(new FontIcon(ikon), EnumSpelling.of(progress.state()));
    }

    private static String changes(RowCounts rows) {
        return Stream.of(
                        Wording.change("+", rows.added()),
                        Wording.change("~", rows.changed()),
                        Wording.change("−", rows.removed()))
                .filter(not(String::isEmpty))
                .collect(joining("  "));
    }
}
