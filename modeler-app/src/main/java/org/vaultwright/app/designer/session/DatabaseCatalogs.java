package org.vaultwright.app.designer.session;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.LongProperty;
import javafx.beans.property.ReadOnlyLongProperty;
import javafx.beans.property.SimpleLongProperty;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.run.browse.ListedColumn;
import org.vaultwright.core.run.browse.ListedTable;
import org.vaultwright.core.run.inspect.TableBrowser;

/** The tables and columns of the project's connections. Each is read when it is first asked for, and kept until it is forgotten. */
public final class DatabaseCatalogs {
    /** What was found or, while nothing is, why. */
    public record Answer<T>(List<T> found, String remark) {}

    private record TableOf(Name connection, ListedTable table) {}

    private final ProjectSession session;
    private final Map<Name, Answer<ListedTable>> tables = new HashMap<>();
    private final Map<TableOf, Answer<ListedColumn>> columns = new HashMap<>();
    private final LongProperty revision = new SimpleLongProperty();

    DatabaseCatalogs(ProjectSession session) {
        this.session = session;
    }

    /** Goes up when an answer has come, or is to be asked for again. */
    public ReadOnlyLongProperty revisionProperty() {
        return revision;
    }

    public Answer<ListedTable> tables(Name connection) {
        return answer(tables, connection, "No tables", browser -> browser.tables(connection));
    }

    public Answer<ListedColumn> columns(Name connection, ListedTable table) {
        return answer(
                columns, new TableOf(connection, table), "No columns", browser -> browser.columns(connection, table));
    }

    /** Has everything about the connection read again by whoever shows it. */
    public void refresh(Name connection) {
        forget(connection);
        revision.set(revision.get() + 1);
    }

    void forget(Name connection) {
        tables.remove(connection);
        columns.keySet().removeIf(table -> table.connection().equals(connection));
    }

    @SuppressWarnings("ReferenceEquality") // An answer counts only for the very question that still stands.
    private <K, T> Answer<T> answer(
            Map<K, Answer<T>> known, K key, String none, Function<TableBrowser, List<T>> question) {
        Answer<T> had = known.get(key);
        if (had != null) {
            return had;
        }
        Answer<T> waiting = new Answer<>(List.of(), "Reading…");
        Consumer<Answer<T>> take = answer -> {
            if (known.get(key) == waiting) {
                known.put(key, answer);
                revision.set(revision.get() + 1);
            }
        };
        known.put(key, waiting);
        new BackgroundQuery(session)
                .ask(
                        workspace -> workspace.browsing(question),
                        found -> take.accept(new Answer<>(found, found.isEmpty() ? none : "")),
                        reason -> take.accept(new Answer<>(List.of(), reason)));
        return waiting;
    }
}
