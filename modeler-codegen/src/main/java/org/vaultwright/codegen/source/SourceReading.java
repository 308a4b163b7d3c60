package org.vaultwright.codegen.source;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.dialect.Dialects;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.plan.Extraction;
import org.vaultwright.core.plan.LoadedSourceTraits;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.Plan;
import org.vaultwright.core.plan.SourceQuestion;
import org.vaultwright.core.plan.SourceShape;
import org.vaultwright.core.plan.SpellingRules;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.DeliveryRule;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.run.Connectors;
import org.vaultwright.core.source.Extractions;

/**
 * Plans the way from a source's definition to its typed rows. Files are read by the embedded engine,
 * and a table or query by its own connection; where the model lives elsewhere, the rows are copied.
 */
public final class SourceReading {
    private final ModelPlanning planning;
    private final ResolvedSource source;
    private final @Nullable SourceShape shape;
    private final ReadExtent extent;
    private final ColumnAliases aliases;
    private final LoadDates dates;

    private SourceReading(ModelPlanning planning, ResolvedSource source, ReadExtent extent) {
        this(planning, source, planning.request().inspection().of(source), extent);
    }

    private SourceReading(
            ModelPlanning planning, ResolvedSource source, Optional<SourceShape> seen, ReadExtent extent) {
        this.planning = planning;
        this.source = source;
        this.extent = extent;
        this.shape = seen.map(whole -> whole.without(extent.skipped())).orElse(null);
        this.aliases = new ColumnAliases(source, planning.dialect());
        this.dates = new LoadDates(planning, source, shape);
    }

    /** Adds the staging steps that it needs. Empty if no file is left to read, as when an optional source has none today. */
    public static Optional<DeliveryQuery> plan(ModelPlanning planning, ResolvedSource source, ReadExtent extent) {
        return new SourceReading(planning, source, extent).delivery();
    }

    /** The same, whole, for a source that the model doesn't have. */
    public static Optional<DeliveryQuery> plan(ModelPlanning planning, ResolvedSource source, SourceShape shape) {
        return new SourceReading(planning, source, Optional.of(shape), ReadExtent.without(Set.of())).delivery();
    }

    /** For a source that is dated by a column: the name, and the first and the last load date, of each delivery with rows. */
    public static Optional<SourceQuestion> datesQuery(ModelPlanning planning, ResolvedSource source) {
        SourceReading reading = new SourceReading(planning, source, ReadExtent.without(Set.of()));
        if (source.loadDate() == null
                || reading.shape == null
                || reading.shape.columns().isEmpty()) {
            return Optional.empty();
        }
        Optional<String> onlyName = ConstantColumns.deliveryName(source, reading.shape);
        return Optional.of(reading.query((rows, dialect) -> {
            String name = onlyName.map(dialect::text).orElse(DeliveryQuery.NAME);
            String dated = rows.select(List.of(name + " as vw_name", DeliveryQuery.LOAD_TS));
            return "select vw_name, min(vw_load_ts), max(vw_load_ts) from (\n" + dated + "\n) dated group by vw_name";
        }));
    }

    /** For a table or query: the sum of the checksums of its rows up to a load date, and the count of the others. */
    public static String pastQuery(ResolvedProject project, ResolvedSource source, SourceShape shape, Moment through) {
        Dialect dialect = Dialects.in(project).apply(source.connection().orElseThrow());
        SpellingRules rules = SpellingRules.of(project, source, shape.memory());
        TypedRowsQuery rows = new TypedRowsQuery(
                source,
                new DatabaseOrigin(source, shape, rules, dialect, Optional.empty()),
                shape.storedTypes(),
                rules,
                dialect,
                false);
        String isPast = DeliveryQuery.LOAD_TS + " <= " + dialect.timestamp(through);
        return rows.select(List.of(
                "coalesce(" + dialect.sumOfChecksums("case when " + isPast + " then " + rows.checksum() + " end")
                        + ", 0)",
                "count(case when " + isPast + " then null else 1 end)"));
    }

    /** An aggregate over the rows that the source holds now. Empty if it has no file, or only empty ones. */
    public static Optional<SourceQuestion> total(ModelPlanning planning, ResolvedSource source, String aggregate) {
        SourceReading reading = new SourceReading(planning, source, ReadExtent.without(Set.of()));
        if (reading.shape != null && reading.shape.columns().isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(reading.query((rows, dialect) -> {
            rows.keepPresent();
            // With the count beside it, SQL that aggregates nothing is refused and not taken from the first row.
            return rows.select(List.of(Sql.bracketed(aggregate), "count(*)"));
        }));
    }

    private SourceQuestion query(BiFunction<TypedRowsQuery, Dialect, String> sql) {
        Optional<StepAction.Extract> extract = extraction().map(rows -> extract(rows, Plan.FILE_READER));
        Name reader = source.connection().filter(own -> extract.isEmpty()).orElse(Plan.FILE_READER);
        return new SourceQuestion(
                source.name(), extract, reader, sql.apply(rows(reader, extract), planning.dialect(reader)));
    }

    private SpellingRules rules() {
        return SpellingRules.of(
                planning.request().project(), source, shape == null ? LoadedSourceTraits.NONE : shape.memory());
    }

    private Optional<Extraction> extraction() {
        if (shape != null) {
            return shape.extraction();
        }
        return Connectors.needsExtraction(planning.request().project(), source)
                ? Optional.of(Extractions.assumed(source, rules()))
                : Optional.empty();
    }

    private StepAction.Extract extract(Extraction rows, Name reader) {
        String table = reader.equals(Plan.FILE_READER)
                ? planning.dialect(reader).name(planning.scratchName("extract", source.name()))
                : planning.staging("extract", source.name());
        return new StepAction.Extract(rows, reader, table);
    }

    private TypedRowsQuery rows(Name reader, Optional<StepAction.Extract> extract) {
        Dialect dialect = planning.dialect(reader);
        SpellingRules rules = rules();
        RowOrigin origin = source.location() instanceof ResolvedSource.InFiles files
                ? new FileOrigin(source, files, shape, dialect)
                : new DatabaseOrigin(source, shape, rules, dialect, extract.map(StepAction.Extract::into));
        return new TypedRowsQuery(
                source, origin, shape == null ? Map.of() : shape.storedTypes(), rules, dialect, extent.isArchived());
    }

    private Optional<DeliveryQuery> delivery() {
        if (shape != null && source.connection().isEmpty()) {
            if (shape.scans().isEmpty()) {
                return Optional.empty();
            }
            if (shape.scans().stream().allMatch(scan -> scan.layout().header().isEmpty())) {
                return Optional.of(withoutRows());
            }
        }
        Name reader = reader();
        Optional<StepAction.Extract> extract = extraction().map(extraction -> extract(extraction, reader));
        List<Step.Id> extracted = extract.stream()
                .map(action -> planning.add(Phase.STAGE, "Fetch " + source.name(), source, action, List.of()))
                .toList();
        TypedRowsQuery rows = rows(reader, extract);
        extent.from().ifPresent(rows::keepFrom);
        if (extent.isSummed()) {
            rows.addChecksum();
        }
        // After the checksum, so that a new rule has no old row read again.
        rows.judge();
        return Optional.of(
                reader.equals(planning.connection())
                        ? delivery(rows.select(columns(rows::value)), extracted, rows.findsFaults())
                        : copied(reader, rows, extracted));
    }

    private Name reader() {
        return source.connection()
                .filter(own -> extraction().isEmpty())
                .map(own -> planning.reaches(own) ? planning.connection() : own)
                .orElse(planning.dialect().readsFiles() ? planning.connection() : Plan.FILE_READER);
    }

    private DeliveryQuery copied(Name reader, TypedRowsQuery rows, List<Step.Id> after) {
        List<String> values = new ArrayList<>();
        source.needs()
                .forEach(need -> values.add(ChainedQuery.as(
                        rows.value(need.column()), planning.dialect(reader).name(aliases.of(need.name())))));
        standardColumns().forEach(column -> values.add(column.name().text()));
        String table = planning.staging("copy", source.name());
        List<Column> columns = readColumns().stream()
                .map(column -> Column.of(column.name(), column.type(), Column.Role.ATTRIBUTE))
                .toList();
        StepAction create = new StepAction.Execute(List.of(planning.dialect().createStaging(table, columns)));
        Step.Id created =
                planning.add(Phase.STAGE, "Create the staging table for " + source.name(), source, create, List.of());
        StepAction copy = new StepAction.Copy(reader, rows.select(values), null, table, readColumns());
        Step.Id copied = planning.add(
                Phase.STAGE,
                "Copy " + source.name(),
                source,
                copy,
                Stream.concat(Stream.of(created), after.stream()).toList());
        return delivery(fromTable(table), List.of(copied), rows.findsFaults());
    }

    /** Files that are empty to the last byte have no columns for an expression to name. */
    private DeliveryQuery withoutRows() {
        Dialect dialect = planning.dialect();
        String nothing = Sql.list(readColumns().stream()
                .map(column -> ChainedQuery.as(dialect.nullOf(column.type()), dialect.name(column.name()))));
        return delivery(fromTable("(select " + nothing + ") as delivered") + "\nwhere false", List.of(), false);
    }

    private DeliveryQuery delivery(String query, List<Step.Id> after, boolean findsFaults) {
        List<String> fileDates = dates.ofFiles();
        return new DeliveryQuery(
                source,
                aliases,
                query,
                Stream.concat(
                                standardColumns().stream()
                                        .map(column -> column.name().text()),
                                source.needs().stream().map(need -> aliases.sql(need.name())))
                        .toList(),
                new ConstantColumns(planning, source, shape).items(),
                after,
                findsFaults || source.isDated(),
                shape == null ? List.of() : shape.scanned(),
                new DeliveryQuery.Dates(
                        fileDates,
                        Optional.of(planning.run().time()).filter(time -> fileDates.isEmpty()),
                        dates.latest()));
    }

    private String fromTable(String table) {
        return ChainedQuery.select(columns(column -> aliases.sql(column.name())), table);
    }

    private List<String> columns(Function<TypedColumn, String> value) {
        List<String> items = new ArrayList<>();
        standardColumns().stream()
                .map(column -> column.name().text())
                .forEach(name ->
                        items.add(name.equals(DeliveryQuery.FAULT) ? ChainedQuery.as(dates.fault(), name) : name));
        source.needs()
                .forEach(need -> items.add(ChainedQuery.as(value.apply(need.column()), aliases.sql(need.name()))));
        return items;
    }

    /** What the reading engine knows of a row, which is all but the run time. */
    private List<TypedColumn> readColumns() {
        return Stream.concat(
                        source.needs().stream()
                                .map(need -> TypedColumn.of(
                                        aliases.of(need.name()), need.column().type())),
                        standardColumns().stream())
                .toList();
    }

    /** Those that can differ from row to row. */
    private List<TypedColumn> standardColumns() {
        List<TypedColumn> columns = new ArrayList<>();
        BiConsumer<String, DataType> add = (name, type) -> columns.add(TypedColumn.of(Name.of(name), type));
        if (source.isDated()) {
            add.accept(DeliveryQuery.LOAD_TS, DataType.TIMESTAMP);
        }
        if (source.recordSource() != null) {
            add.accept(DeliveryQuery.RECORD_SOURCE, DataType.TEXT);
        }
        if (source.marksDeletions()) {
            add.accept(DeliveryQuery.DELETED, DataType.BOOLEAN);
        }
        add.accept(DeliveryQuery.FAULT, DataType.TEXT);
        IntStream.range(0, DeliveryRule.onRowsOf(source.card()).size())
                .forEach(rule -> add.accept(DeliveryQuery.breaks(rule), DataType.BOOLEAN));
        if (source.connection().isEmpty()) {
            add.accept(DeliveryQuery.PLACE, DataType.TEXT);
        }
        if (ConstantColumns.deliveryName(source, shape).isEmpty()) {
            add.accept(DeliveryQuery.NAME, DataType.TEXT);
        }
        if (source.card().badRows() == Source.BadRows.REJECT) {
            add.accept(DeliveryQuery.ROW_DATA, DataType.TEXT);
        }
        if (extent.isArchived()) {
            add.accept(DeliveryQuery.ARCHIVED, DataType.TEXT);
        }
        if (extent.isSummed()) {
            add.accept(DeliveryQuery.CHECKSUM, DataType.INTEGER);
        }
        return columns;
    }
}
