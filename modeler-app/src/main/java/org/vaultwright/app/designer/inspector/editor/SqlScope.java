package org.vaultwright.app.designer.inspector.editor;

import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.vaultwright.app.designer.session.ProjectSession;
import org.vaultwright.core.Workspace;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.RefMarks;
import org.vaultwright.core.resolved.ModelLocation;
import org.vaultwright.core.resolved.ResolvedConnection;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.Table;
import org.vaultwright.core.run.Failure;
import org.vaultwright.core.run.RowSink;
import org.vaultwright.core.run.browse.ListedTable;

/**
 * What a piece of SQL can name, and where it runs.
 *
 * @param connection empty for an expression, which runs nowhere by itself
 * @param tables those that {@code ref()} can name
 * @param columns those that are known without a table
 */
public record SqlScope(
        ProjectSession session,
        Supplier<Optional<Name>> connection,
        Supplier<List<Table>> tables,
        Supplier<List<Name>> columns) {
    /** The tables that its database holds. None while that is still being asked. */
    List<ListedTable> listed() {
        return connection
                .get()
                .map(name -> session.catalogs().tables(name).found())
                .orElse(List.of());
    }

    /** Of a table that is named by a {@code ref()}, or as its database knows it. */
    List<Name> columnsOf(String written) {
        List<Name> refs = RefMarks.in(written);
        if (!refs.isEmpty()) {
            return refs.stream()
                    .flatMap(ref -> table(ref).stream())
                    .flatMap(table -> Named.names(table.columns()).stream())
                    .toList();
        }
        return listed().stream()
                .filter(table ->
                        table.sql().equalsIgnoreCase(written) || table.name().equalsIgnoreCase(written))
                .flatMap(table -> connection.get().stream()
                        .flatMap(name -> session.catalogs().columns(name, table).found().stream()))
                .map(column -> Name.of(column.name()))
                .toList();
    }

    /** The work that writes a query's rows to a sink. It runs where the tables of its {@code ref()}s are, and can change nothing. */
    BiConsumer<Workspace, RowSink> rowsOf(String sql) {
        List<Table> known = tables.get();
        Optional<Name> own = connection.get();
        return (workspace, sink) -> {
            Function<Name, ModelLocation> homeOf = ref -> table(known, ref)
                    .map(Table::home)
                    .orElseThrow(() -> new Failure("There is no table " + ref + " for ref() to name."));
            ResolvedProject project = workspace.resolved();
            List<ResolvedConnection> read = RefMarks.in(sql).stream()
                    .flatMap(ref -> project.connection(homeOf.apply(ref).connection()).stream())
                    .toList();
            if (!read.stream().allMatch(each -> each.isSameDatabaseAs(read.get(0)))) {
                throw new Failure(
                        "It reads tables of two databases, which only an update brings together. Update it, and view its data.");
            }
            String runnable = RefMarks.replace(sql, ref -> homeOf.apply(ref).schema() + "." + ref);
            workspace.query(
                    read.stream()
                            .map(ResolvedConnection::name)
                            .findFirst()
                            .or(() -> own)
                            .orElse(null),
                    List.of(runnable),
                    sink);
        };
    }

    private Optional<Table> table(Name ref) {
        return table(tables.get(), ref);
    }

    private static Optional<Table> table(List<Table> among, Name ref) {
        return among.stream().filter(table -> table.relations().contains(ref)).findFirst();
    }
}
