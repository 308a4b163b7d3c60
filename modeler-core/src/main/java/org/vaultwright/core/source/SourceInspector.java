package org.vaultwright.core.source;

import static java.util.Objects.requireNonNullElse;
import static java.util.function.Predicate.not;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.function.Failable;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.plan.Extraction;
import org.vaultwright.core.plan.FileScan;
import org.vaultwright.core.plan.LoadedSourceTraits;
import org.vaultwright.core.plan.Plan;
import org.vaultwright.core.plan.Planner;
import org.vaultwright.core.plan.SourceShape;
import org.vaultwright.core.plan.SpellingRules;
import org.vaultwright.core.plan.StoredType;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.run.Cancellation;
import org.vaultwright.core.run.Connectors;
import org.vaultwright.core.run.Database;
import org.vaultwright.core.run.Databases;
import org.vaultwright.core.run.Failure;
import org.vaultwright.core.run.ResultColumn;
import org.vaultwright.core.run.RowSink;
import org.vaultwright.core.run.SqlCheck;
import org.vaultwright.core.run.browse.RelationBrowser;

/**
 * Looks at sources before a plan is made. It must stay open while that plan runs, since closing it
 * deletes the prepared copies that the plan reads.
 */
public final class SourceInspector implements AutoCloseable {
    /**
     * What a look at a source found.
     *
     * @param shape beside an error, it has no more than the columns
     */
    public record Result(Optional<SourceShape> shape, List<Finding> findings) {}

    /** All that a look at files depends on. */
    private record Look(
            CardId id,
            Source card,
            ResolvedSource.Location location,
            Set<Name> needed,
            List<TypedColumn> spelled,
            Set<FileScan.DataFile> loaded) {}

    private record Listing(CardId id, Source card, ResolvedSource.Location location) {}

    /** Picks those of a source's files that need no look, since no table will read them. */
    public interface Loaded {
        Loaded NONE = files -> Set.of();

        Set<FileScan.DataFile> among(List<FileScan.DataFile> files);
    }

    private final ResolvedProject project;
    private final Databases databases;
    private final Set<String> databaseFiles;
    private final Cancellation cancellation;
    private final ScratchFolder scratch;
    private final Map<Listing, List<FileScan.DataFile>> listed = new ConcurrentHashMap<>();
    private final Map<Look, FileInspection.Result> scanned = new ConcurrentHashMap<>();

    public SourceInspector(ResolvedProject project, Databases databases, Cancellation cancellation) {
        this.project = project;
        this.databases = databases;
        this.databaseFiles = project.connections().stream()
                .map(connection -> connection.settings().file())
                .filter(not(String::isEmpty))
                .collect(Collectors.toSet());
        this.cancellation = cancellation;
        this.scratch = new ScratchFolder(cancellation);
    }

    /** Several threads may call it at once. A source that doesn't say where its rows are has no shape and no finding. */
    public Result inspect(ResolvedSource source) {
        return inspect(source, LoadedSourceTraits.NONE, Loaded.NONE);
    }

    public Result inspect(ResolvedSource source, LoadedSourceTraits memory, Loaded loaded) {
        // The check of the model has its own findings for both.
        if ((source.location() instanceof ResolvedSource.InFiles files
                        && files.pattern().isBlank())
                || !SqlCheck.of(project, source).isEmpty()) {
            return new Result(Optional.empty(), List.of());
        }
        List<TypedColumn> columns = List.of();
        try {
            SourceShape shape = shape(source, memory, loaded);
            columns = shape.columns();
            List<Finding> warnings = requireColumns(source, shape);
            SourceShape compiled = withExpressions(source, withDeclaredColumns(source, shape));
            return new Result(Optional.of(Extractions.narrowed(source, compiled, engine(source))), warnings);
        } catch (UnreadableSource e) {
            cancellation.check();
            List<TypedColumn> seen = columns.isEmpty() ? asText(e.columnsSeen().stream()) : columns;
            return new Result(seen.isEmpty() ? Optional.empty() : Optional.of(SourceShape.of(seen)), e.findings());
        }
    }

    /** Writes archived rows to a file, and looks at that as at any other. */
    public Result inspect(Planner.ArchiveExport export, Database vault, LoadedSourceTraits memory) {
        ResolvedSource rows = export.source();
        Path file;
        try {
            file = Files.createDirectory(scratch.newFile("")).resolve("archive of " + rows.name() + ".jsonl");
            try (Writer out = Files.newBufferedWriter(file)) {
                vault.stream(export.query(), new RowSink() {
                    @Override
                    public void columns(List<String> labels) {}

                    @Override
                    public void row(List<@Nullable String> values) {
                        Failable.run(() -> out.append(values.get(0)).append('\n'));
                    }
                });
            }
        } catch (IOException | UncheckedIOException e) {
            throw new Failure("The archive of %s can't be written to a temporary file: %s"
                    .formatted(rows.name(), e.getMessage()));
        }
        ResolvedSource inFile = rows.withLocation(
                new ResolvedSource.InFiles(file.resolveSibling(""), String.valueOf(file.getFileName())));
        Result found = inspect(inFile, memory, Loaded.NONE);
        return new Result(
                found.shape().map(shape -> shape.withArchived(Optional.of(new SourceShape.Archived(inFile, shape)))),
                found.findings().stream().filter(Finding::isError).toList());
    }

    /** Its columns, not yet held against the model's. */
    SourceShape shape(ResolvedSource source) {
        return shape(source, LoadedSourceTraits.NONE, Loaded.NONE);
    }

    private SourceShape shape(ResolvedSource source, LoadedSourceTraits memory, Loaded loaded) {
        if (source.location() instanceof ResolvedSource.InFiles location) {
            return inFiles(source, location, memory, loaded);
        }
        List<Finding> unsafe = SqlCheck.of(project, source);
        if (!unsafe.isEmpty()) {
            throw new UnreadableSource(unsafe, List.of());
        }
        try {
            List<ResultColumn> described =
                    engine(source).describe("select * from " + relation(source, engine(source)) + " delivered");
            if (Connectors.needsExtraction(project, source)) {
                return Extractions.shape(source, described, engine(source), SpellingRules.of(project, source, memory))
                        .withMemory(memory);
            }
            List<TypedColumn> columns = new ArrayList<>();
            Map<Name, StoredType> storedTypes = new HashMap<>();
            for (ResultColumn column : described) {
                TypedColumn typed =
                        TypedColumn.of(Name.of(column.label()), requireNonNullElse(column.type(), DataType.TEXT));
                columns.add(typed);
                column.storedType().ifPresent(type -> storedTypes.put(typed.name(), type));
            }
            return SourceShape.of(columns).withStoredTypes(storedTypes).withMemory(memory);
        } catch (Failure e) {
            throw unreadable(source, e);
        }
    }

    /** As in its {@link #shape}, but with no more reading than they take. */
    List<TypedColumn> columns(ResolvedSource source) {
        if (source.location() instanceof ResolvedSource.InFiles location) {
            FileInspection inspection = inspection(source, LoadedSourceTraits.NONE);
            return asText(files(source, location).stream().flatMap(file -> inspection.header(file).stream()));
        }
        return shape(source).columns();
    }

    private List<SourceFile> files(ResolvedSource source, ResolvedSource.InFiles location) {
        FileOptionsCheck.require(source);
        return SourceFiles.of(source, location, databaseFiles);
    }

    private FileInspection inspection(ResolvedSource source, LoadedSourceTraits memory) {
        return new FileInspection(source, SpellingRules.of(project, source, memory), engine(source), scratch);
    }

    private SourceShape inFiles(
            ResolvedSource source, ResolvedSource.InFiles location, LoadedSourceTraits memory, Loaded loaded) {
        List<FileScan.DataFile> all = once(
                listed,
                new Listing(source.id(), source.card(), location),
                () -> FileInspection.listed(files(source, location)));
        Set<FileScan.DataFile> spared = loaded.among(all);
        FileInspection.Result found = once(
                scanned,
                new Look(
                        source.id(),
                        source.card(),
                        location,
                        Set.copyOf(Named.names(source.needs())),
                        FileSurvey.spelledColumns(source),
                        spared),
                () -> inspection(source, memory).inspect(all, spared, memory.proofs()));
        return SourceShape.of(asText(found.scans().stream().flatMap(scan -> scan.layout().header().stream())))
                .withScans(found.scans())
                .withLoaded(all.stream().filter(spared::contains).toList())
                .withMemory(memory.withProofs(found.proofs()));
    }

    /** Unlike {@code computeIfAbsent}, it holds up no other source meanwhile. */
    private static <K, V> V once(Map<K, V> known, K key, Supplier<V> work) {
        V value = known.get(key);
        if (value == null) {
            value = work.get();
            known.put(key, value);
        }
        return value;
    }

    /** Throws for a column that is missing and mustn't be, and gives warnings of the others. */
    private List<Finding> requireColumns(ResolvedSource source, SourceShape shape) {
        if (source.connection().isEmpty()) {
            return new MissingColumns(source, shape, engine(source)).check();
        }
        new SourceColumnCheck(source, holder(source)).require(Named.names(shape.columns()));
        return List.of();
    }

    /** An expression may name a declared field that no object has today. */
    private static SourceShape withDeclaredColumns(ResolvedSource source, SourceShape shape) {
        return source.connection().isPresent() || shape.columns().isEmpty()
                ? shape
                : shape.withColumns(asText(Stream.concat(
                        Named.names(shape.columns()).stream(),
                        Named.names(source.card().columns()).stream())));
    }

    private SourceShape withExpressions(ResolvedSource source, SourceShape shape) {
        if (shape.columns().isEmpty() || source.card().expressions().findAny().isEmpty()) {
            return shape;
        }
        ExpressionCheck expressions =
                source.connection().isEmpty() || shape.extraction().isPresent()
                        ? new ExpressionCheck(source, shape, databases.expressionEngine(), null)
                        : new ExpressionCheck(source, shape, engine(source), relation(source, engine(source)));
        return shape.withStoredTypes(expressions.compile());
    }

    Database engine(ResolvedSource source) {
        return databases.of(source.connection().orElse(Plan.FILE_READER));
    }

    /** The first rows of a source that is extracted. */
    RelationBrowser excerpt(ResolvedSource source, Extraction rows) {
        try {
            return Extractions.excerpt(databases, rows);
        } catch (Failure e) {
            throw unreadable(source, e);
        }
    }

    static String relation(ResolvedSource source, Database engine) {
        return source.location() instanceof ResolvedSource.InTable table
                ? TableName.sql(table.table(), engine)
                : ExpressionCheck.bracketed(source.card().query());
    }

    static UnreadableSource unreadable(ResolvedSource source, Failure failure) {
        return new UnreadableSource(Finding.error(
                "SO010",
                source.place().at(source.location() instanceof ResolvedSource.InTable ? "table" : "query"),
                "%s, which the source %s reads on the connection %s, can't be read: %s",
                holder(source),
                source.name(),
                source.connection().orElseThrow(),
                failure.getMessage()));
    }

    static String holder(ResolvedSource source) {
        return source.location() instanceof ResolvedSource.InTable table ? "The table " + table.table() : "The query";
    }

    private static List<TypedColumn> asText(Stream<Name> names) {
        return names.filter(not(Name.EMPTY::equals))
                .distinct()
                .map(name -> TypedColumn.of(name, DataType.TEXT))
                .toList();
    }

    @Override
    public void close() {
        scratch.close();
    }
}
