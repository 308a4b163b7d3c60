package org.vaultwright.core.source;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.DataType;
import org.vaultwright.core.model.Name;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.TypedColumn;
import org.vaultwright.core.plan.FileScan;
import org.vaultwright.core.plan.SourceShape;
import org.vaultwright.core.resolve.ResolvedProject;
import org.vaultwright.core.resolve.ResolvedSource;
import org.vaultwright.core.run.Cancellation;
import org.vaultwright.core.run.Database;
import org.vaultwright.core.run.Databases;
import org.vaultwright.core.run.Rows;

/** Shows a source's first rows and profiles its columns. The source needs no more than its file, table or query. */
public final class SourceSampler {
    /** A table may be of any size, and states its types itself. Files are profiled whole. */
    private static final int TABLE_ROWS_PROFILED = 100_000;

    private final ResolvedProject project;
    private final Cancellation cancellation;

    public SourceSampler(ResolvedProject project, Cancellation cancellation) {
        this.project = project;
        this.cancellation = cancellation;
    }

    /** Throws {@link UnreadableSource} if the source can't be read, or a {@link Failure} if its rows can't. */
    public SourceSample sample(ResolvedSource source, int rows) {
        try (Databases databases = Databases.reading(project, cancellation);
                SourceInspector inspector = new SourceInspector(project, databases, cancellation)) {
            ResolvedSource untyped = untyped(source);
            SourceShape shape = shape(inspector, untyped);
            List<TypedColumn> columns = shape.columns();
            if (columns.isEmpty()) {
                return new SourceSample(List.of(), new SourceProfile(source.name(), 0, List.of()));
            }
            Database engine = inspector.engine(source);
            boolean inFiles = source.connection().isEmpty();
            String query = inFiles ? fromFiles(source, shape) : fromDatabase(source, columns, engine);
            return new SourceSample(
                    engine.query("select * from (" + query + ") as sampled limit " + rows)
                            .rows(),
                    profile(source, columns, engine, query));
        }
    }

    /** The model's columns help to find a header, but a look at the rows is most wanted when one of them is wrong. */
    private static SourceShape shape(SourceInspector inspector, ResolvedSource source) {
        try {
            return inspector.shape(source);
        } catch (UnreadableSource e) {
            if (e.columnsSeen().isEmpty()) {
                throw e;
            }
            return inspector.shape(needing(source, List.of()));
        }
    }

    private static ResolvedSource untyped(ResolvedSource source) {
        return needing(
                source,
                source.delivered().stream()
                        .map(need -> new ResolvedSource.Need(TypedColumn.of(need.name(), DataType.TEXT), need.place()))
                        .toList());
    }

    private static ResolvedSource needing(ResolvedSource source, List<ResolvedSource.Need> needs) {
        Source card = source.card().withLoadDate(Source.LoadDate.BLANK).withColumns(List.of());
        return new ResolvedSource(source.home(), card, source.location(), needs, null, null, null);
    }

    private static String fromFiles(ResolvedSource source, SourceShape shape) {
        List<String> scans = new ArrayList<>();
        for (FileScan scan : shape.scans()) {
            FileScan.Layout layout = scan.layout();
            if (!layout.header().isEmpty()) {
                String values = items(
                        shape.columns(),
                        column -> layout.header().contains(column)
                                ? ReaderSql.value(
                                        layout,
                                        layout.header().indexOf(column),
                                        source.card().csv())
                                : "cast(null as text)");
                scans.add(
                        "select " + values + " from " + ReaderSql.scan(scan) + " where " + ReaderSql.hasValue(layout));
            }
        }
        return String.join("\nunion all\n", scans);
    }

    private static String fromDatabase(ResolvedSource source, List<TypedColumn> columns, Database engine) {
        return "select " + items(columns, column -> "cast(" + engine.quoted(column.text()) + " as text)") + " from "
                + SourceInspector.relation(source) + " as delivered limit " + TABLE_ROWS_PROFILED;
    }

    private static String items(List<TypedColumn> columns, Function<Name, String> value) {
        return IntStream.range(0, columns.size())
                .mapToObj(index -> value.apply(columns.get(index).name()) + " as v" + index)
                .collect(joining(", "));
    }

    private static SourceProfile profile(
            ResolvedSource source, List<TypedColumn> columns, Database engine, String query) {
        String counts = IntStream.range(0, columns.size())
                .mapToObj(index -> "count(v" + index + "), count(distinct v" + index + ")")
                .collect(joining(", "));
        List<@Nullable String> counted = engine.query("select count(*), " + counts + " from (" + query + ") as sampled")
                .rows()
                .get(0);
        long rows = Rows.number(counted, 0);
        Map<String, DataType> proposed = source.connection().isEmpty() ? proposedTypes(engine, query) : Map.of();
        return new SourceProfile(
                source.name(),
                rows,
                IntStream.range(0, columns.size())
                        .mapToObj(index -> new SourceProfile.ColumnProfile(
                                columns.get(index).name(),
                                proposed.getOrDefault(
                                        "v" + index, columns.get(index).type()),
                                rows - Rows.number(counted, 1 + 2 * index),
                                Rows.number(counted, 2 + 2 * index)))
                        .toList());
    }

    /** By the column's name in the query. */
    private static Map<String, DataType> proposedTypes(Database reader, String query) {
        String narrowest = Stream.of(TypeProposal.values())
                .map(type -> "when bool_and(" + type.fits("spelled") + ") then '" + type.name() + "'")
                .collect(joining("\n", "case ", " end"));
        return reader
                .query("select field, " + narrowest + " as proposed from (select distinct * from (" + query
                        + ") unpivot (spelled for field in (columns(*)))) group by field having proposed is not null")
                .rows()
                .stream()
                .collect(Collectors.toMap(
                        row -> Rows.text(row, 0),
                        row -> TypeProposal.valueOf(Rows.text(row, 1)).type()));
    }
}
