package org.vaultwright.app.designer.panel.data;

import java.util.List;
import java.util.Optional;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;
import org.vaultwright.app.designer.inspector.editor.RowsTable;
import org.vaultwright.app.designer.inspector.editor.SqlArea;
import org.vaultwright.app.designer.inspector.form.Boxes;
import org.vaultwright.app.designer.inspector.live.Inquiry;
import org.vaultwright.app.designer.panel.Panel;
import org.vaultwright.app.designer.session.Session;
import org.vaultwright.app.designer.theme.Ui;
import org.vaultwright.app.text.Words;
import org.vaultwright.core.Workspace;
import org.vaultwright.core.model.Name;
import org.vaultwright.core.model.Named;
import org.vaultwright.core.resolve.Resolved;
import org.vaultwright.core.resolve.Table;
import org.vaultwright.core.run.RowSink;
import org.vaultwright.core.run.Rows;

/** A query of one's own, which can change nothing, and its first rows. */
final class QueryView extends SplitPane {
    private static final int MOST_ROWS = 1000;

    private final Session session;
    private final Inquiry inquiry;
    private final SqlArea sql = new SqlArea();
    private final ComboBox<Name> connections = Boxes.of("query-connection", "Connection", Name::text);
    private final Label status = Ui.label("", "muted");
    private final BorderPane result = new BorderPane();
    private String proposed = "";
    private List<Name> columns = List.of();

    QueryView(Session session) {
        this.session = session;
        inquiry = new Inquiry(session);
        sql.setId("query-sql");
        sql.setAccessibleText("Query");
        sql.setWrapText(true);
        sql.complete(List::of, () -> columns);
        sql.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (key.isShortcutDown() && key.getCode() == KeyCode.ENTER) {
                run();
                key.consume();
            }
        });
        Button run = Ui.button("", () -> {
            if (inquiry.busyProperty().get()) {
                inquiry.cancel();
                status.setText("Stopped");
            } else {
                run();
            }
        });
        run.setId("query-run");
        run.textProperty().bind(inquiry.busyProperty().map(busy -> busy ? "Stop" : "Run query"));
        status.setId("query-status");
        BorderPane editor = new BorderPane(sql.framed("step-sql"));
        editor.setBottom(Ui.styled(new HBox(run, connections, Ui.spacer(), status), "footer"));
        getItems().addAll(editor, result);
        setDividerPositions(0.42);
        session.environmentProperty().addListener((property, before, now) -> clear());
        clear();
    }

    /** Proposes a query of this table, unless the user has written one. */
    void startFrom(Optional<Resolved> card) {
        Boxes.offer(connections, Named.names(session.resolved().connections()), Optional.empty());
        card.filter(Table.class::isInstance).ifPresent(table -> {
            columns = Named.names(table.columns());
            if (sql.getText().equals(proposed)) {
                proposed = "select *\nfrom " + table.home().schema() + "." + table.name();
                sql.display(proposed);
                connections.setValue(table.home().connection());
            }
        });
    }

    private void clear() {
        inquiry.cancel();
        status.setText("");
        result.setCenter(Panel.emptyState("A read-only query", "Ctrl+Enter runs it."));
    }

    private void run() {
        Name connection = connections.getValue();
        String statement = sql.getText();
        status.setText("Running…");
        result.setCenter(null);
        inquiry.ask(workspace -> firstRows(workspace, connection, statement), this::show, reason -> {
            status.setText("");
            result.setCenter(Panel.emptyState("The query failed", reason));
        });
    }

    private void show(Rows rows) {
        RowsTable table = new RowsTable("query-result", "Result of the query");
        table.show(rows);
        status.setText((rows.rows().size() == MOST_ROWS ? "First " : "")
                + Words.count(rows.rows().size(), "row"));
        result.setCenter(table);
    }

    private static Rows firstRows(Workspace workspace, @Nullable Name connection, String statement) {
        RowSink.Collecting kept = new RowSink.Collecting();
        try {
            workspace.query(connection, List.of(statement), new RowSink() {
                private int taken;

                @Override
                public void columns(List<String> labels) {
                    kept.columns(labels);
                }

                @Override
                public void row(List<@Nullable String> values) {
                    kept.row(values);
                    if (++taken == MOST_ROWS) {
                        throw new Enough();
                    }
                }
            });
        } catch (Enough enough) {
            // The rest of the result is never fetched.
        }
        return kept.results().stream().findFirst().orElse(Rows.NONE);
    }

    private static final class Enough extends RuntimeException {
        private static final long serialVersionUID = 1;
    }
}
