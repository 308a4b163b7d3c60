package org.vaultwright.app.designer.panel;

import java.util.List;
import java.util.Optional;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.geometry.Pos;
import javafx.scene.control.SingleSelectionModel;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.layout.StackPane;
import org.vaultwright.app.designer.inspector.form.Styles;
import org.vaultwright.app.designer.inspector.live.WhatIf;
import org.vaultwright.app.designer.panel.data.DataPanel;
import org.vaultwright.app.designer.panel.pipeline.PipelinePanel;
import org.vaultwright.app.designer.panel.problems.ProblemsPanel;
import org.vaultwright.app.designer.panel.run.RunPanel;
import org.vaultwright.app.designer.panel.run.Runs;
import org.vaultwright.app.designer.panel.run.Updates;
import org.vaultwright.app.designer.panel.timeline.TimelinePanel;
import org.vaultwright.app.designer.session.Selection;
import org.vaultwright.app.designer.session.Session;
import org.vaultwright.core.resolve.CardId;
import org.vaultwright.core.resolve.Resolved;

/** The tabs below the canvas, and the commands whose results they show. */
public final class Panels extends StackPane {
    /** What the five tabs take of the row that they share with the tools. */
    private static final double TABS_WIDTH = 340;

    private final Session session;

    private final TabPane tabs = new TabPane();
    private final ProblemsPanel problems;
    private final PipelinePanel pipeline;
    private final Runs runs;
    private final DataPanel data;
    private final TimelinePanel timeline;
    private final Updates updates;

    public Panels(Session session, WhatIf whatIf) {
        this.session = session;

        runs = new Runs(session, whatIf);
        updates = new Updates(session, runs, this);
        problems = new ProblemsPanel(session);
        pipeline = new PipelinePanel(session, problems::refused);
        RunPanel run = new RunPanel(session, runs, updates, problems::refused);
        data = new DataPanel(session);
        timeline = new TimelinePanel(session, whatIf);
        setId("panels");
        getStylesheets().addAll(Styles.FORMS, Styles.of(Panels.class, "panels.css"));
        getChildren().add(tabs);
        for (Panel panel : List.of(problems, pipeline, run, data, timeline)) {
            tabs.getTabs().add(panel.tab());
            panel.tools().maxWidthProperty().bind(widthProperty().subtract(TABS_WIDTH));
            StackPane.setAlignment(panel.tools(), Pos.TOP_RIGHT);
            getChildren().add(panel.tools());
        }
        runs.runningProperty().addListener((property, before, running) -> {
            if (!running) {
                pipeline.invalidate();
                data.invalidate();
            }
        });
    }

    /** Which tab is in front, from 0. */
    public SingleSelectionModel<Tab> tabs() {
        return tabs.getSelectionModel();
    }

    public ReadOnlyBooleanProperty runningProperty() {
        return runs.runningProperty();
    }

    /** Update in all its forms, and Verify. */
    public Updates updates() {
        return updates;
    }

    public void cancel() {
        runs.cancel();
    }

    public void checkModel() {
        problems.check();
    }

    public void debug() {
        pipeline.show(Optional.empty());
    }

    public void showPipeline(CardId table) {
        pipeline.show(Optional.of(own(table)));
    }

    public void viewData(CardId card) {
        data.show(own(card));
    }

    public void showTimeline(CardId table) {
        session.select(Selection.of(own(table)));
        timeline.bringToFront();
    }

    /** A Linked card's id in the file that defines it. */
    private CardId own(CardId card) {
        return session.resolved().card(card).map(Resolved::id).orElse(card);
    }
}
