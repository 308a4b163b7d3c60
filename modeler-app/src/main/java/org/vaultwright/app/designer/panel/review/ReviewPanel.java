package org.vaultwright.app.designer.panel.review;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.application.Platform;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;
import org.vaultwright.app.designer.inspector.form.DropDowns;
import org.vaultwright.app.designer.inspector.live.PendingScd2Edit;
import org.vaultwright.app.designer.panel.Panel;
import org.vaultwright.app.designer.panel.timeline.TimelinePanel;
import org.vaultwright.app.designer.session.BackgroundQuery;
import org.vaultwright.app.designer.session.ProjectSession;
import org.vaultwright.app.designer.session.Selection;
import org.vaultwright.app.designer.theme.Controls;
import org.vaultwright.app.text.ChangeWording;
import org.vaultwright.core.diff.GitRevision;
import org.vaultwright.core.file.ProjectFiles;
import org.vaultwright.core.model.value.EnumSpelling;
import org.vaultwright.core.plan.ModelChange;

/** What differs from the last commit or from the database, and what the next update does about it. The canvas marks it too. */
public final class ReviewPanel extends Panel {
    private enum Baseline {
        LAST_COMMIT,
        DATABASE
    }

    private record Review(Optional<ProjectFiles> earlier, List<ModelChange> changes) {}

    private final ProjectSession session;
    private final PendingScd2Edit whatIf;
    private final TimelinePanel timeline;
    private final BackgroundQuery comparing;
    private final BackgroundQuery searching;
    private final ComboBox<Baseline> baseline = DropDowns.of(
            "review-against",
            "Compare with",
            choice -> choice == Baseline.DATABASE ? "Against the database" : "Against the last commit");
    private final Label summary = Controls.label("", "muted");
    private final ListView<ModelChange> list = new ListView<>();
    private Review shown = new Review(Optional.empty(), List.of());

    public ReviewPanel(ProjectSession session, PendingScd2Edit whatIf, TimelinePanel timeline) {
        super("Review");
        this.session = session;
        this.whatIf = whatIf;
        this.timeline = timeline;
        comparing = new BackgroundQuery(session);
        searching = new BackgroundQuery(session);
        list.setId("changes");
        list.setAccessibleText("Changes");
        list.setCellFactory(unused -> new ChangeCell());
        list.setOnKeyPressed(key -> {
            ModelChange selected = list.getSelectionModel().getSelectedItem();
            if (key.getCode() == KeyCode.ENTER && selected != null) {
                session.reveal(selected.place());
            }
        });
        baseline.getItems().setAll(Baseline.values());
        baseline.setValue(GitRevision.covers(session.files().root()) ? Baseline.LAST_COMMIT : Baseline.DATABASE);
        setTools(summary, baseline);
        baseline.valueProperty().addListener((property, before, now) -> invalidate());
        session.revisionProperty().addListener((property, before, now) -> invalidate());
        tab().selectedProperty().addListener((property, before, now) -> {
            // Marks that no longer follow the edits would mislead, and a commit may be made meanwhile.
            if (!now) {
                comparing.cancel();
                session.changesProperty().set(List.of());
                Platform.runLater(this::invalidate);
            }
        });
    }

    @Override
    protected void refresh() {
        Path root = session.files().root();
        boolean withCommit = baseline.getValue() == Baseline.LAST_COMMIT;
        summary.setText("Comparing…");
        comparing.askNext(
                workspace -> {
                    ProjectFiles earlier = withCommit ? GitRevision.read(root, "HEAD") : null;
                    return new Review(Optional.ofNullable(earlier), workspace.diff(List.of(), earlier));
                },
                this::show,
                reason -> {
                    show(new Review(Optional.empty(), List.of()));
                    showEmpty("Nothing to compare with", reason);
                });
    }

    private void show(Review review) {
        shown = review;
        session.changesProperty().set(review.changes());
        summary.setText(review.changes().isEmpty() ? "" : ChangeWording.summary(review.changes()));
        list.getItems().setAll(review.changes());
        if (review.changes().isEmpty()) {
            showEmpty("No changes", "Layout, descriptions and comments are none.");
        } else {
            showContent(list);
        }
    }

    /** Opens the Timeline on a key whose history would change. */
    private void showKey(ModelChange change) {
        Optional<ProjectFiles> earlier = shown.earlier();
        searching.ask(
                workspace -> workspace
                        .histories(List.of(change), earlier.orElse(null))
                        .get(0),
                history -> {
                    session.tell(ChangeWording.of(history));
                    history.examples().stream().findFirst().ifPresent(key -> {
                        session.select(Selection.of(history.table()));
                        earlier.ifPresent(files -> whatIf.compareWith(history.table(), files.project()));
                        timeline.show(key.hash(), key.label());
                    });
                },
                session::tell);
    }

    private final class ChangeCell extends ListCell<ModelChange> {
        ChangeCell() {
            setPrefWidth(0);
            setOnMouseClicked(click -> {
                if (getItem() != null) {
                    session.reveal(getItem().place());
                }
            });
        }

        @Override
        protected void updateItem(@Nullable ModelChange change, boolean empty) {
            super.updateItem(change, empty);
            setGraphic(change == null || empty ? null : row(change));
            setAccessibleText(
                    change == null ? null : EnumSpelling.of(change.effect()) + ": " + ChangeWording.of(change));
        }

        private Node row(ModelChange change) {
            ChangeLine line = new ChangeLine(change);
            line.setPadding(new Insets(0, 4, 0, 10));
            line.getChildren().add(Controls.spacer());
            if (change.mayChangeHistory()) {
                line.getChildren().add(Controls.button("Show a changed key", () -> showKey(change), "fix"));
            }
            Label file = Controls.label(change.place().file().toString(), "muted", "fine");
            file.setMinWidth(Region.USE_PREF_SIZE);
            line.getChildren().add(file);
            return line;
        }

        /** A cell is asked for its height without a width, and its text wraps. */
        @Override
        protected double computePrefHeight(double width) {
            return getGraphic() == null ? 0 : getGraphic().prefHeight(list.getWidth() - 48) + 12;
        }
    }
}
