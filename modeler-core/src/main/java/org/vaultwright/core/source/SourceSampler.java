package org.vaultwright.core.source;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.SourceColumn;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.plan.FileScan;
import org.vaultwright.core.plan.SourceShape;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.run.Cancellation;
import org.vaultwright.core.run.Database;
import org.vaultwright.core.run.Databases;
import org.vaultwright.core.run.Failure;
import org.vaultwright.core.run.Rows;
import org.vaultwright.core.run.browse.RelationBrowser;

/**
 * Shows a source's rows and profiles its columns. The source needs no more than its file, table or
 * query. Where it can't be read, a {@link Failure} is thrown.
 */
public final class SourceSampler {
    /** A table may be of any size, and states its types itself. Files are profiled whole. */
    private static final int TABLE_ROWS_PROFILED = 100_000;

    private final ResolvedProject project;
    private final Cancellation cancellation;

    public SourceSampler(ResolvedProject project, Cancellation cancellation) {
        this.project = project;
        this.cancellation = cancellation;
    }

    public SourceSample sample(ResolvedSource source, int rows) {
        return looking(source, (inspector, untyped) -> {
            SourceShape shape = inspector.shape(untyped);
            if (shape.columns().isEmpty()) {
                return new SourceSample(List.of(), new SourceProfile(source.name(), 0, List.of()));
            }
            RelationBrowser delivered = delivered(inspector, source, shape);
            Database engine = delivered.database();
            String query = "select " + asTexts(shape.columns(), engine) + " from " + delivered.relation()
                    + (source.connection().isEmpty() ? "" : " limit " + TABLE_ROWS_PROFILED);
            return new SourceSample(
                    engine.query("select * from (" + query + ") as sampled limit " + rows)
                            .rows(),
                    profile(source, shape.columns(), engine, query));
        });
    }

    /** Its columns alone, for which a CSV file is read no further than its header. */
    public List<TypedColumn> columns(ResolvedSource source) {
        return looking(source, SourceInspector::columns);
    }

    /** Answers a question on its rows as delivered. The listing lasts no longer than the question. */
    public <T> T browse(ResolvedSource source, Function<RelationBrowser, T> question) {
        return looking(source, (inspector, untyped) -> {
            SourceShape shape = inspector.shape(untyped);
            if (shape.columns().isEmpty()) {
                throw new Failure("The source " + source.name() + " has no rows today.");
            }
            return question.apply(delivered(inspector, source, shape));
        });
    }

    private static RelationBrowser delivered(SourceInspector inspector, ResolvedSource source, SourceShape shape) {
        Database engine = inspector.engine(source);
        return shape.extraction()
                .map(rows -> inspector.excerpt(source, rows))
                .orElseGet(() -> new RelationBrowser(engine, relation(source, shape, engine)));
    }

    /** The model's columns help to find a header, but a look at the rows is most wanted when one of them is wrong. */
    private <T> T looking(ResolvedSource source, BiFunction<SourceInspector, ResolvedSource, T> look) {
        try (Databases databases = Databases.reading(project, cancellation);
                SourceInspector inspector = new SourceInspector(project, databases, cancellation)) {
            try {
                return look.apply(inspector, untyped(source));
            } catch (UnreadableSource e) {
                if (e.columnsSeen().isEmpty()) {
                    throw e;
                }
                return look.apply(inspector, needing(source, List.of()));
            }
        } catch (UnreadableSource e) {
            throw new Failure(String.valueOf(e.getMessage()), e.findings());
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
        List<SourceColumn> paths = source.card().nestedColumns().stream()
                .map(column -> SourceColumn.BLANK.withName(column.name()).withPath(column.path()))
                .toList();
        Source card = source.card().withLoadDate(Source.LoadDate.BLANK).withColumns(paths);
        return new ResolvedSource(source.home(), card, source.location(), needs, null, null, null);
    }

    /** What follows {@code from} to give the columns under their own names. */
    private static String relation(ResolvedSource source, SourceShape shape, Database engine) {
        if (source.connection().isPresent()) {
            return SourceInspector.relation(source, engine) + " as delivered";
        }
        List<String> scans = new ArrayList<>();
        for (FileScan scan : shape.scans()) {
            FileScan.Layout layout = scan.layout();
            if (!layout.header().isEmpty()) {
                String values = Named.names(shape.columns()).stream()
                        .map(column -> ReaderSql.value(
                                        layout, column, source.card().csv()) + " as " + engine.quoted(column.text()))
                        .collect(joining(", "));
                scans.add(
                        "select " + values + " from " + ReaderSql.scan(scan) + " where " + ReaderSql.hasValue(layout));
            }
        }
        return "(" + String.join("\nunion all\n", scans) + ") as delivered";
    }

    private static String asTexts(List<TypedColumn> columns, Database engine) {
        return IntStream.range(0, columns.size())
                .mapToObj(index -> "cast(delivered."
                        + engine.quoted(columns.get(index).name().text()) + " as text) as v" + index)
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
