package org.vaultwright.core.run.inspect;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.vaultwright.core.model.value.DeclaredKeys;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.SchemaState;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.Table;
import org.vaultwright.core.run.Cancellation;
import org.vaultwright.core.run.Database;
import org.vaultwright.core.run.Databases;
import org.vaultwright.core.run.Rows;
import org.vaultwright.core.run.browse.ListedColumn;
import org.vaultwright.core.run.browse.ListedTable;
import org.vaultwright.core.run.browse.RelationBrowser;
import org.vaultwright.core.source.Extractions;
import org.vaultwright.core.source.SourceEvidence;
import org.vaultwright.core.source.SourceSampler;
import org.vaultwright.core.source.TableName;

/** Looks at stored tables, and changes none. */
public record TableBrowser(Databases databases) {

    public RelationBrowser rows(Name connection, ListedTable table) {
        Database database = databases.of(connection);
        return databases.isOnlyRead(connection)
                ? Extractions.excerpt(
                        databases, Extractions.ofTable(connection, database, exactName(connection, table)))
                : new RelationBrowser(database, exactName(connection, table));
    }

    /** Unlike {@link ListedTable#sql}, this holds for a table that is named by a reserved word. */
    private String exactName(Name connection, ListedTable table) {
        Database database = databases.of(connection);
        return (table.schema().isEmpty() ? "" : database.quoted(table.schema()) + ".") + database.quoted(table.name());
    }

    /** Of the sources that read a table, by their names. A table that is named without its schema must be the only one of that name. */
    public Map<Name, DeclaredKeys> declaredKeys(List<ResolvedSource> sources) {
        Map<Name, List<ListedTable>> listed = new HashMap<>();
        Map<Name, DeclaredKeys> keys = new HashMap<>();
        for (ResolvedSource source : sources) {
            if (source.location() instanceof ResolvedSource.InTable read) {
                List<ListedTable> alike = listed.computeIfAbsent(read.connection(), this::tables).stream()
                        .filter(table -> TableName.means(read.table(), Name.of(table.schema()), Name.of(table.name())))
                        .toList();
                alike.stream()
                        .filter(table -> alike.size() == 1 || table.sql().equals(read.table()))
                        .findFirst()
                        .ifPresent(table -> keys.put(
                                source.name(), databases.of(read.connection()).keysOf(table.schema(), table.name())));
            }
        }
        return keys;
    }

    public List<ListedColumn> columns(Name connection, ListedTable table) {
        Database database = databases.of(connection);
        DeclaredKeys keys = database.keysOf(table.schema(), table.name());
        return database.describe("select * from " + exactName(connection, table)).stream()
                .map(column -> new ListedColumn(
                        column.label(),
                        column.type(),
                        keys.primary().contains(Name.of(column.label())),
                        keys.referencedBy(Name.of(column.label()))))
                .toList();
    }

    /** Leaves out what is missing, and views, which can't be counted without computing them. */
    public Map<CardId, Long> rowCounts(List<? extends Table> tables) {
        Map<CardId, Long> counts = new HashMap<>();
        tables.stream()
                .filter(table -> !table.isView())
                .collect(groupingBy(Table::home))
                .forEach((home, ofModel) -> {
                    Database database = databases.of(home.connection());
                    Map<Name, SchemaState.StoredTable> stored = new SchemaReader(database, home).tables();
                    List<? extends Table> counted = ofModel.stream()
                            .filter(table -> stored.containsKey(table.name())
                                    && !requireNonNull(stored.get(table.name())).isView())
                            .toList();
                    List<Long> rows = database.counts(counted.stream()
                            .map(table -> "select 1 as one from " + database.table(home.schema(), table.name()))
                            .toList());
                    IntStream.range(0, counted.size())
                            .forEach(index -> counts.put(counted.get(index).id(), rows.get(index)));
                });
        return counts;
    }

    public List<ListedTable> tables(Name connection) {
        Database database = databases.of(connection);
        return database.tables().rows().stream()
                .map(row -> new ListedTable(
                        Rows.text(row, 0),
                        Rows.text(row, 1),
                        Boolean.parseBoolean(row.get(2)),
                        (Rows.text(row, 0).isEmpty() ? "" : spelled(database, Rows.text(row, 0)) + ".")
                                + spelled(database, Rows.text(row, 1))))
                .toList();
    }

    private static String spelled(Database database, String label) {
        Name name = Name.of(label);
        boolean plain = name.isIdentifier()
                && !Character.isDigit(label.charAt(0))
                && database.backend().stored(name).equals(label);
        boolean folds = database.backend().stored(Name.of(name.folded())).equals(label);
        return !plain ? '"' + label.replace("\"", "\"\"") + '"' : folds ? name.folded() : label;
    }

    /** Reads the sources for a proposal. One that can't be read throws a {@link Failure}. */
    public static List<SourceEvidence> evidenceOf(
            ResolvedProject project, List<ResolvedSource> sources, Cancellation cancellation) {
        SourceSampler sampler = new SourceSampler(project, cancellation);
        try (Databases databases = Databases.reading(project, cancellation)) {
            Map<Name, DeclaredKeys> keys = new TableBrowser(databases).declaredKeys(sources);
            return sources.stream()
                    .map(source -> SourceEvidence.of(
                            sampler.sample(source, SourceEvidence.ROWS_COMPARED),
                            keys.getOrDefault(source.name(), DeclaredKeys.NONE)))
                    .toList();
        }
    }
}
