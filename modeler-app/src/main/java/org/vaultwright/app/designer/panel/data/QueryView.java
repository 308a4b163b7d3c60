package org.vaultwright.app.designer.panel.data;

import java.util.List;
import java.util.Optional;
import javafx.scene.control.ComboBox;
import org.vaultwright.app.designer.inspector.editor.QueryPane;
import org.vaultwright.app.designer.inspector.editor.SqlScope;
import org.vaultwright.app.designer.inspector.form.DropDowns;
import org.vaultwright.app.designer.session.ProjectSession;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.Table;

/** A query of one's own, on any connection. */
final class QueryView extends QueryPane {
    private final ProjectSession session;
    private final ComboBox<Name> connections;
    private String proposed = "";

    QueryView(ProjectSession session, CsvExport export) {
        this(session, export, DropDowns.of("query-connection", "Connection", Name::text));
    }

    private QueryView(ProjectSession session, CsvExport export, ComboBox<Name> connections) {
        super(new SqlScope(session, () -> Optional.ofNullable(connections.getValue()), List::of, List::of));
        this.session = session;
        this.connections = connections;
        addTools(connections, export.button(() -> "query", this::rows));
        setDividerPositions(0.5);
    }

    /** Proposes a query of this table, unless the user has written one. */
    void startFrom(BrowsableRows browsable) {
        DropDowns.offer(connections, Named.names(session.resolved().connections()), Optional.empty());
        if (browsable instanceof BrowsableRows.OfTable listed) {
            propose(listed.connection(), listed.table().sql());
        } else if (browsable.card(session.resolved()).orElse(null) instanceof Table table) {
            propose(table.home().connection(), table.home().schema() + "." + table.name());
        }
    }

    private void propose(Name connection, String table) {
        if (sql().getText().equals(proposed)) {
            proposed = "select *\nfrom " + table;
            sql().display(proposed);
            connections.setValue(connection);
        }
    }
}
