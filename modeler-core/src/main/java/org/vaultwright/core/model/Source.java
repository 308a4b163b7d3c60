package org.vaultwright.core.model;

import static java.util.function.Predicate.not;
import static org.vaultwright.core.model.CardKind.SOURCE;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.shape.Keyed;
import org.vaultwright.core.model.shape.Shorthand;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.TypedColumn;

/** Rows that feed a vault: one of {@code file}, {@code table} and {@code query} says from where. Empty text means not set. */
@RecordBuilder
public record Source(
        Name name,
        String description,
        String file,
        String table,
        String query,
        @Nullable Name connection,
        RecordSource recordSource,
        LoadDate loadDate,
        @Nullable Name orderBy,
        Delivery delivery,
        boolean allowEmpty,
        double maxDeletes,
        boolean optional,
        Dedupe dedupe,
        String deleted,
        String where,
        @Nullable ChangeFeed cdc,
        String each,
        @Keyed List<SourceColumn> columns,
        @Keyed List<Calculation> derived,
        @Keyed List<SourceRule> rules,
        Freshness freshness,
        BadRows badRows,
        @Nullable Archive archive,
        @Refers(to = SOURCE) @Nullable Name history,
        String sheet,
        CsvOptions csv)
        implements Card, SourceBuilder.With {
    public static final Source BLANK = new Source(
            Name.EMPTY,
            "",
            "",
            "",
            "",
            null,
            RecordSource.BLANK,
            LoadDate.BLANK,
            null,
            Delivery.DELTA,
            false,
            0.5,
            false,
            Dedupe.BLANK,
            "",
            "",
            null,
            "",
            List.of(),
            List.of(),
            List.of(),
            Freshness.BLANK,
            BadRows.STOP,
            null,
            null,
            "",
            CsvOptions.BLANK);

    /** The column that holds the operation of a change feed's event. */
    public static final Name OPERATION = Name.of("__op");

    /** The envelope in which a change feed wraps its rows. */
    public enum ChangeFeed {
        DEBEZIUM
    }

    public enum Delivery {
        DELTA,
        FULL
    }

    public enum BadRows {
        STOP,
        REJECT
    }

    /** A fixed text or a column; with neither, the source's name. */
    public record RecordSource(
            @Shorthand String value, @Nullable Name column) {
        public static final RecordSource BLANK = new RecordSource("", null);
    }

    /** A column, or the pattern of a date in the file's name; with neither, the run time. */
    public record LoadDate(@Shorthand @Nullable Name column, String fileName) {
        public static final LoadDate BLANK = new LoadDate(null, "");
    }

    /** Of the rows of one load date that agree in {@code by}, keeps those with the highest value. */
    public record Dedupe(List<Name> by, @Nullable Name keepHighest) {
        public static final Dedupe BLANK = new Dedupe(List.of(), null);
    }

    /** The condition that marks a row as a deletion, that of its change feed included. Empty if there is none. */
    public String deletion() {
        if (cdc == null) {
            return deleted;
        }
        return OPERATION + " = 'd'" + (deleted.isBlank() ? "" : " or (\n" + SqlText.unterminated(deleted) + "\n)");
    }

    /** The SQL that it has computed for each row. */
    public Stream<String> expressions() {
        return Stream.of(
                        derived.stream().map(Calculation::sql),
                        Stream.of(where, deletion()),
                        rules.stream().map(SourceRule::sql))
                .flatMap(sql -> sql)
                .filter(not(String::isBlank));
    }

    /** The columns that have a path. */
    public List<SourceColumn> nestedColumns() {
        return columns.stream().filter(column -> !column.path().isEmpty()).toList();
    }

    /** Whether its rows are taken out of nested values. */
    public boolean unnests() {
        return cdc != null || !each.isEmpty() || !nestedColumns().isEmpty();
    }

    /** Keeps every delivery in the vault's database, less some columns. */
    public record Archive(@Shorthand boolean keep, List<Name> except) {
        public static final Archive BLANK = new Archive(true, List.of());
    }

    public boolean isArchived() {
        return archive != null && archive.keep();
    }

    /** The columns whose types it declares. */
    public List<TypedColumn> typedColumns() {
        return columns.stream().flatMap(column -> column.typed().stream()).toList();
    }

    /** Declares these types too. A column that is listed already keeps its rules. */
    public Source declaring(List<TypedColumn> types) {
        Stream<SourceColumn> listed = columns.stream()
                .map(column -> Named.find(types, column.name())
                        .map(typed -> column.withType(typed.type()))
                        .orElse(column));
        Stream<SourceColumn> added = types.stream()
                .filter(typed -> Named.find(columns, typed.name()).isEmpty())
                .map(SourceColumn::of);
        return withColumns(Stream.concat(listed, added).toList());
    }

    /** What decides how its rows are read. Text is left unsaid, as stored fingerprints have it. */
    public Source withoutRules() {
        return withRules(List.of())
                .withFreshness(Freshness.BLANK)
                .withColumns(columns.stream()
                        .filter(column -> column.typed().isPresent())
                        .map(column -> column.withRequired(false)
                                .withValues(List.of())
                                .withType(DataType.TEXT.equals(column.type()) ? null : column.type()))
                        .toList());
    }

    /** Whether it says where its rows come from. */
    public boolean namesItsRows() {
        return !(file + table + query).isBlank();
    }

    @Override
    public CardKind cardKind() {
        return CardKind.SOURCE;
    }
}
