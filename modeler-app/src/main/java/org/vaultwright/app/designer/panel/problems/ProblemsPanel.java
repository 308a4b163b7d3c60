package org.vaultwright.app.designer.panel.problems;

import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.javafx.FontIcon;
import org.kordamp.ikonli.materialdesign2.MaterialDesignA;
import org.kordamp.ikonli.materialdesign2.MaterialDesignC;
import org.vaultwright.app.designer.panel.Panel;
import org.vaultwright.app.designer.session.BackgroundQuery;
import org.vaultwright.app.designer.session.ProjectSession;
import org.vaultwright.app.designer.theme.Controls;
import org.vaultwright.app.text.Wording;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.value.EnumSpelling;
import org.vaultwright.core.run.inspect.CheckResult;

/** Every finding of the project as it stands. A click goes to its card and field. */
public final class ProblemsPanel extends Panel {
    private final ProjectSession session;
    private final BackgroundQuery checking;
    private final ListView<Finding> list = new ListView<>();
    private final Label status = Controls.label("", "muted");

    public ProblemsPanel(ProjectSession session) {
        super("Problems");
        this.session = session;
        checking = new BackgroundQuery(session);
        list.setId("problems");
        list.setAccessibleText("Problems");
        list.setCellFactory(unused -> new FindingCell());
        list.setOnKeyPressed(key -> {
            Finding selected = list.getSelectionModel().getSelectedItem();
            if (key.getCode() == KeyCode.ENTER && selected != null) {
                session.reveal(selected.place());
            }
        });
        status.setId("check-status");
        Button stop = Controls.button("Stop", () -> {
            checking.cancel();
            status.setText("");
        });
        stop.visibleProperty().bind(checking.busyProperty());
        stop.managedProperty().bind(stop.visibleProperty());
        setTools(status, stop);
        session.findingsProperty().addListener((property, before, now) -> count());
        session.revisionProperty().map(revision -> subject()).addListener((property, before, now) -> {
            if (!checking.busyProperty().get()) {
                status.setText("");
            }
        });
        session.databasesProperty().addListener((property, before, now) -> session.checked(List.of()));
        count();
    }

    /** Adds what only the connections and the sources can tell. */
    public void check() {
        bringToFront();
        checkUntilCurrent();
    }

    /** An answer that an edit has overtaken is no answer. */
    private void checkUntilCurrent() {
        List<Object> asked = subject();
        status.setText("Checking connections and sources…");
        checking.ask(
                workspace -> workspace.check(List.of(), false),
                checked -> {
                    if (asked.equals(subject())) {
                        take(checked);
                    } else {
                        checkUntilCurrent();
                    }
                },
                status::setText);
    }

    private List<Object> subject() {
        return List.of(session.project(), session.environmentProperty().get());
    }

    private void take(CheckResult checked) {
        session.discover(checked.project().surroundings().discovered());
        session.checked(checked.findings());
        long errors = checked.findings().stream().filter(Finding::isError).count();
        status.setText("Checked: %s, %s"
                .formatted(
                        Wording.count(errors, "error"),
                        Wording.count(checked.findings().size() - errors, "warning")));
    }

    /** Shows the findings that kept another command from its work. */
    public void refused(List<Finding> findings) {
        session.checked(findings);
        status.setText("Nothing was run. Mend the errors first.");
        bringToFront();
    }

    @Override
    protected void refresh() {
        if (session.findings().isEmpty()) {
            showEmpty(
                    "No problems",
                    "The model is checked as you edit. Check model also opens the connections and reads the sources.");
        } else {
            list.getItems().setAll(session.findings());
            showContent(list);
        }
    }

    private void count() {
        List<Finding> findings = session.findings();
        Label badge = Controls.label(
                String.valueOf(findings.size()),
                "count",
                findings.stream().anyMatch(Finding::isError) ? "error" : "warning");
        tab().setGraphic(findings.isEmpty() ? null : badge);
        invalidate();
    }

    private final class FindingCell extends ListCell<Finding> {
        FindingCell() {
            setPrefWidth(0);
            setOnMouseClicked(click -> {
                if (getItem() != null) {
                    session.reveal(getItem().place());
                }
            });
        }

        @Override
        protected void updateItem(@Nullable Finding finding, boolean empty) {
            super.updateItem(finding, empty);
            setGraphic(finding == null || empty ? null : row(finding));
            setAccessibleText(finding == null ? null : EnumSpelling.of(finding.severity()) + ": " + finding.message());
        }

        private Node row(Finding finding) {
            FontIcon icon = Controls.styled(
                    new FontIcon(finding.isError() ? MaterialDesignC.CLOSE_CIRCLE : MaterialDesignA.ALERT),
                    EnumSpelling.of(finding.severity()));
            Label message = Controls.paragraph(finding.message(), "finding-message");
            Label where = Controls.label(
                    finding.place().file() + (finding.line() > 0 ? ":" + finding.line() : "") + "  " + finding.code(),
                    "muted",
                    "fine");
            where.setMinWidth(Region.USE_PREF_SIZE);
            HBox row = Controls.styled(new HBox(icon, message, Controls.spacer(), where), "finding");
            new QuickFixes(session)
                    .of(finding)
                    .ifPresent(fix -> row.getChildren()
                            .add(3, Controls.button(fix.label(), () -> session.attempt(fix.edit()), "fix")));
            return row;
        }

        /** A cell is asked for its height without a width, and its message wraps. */
        @Override
        protected double computePrefHeight(double width) {
            return getGraphic() == null ? 0 : getGraphic().prefHeight(list.getWidth() - 48) + 12;
        }
    }
}
