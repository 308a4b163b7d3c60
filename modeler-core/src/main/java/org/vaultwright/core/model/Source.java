package org.vaultwright.core.model;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;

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
        @Keyed List<TypedColumn> columns,
        @Keyed List<Calculation> derived,
        BadRows badRows,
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
            List.of(),
            List.of(),
            BadRows.STOP,
            "",
            CsvOptions.BLANK);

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

    /** Whether it says where its rows come from. */
    public boolean namesItsRows() {
        return !(file + table + query).isBlank();
    }

    @Override
    public CardKind cardKind() {
        return CardKind.SOURCE;
    }
}
