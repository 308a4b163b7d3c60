package org.vaultwright.core.source;

import static java.util.Objects.requireNonNullElse;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.plan.Extraction;
import org.vaultwright.core.plan.Plan;
import org.vaultwright.core.plan.SourceShape;
import org.vaultwright.core.plan.SpellingRules;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.plan.StoredType;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.run.Database;
import org.vaultwright.core.run.Databases;
import org.vaultwright.core.run.ResultColumn;
import org.vaultwright.core.run.browse.RelationBrowser;

/**
 * Says which tables and queries are brought into the embedded engine, and with which columns. They are those of a
 * database that is only read, and those with nested values, which then mean the same whatever holds them.
 */
public final class Extractions {
    private Extractions() {}

    /** For a preview that can't reach the source's database: its columns are taken to be as the model needs them. */
    public static Extraction assumed(ResolvedSource source, SpellingRules rules) {
        String relation = source.location() instanceof ResolvedSource.InTable table
                ? table.table()
                : ExpressionCheck.bracketed(source.card().query());
        return new Extraction(
                source.connection().orElseThrow(),
                "select * from " + relation + " delivered",
                Named.names(source.delivered()),
                source.delivered().stream().map(ResolvedSource.Need::column).toList(),
                rules);
    }

    /** The shape that a table or query with these columns has once it has arrived, if all of them are brought. */
    static SourceShape shape(
            ResolvedSource source, List<ResultColumn> described, Database origin, SpellingRules rules) {
        Source card = source.card();
        List<Name> labels =
                described.stream().map(column -> Name.of(column.label())).toList();
        requireRoots(source, labels);
        List<TypedColumn> columns = new ArrayList<>();
        List<TypedColumn> arriving = new ArrayList<>();
        for (ResultColumn column : described) {
            Name name = Name.of(column.label());
            if (Named.find(card.nestedColumns(), name).isEmpty()) {
                columns.add(TypedColumn.of(name, requireNonNullElse(column.type(), DataType.TEXT)));
                arriving.add(TypedColumn.of(name, arrivingType(column)));
            }
        }
        card.nestedColumns().forEach(column -> column.typed().ifPresent(columns::add));
        card.nestedColumns().forEach(column -> arriving.add(TypedColumn.of(column.name(), DataType.TEXT)));
        Map<Name, StoredType> stored = new HashMap<>();
        arriving.forEach(column -> stored.put(column.name(), new StoredType(column.type(), StoredType.Fit.EXACT)));
        return SourceShape.of(columns)
                .withStoredTypes(stored)
                .withExtraction(Optional.of(of(source, labels, arriving, origin, rules)));
    }

    /** The same, less the columns that nothing reads. A rejected or archived row is kept whole. */
    static SourceShape narrowed(ResolvedSource source, SourceShape shape, Database origin) {
        return shape.withExtraction(shape.extraction().map(whole -> {
            List<TypedColumn> read = whole.columns().stream()
                    .filter(column -> source.reads(column.name()))
                    .toList();
            return read.isEmpty() || source.card().isArchived() || source.card().badRows() == Source.BadRows.REJECT
                    ? whole
                    : of(source, whole.fetched(), read, origin, whole.rules());
        }));
    }

    /** A table of the embedded engine with the first rows of a table or query. */
    public static RelationBrowser excerpt(Databases databases, Extraction rows) {
        String table = "vw_excerpt";
        long count = new Extractor(databases)
                .runFirst(new StepAction.Extract(rows, Plan.FILE_READER, table), RelationBrowser.EXCERPT_ROWS);
        return new RelationBrowser(
                databases.of(Plan.FILE_READER), table + " as delivered", count >= RelationBrowser.EXCERPT_ROWS);
    }

    /** Of every column of a table. {@code relation} is its name in the database's SQL. */
    public static Extraction ofTable(Name connection, Database origin, String relation) {
        String query = "select * from " + relation;
        List<TypedColumn> columns = origin.describe(query).stream()
                .map(column -> TypedColumn.of(Name.of(column.label()), arrivingType(column)))
                .toList();
        return new Extraction(
                connection, query, Named.names(columns), columns, new SpellingRules(Source.BLANK, Set.of(), Set.of()));
    }

    /** Every engine has dates that ours lacks, or spells them in ways of its own. */
    private static DataType arrivingType(ResultColumn column) {
        DataType type = column.type();
        return type == null || !column.exact() || type.isTime() ? DataType.TEXT : type;
    }

    private static Extraction of(
            ResolvedSource source,
            List<Name> labels,
            List<TypedColumn> arriving,
            Database origin,
            SpellingRules rules) {
        Set<Name> roots = new NestedRows(rules).roots();
        List<Name> fetched = labels.stream()
                .filter(label ->
                        roots.contains(label) || Named.find(arriving, label).isPresent())
                .toList();
        String query = fetched.stream()
                .map(label -> "delivered." + origin.quoted(label.text()))
                .collect(joining(", ", "select ", "\nfrom " + SourceInspector.relation(source, origin) + " delivered"));
        return new Extraction(source.connection().orElseThrow(), query, fetched, arriving, rules);
    }

    private static void requireRoots(ResolvedSource source, List<Name> labels) {
        SourceColumnCheck check = new SourceColumnCheck(source, SourceInspector.holder(source));
        List<Finding> missing = new NestedRows(new SpellingRules(source.card(), Set.of(), Set.of()))
                .roots().stream()
                        .filter(not(labels::contains))
                        .map(root -> check.missing(root, source.place(), labels))
                        .toList();
        if (!missing.isEmpty()) {
            throw new UnreadableSource(missing, labels);
        }
    }
}
