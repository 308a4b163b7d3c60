package org.vaultwright.app.designer.window;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SingleSelectionModel;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.StackPane;
import org.vaultwright.app.designer.inspector.form.FormStyles;
import org.vaultwright.app.designer.inspector.live.PendingScd2Edit;
import org.vaultwright.app.designer.panel.Panel;
import org.vaultwright.app.designer.panel.data.CsvExport;
import org.vaultwright.app.designer.panel.data.DataPanel;
import org.vaultwright.app.designer.panel.data.RelatedRowLinks;
import org.vaultwright.app.designer.panel.history.CorrectionDialogs;
import org.vaultwright.app.designer.panel.history.HistoryPanel;
import org.vaultwright.app.designer.panel.pipeline.PipelinePanel;
import org.vaultwright.app.designer.panel.problems.ProblemsPanel;
import org.vaultwright.app.designer.panel.review.ReviewPanel;
import org.vaultwright.app.designer.panel.run.RowCounting;
import org.vaultwright.app.designer.panel.run.RunController;
import org.vaultwright.app.designer.panel.run.RunPanel;
import org.vaultwright.app.designer.panel.run.UpdateCommands;
import org.vaultwright.app.designer.panel.timeline.TimelinePanel;
import org.vaultwright.app.designer.session.ProjectSession;
import org.vaultwright.app.designer.session.Selection;
import org.vaultwright.app.designer.theme.Controls;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.TableCard;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.ResolvedCard;

/** The tabs below the canvas, and the commands whose results they show. */
public final class Panels extends StackPane {

    /** What the tabs take of the row that they share with the tools. */
    private static final double TABS_WIDTH = 525;

    private final ProjectSession session;
    private final TabPane tabs = new TabPane();
    private final ProblemsPanel problems;
    private final PipelinePanel pipeline;
    private final RunController runs;
    private final DataPanel data;
    private final TimelinePanel timeline;
    private final ReviewPanel review;
    private final UpdateCommands updates;
    private final CorrectionDialogs corrections;
    private final List<Panel> all;

    /** {@code fileChooser} asks where to write, given a suggestion. */
    public Panels(ProjectSession session, PendingScd2Edit whatIf, Function<Path, Optional<Path>> fileChooser) {
        this.session = session;
        runs = new RunController(session, whatIf);
        updates = new UpdateCommands(session, runs, this);
        problems = new ProblemsPanel(session);
        pipeline = new PipelinePanel(session, problems::refused);
        corrections = new CorrectionDialogs(session, runs, this);
        RunPanel run = new RunPanel(session, runs, updates, problems::refused, corrections::tryOut);
        HistoryPanel history = new HistoryPanel(session, corrections);
        timeline = new TimelinePanel(session, whatIf);
        data = new DataPanel(
                session, new CsvExport(session, fileChooser), new RelatedRowLinks(session, (table, hashKey, label) -> {
                    session.select(Selection.of(table));
                    timeline.show(hashKey, label);
                }));
        review = new ReviewPanel(session, whatIf, timeline);
        all = List.of(problems, pipeline, run, data, timeline, review, history);
        setId("panels");
        setMinHeight(Panel.TABS_HEIGHT);
        getStylesheets().addAll(FormStyles.FORMS, FormStyles.of(Panel.class, "panels.css"));
        getChildren().add(tabs);
        tabs.setMinHeight(0);
        for (Panel panel : all) {
            tabs.getTabs().add(panel.tab());
            StackPane.setAlignment(panel.tools(), Pos.TOP_RIGHT);
            getChildren().add(panel.tools());
        }
        runs.runningProperty().addListener((property, before, running) -> {
            if (!running) {
                pipeline.invalidate();
                data.invalidate();
                review.invalidate();
                history.invalidate();
            }
        });
    }

    /** {@code open} runs whenever a panel has something to show that the user has asked for, or its tab is clicked. */
    public void placeIn(ObservableValue<Boolean> isOpen, Runnable open) {
        all.forEach(panel -> panel.placeIn(isOpen, open));
        tabs.addEventHandler(MouseEvent.MOUSE_CLICKED, click -> open.run());
    }

    /** Which tab is in front, from 0. */
    public SingleSelectionModel<Tab> tabs() {
        return tabs.getSelectionModel();
    }

    public void show(int position) {
        all.get(position).bringToFront();
    }

    public ReadOnlyBooleanProperty runningProperty() {
        return runs.runningProperty();
    }

    /** Update in all its forms, and Verify. */
    public UpdateCommands updates() {
        return updates;
    }

    public RowCounting counting() {
        return runs.counting();
    }

    public DataPanel data() {
        return data;
    }

    public void cancel() {
        runs.cancel();
    }

    public void checkModel() {
        problems.check();
    }

    public void reviewChanges() {
        review.invalidate();
        review.bringToFront();
    }

    public void debug() {
        pipeline.show(Optional.empty());
    }

    /** What can be done with a card's rows. */
    public List<MenuItem> actionsOn(CardId card, CardKind kind) {
        // A Linked card has its id in the file that defines it.
        CardId id = session.resolved().card(card).map(ResolvedCard::id).orElse(card);
        List<MenuItem> items = new ArrayList<>();
        if (kind.blank(id.key()) instanceof TableCard) {
            items.add(Controls.item("Show build pipeline", () -> pipeline.show(Optional.of(id))));
            items.add(Controls.item("Update this table", () -> updates.of(id)));
        } else if (kind == CardKind.SOURCE) {
            items.add(Controls.item("Update from this source", () -> updates.of(id)));
            items.add(Controls.item(
                    "Restate…",
                    () -> corrections.restate(
                            id.file(), session.resolved().card(id).map(ResolvedCard::name))));
        }
        if (!items.isEmpty()) {
            items.add(Controls.item("View data", () -> data.show(id)));
        }
        if (kind == CardKind.SCD2) {
            items.add(Controls.item("Show timeline", () -> {
                session.select(Selection.of(id));
                timeline.bringToFront();
            }));
        }
        return items;
    }

    @Override
    protected void layoutChildren() {
        all.forEach(panel -> panel.placeTools(getWidth() - TABS_WIDTH));
        super.layoutChildren();
    }
}
