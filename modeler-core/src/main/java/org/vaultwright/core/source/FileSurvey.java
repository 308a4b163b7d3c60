package org.vaultwright.core.source;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.CsvOptions;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.plan.FileScan;
import org.vaultwright.core.plan.FileScan.Layout;
import org.vaultwright.core.plan.LoadedSourceTraits;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.run.Database;
import org.vaultwright.core.run.Rows;

/**
 * One pass over files of one layout, which counts their rows, finds those that the reader can't take
 * as they lie, and those with dates or numbers that aren't plain.
 */
record FileSurvey(Database reader, ResolvedSource source) {
    /**
     * What the pass found in one file.
     *
     * @param regular whether it has nothing but rows of data, each of the header's width
     * @param respelled the columns with a value that isn't plain
     * @param evidence of the other columns' decimal points
     */
    record Result(
            ExaminedFile examined, boolean regular, List<TypedColumn> respelled, List<NotationEvidence> evidence) {
        static Result withoutRows(ExaminedFile file) {
            return new Result(file, true, List.of(), List.of());
        }

        Result with(ExaminedFile changed) {
            return new Result(changed, regular, respelled, evidence);
        }
    }

    /** The results of a file's row begin with these, and go on with three for each column. */
    private static final int FILE = 0;

    private static final int ROWS = 1;
    private static final int IRREGULAR_ROWS = 2;
    private static final int ROWS_WITH_NUL = 3;
    private static final int FIRST_OF_COLUMNS = 4;

    /** Throws a {@link Failure} if the reader can't get through. It fails on line breaks in values unless it reads serially. */
    List<Result> of(List<ExaminedFile> files, boolean serially) {
        Layout layout = files.get(0).layout();
        List<TypedColumn> columns = spelledColumns(source).stream()
                .filter(column -> layout.header().contains(column.name()))
                .toList();
        List<String> measures = new ArrayList<>(List.of(
                "file_index", "count(*)", "count_if(" + irregular(layout) + ")", "count_if(" + hasNul(layout) + ")"));
        columns.forEach(column -> measures.addAll(measuresOf(layout, column)));
        if (layout.format().isUsersText()) {
            // The reader checks the encoding of those fields only that a query uses.
            measures.add("count_if(" + ReaderSql.hasValue(layout) + ")");
        }
        Map<Long, List<@Nullable String>> counts = new HashMap<>();
        reader.query("select " + String.join(",\n", measures) + "\nfrom " + scan(layout, files, serially)
                        + "\ngroup by 1")
                .rows()
                .forEach(row -> counts.put(Rows.number(row, FILE), row));
        List<Result> results = new ArrayList<>();
        for (ExaminedFile file : files) {
            List<@Nullable String> row = counts.get((long) results.size());
            results.add(numbered(row == null ? Result.withoutRows(file) : resultOf(file, columns, row)));
        }
        return results;
    }

    /** How many values aren't plain; one whose point could part thousands; and one whose point could not. */
    private List<String> measuresOf(Layout layout, TypedColumn column) {
        String value = ReaderSql.value(layout, column.name(), source.card().csv());
        String notPlain = "count_if(%s <> '' and not %s)"
                .formatted(
                        value,
                        ReaderSql.matches(value, PlainSpelling.of(column.type()).orElseThrow()));
        if (column.type().isTime()) {
            return List.of(notPlain, "null", "null");
        }
        // The first test is much quicker than the second, and few values pass it.
        String isLone = "case when strlen(%1$s) - instr(%1$s, '.') = 3 and strlen(%1$s) > 4 then %2$s else false end"
                .formatted(value, ReaderSql.matches(value, PlainSpelling.LONE_POINT));
        return List.of(
                notPlain,
                "any_value(%s) filter (where %s)".formatted(value, isLone),
                "any_value(%s) filter (where contains(%1$s, '.') and not %s)".formatted(value, isLone));
    }

    private Result resultOf(ExaminedFile file, List<TypedColumn> columns, List<@Nullable String> row) {
        List<TypedColumn> respelled = new ArrayList<>();
        List<NotationEvidence> evidence = new ArrayList<>();
        int index = FIRST_OF_COLUMNS;
        for (TypedColumn column : columns) {
            if (Rows.number(row, index) > 0 || isDeclaredOtherwise(file, column)) {
                respelled.add(column);
            } else if (!column.type().isTime()) {
                evidence.add(new NotationEvidence(
                        column, LoadedSourceTraits.Proof.NUMBERS, row.get(index + 2), null, null, row.get(index + 1)));
            }
            index += 3;
        }
        ExaminedFile counted = file.withRows(Rows.number(row, ROWS))
                .withLayout(file.layout().withMayHoldNul(Rows.number(row, ROWS_WITH_NUL) > 0));
        return new Result(counted, Rows.number(row, IRREGULAR_ROWS) == 0, respelled, evidence);
    }

    /** Only the columns that are read, since a Parquet scan decodes no others. */
    private String hasNul(Layout layout) {
        List<String> values = layout.header().stream()
                .filter(source::reads)
                .map(column -> ReaderSql.value(layout, column, CsvOptions.BLANK))
                .toList();
        return values.isEmpty() ? "false" : "contains(concat(" + String.join(", ", values) + "), chr(0))";
    }

    /**
     * A padded scan passes in silence over a last row that opens with a quote and never closes it. So a
     * file with more lines than rows is scanned once more, as the load will, which fails on such a row.
     */
    private Result numbered(Result result) {
        ExaminedFile file = result.examined();
        if (file.layout().format() != FileScan.Format.DELIMITED
                || !result.regular()
                || file.file().lastFilledLine() == file.rows() + 1) {
            return result;
        }
        String fields = IntStream.range(0, file.layout().header().size())
                .mapToObj(ReaderSql::field)
                .collect(joining(", "));
        long rowsOfSeveralLines = reader.number("select count_if(regexp_matches(concat(" + fields
                + "), '[\\r\\n]')) from " + ReaderSql.scan(file.layout(), List.of(file.scanned())));
        // Only a reading row by row can tell whether their quotes are meant as such.
        return rowsOfSeveralLines > 0 && source.card().csv().quote().isEmpty()
                ? new Result(file, false, result.respelled(), result.evidence())
                : result.with(file.withLayout(file.layout().withNumbering(FileScan.Numbering.DATA_ROW)));
    }

    /** The delivered dates and numbers. */
    static List<TypedColumn> spelledColumns(ResolvedSource source) {
        return source.delivered().stream()
                .map(ResolvedSource.Need::column)
                .filter(column -> PlainSpelling.of(column.type()).isPresent())
                .toList();
    }

    /** Under the source's own options, what looks plain may mean something else. */
    private boolean isDeclaredOtherwise(ExaminedFile file, TypedColumn column) {
        CsvOptions options = source.card().csv();
        return !file.typedColumns().contains(column.name())
                && (column.type().isTime()
                        ? !options.dateFormat().isEmpty()
                        : options.decimalMark().equals(","));
    }

    /**
     * The reader drops a row's empty fields beyond the last column without a word. So it is given one
     * column more, and asked for NULL where a field is missing but not where it is empty.
     */
    private static String scan(Layout layout, List<ExaminedFile> files, boolean serially) {
        return layout.format() == FileScan.Format.DELIMITED
                ? ReaderSql.delimited(
                        layout,
                        ExaminedFile.paths(files),
                        layout.header().size() + 1,
                        ", null_padding = true, nullstr = chr(1), parallel = " + !serially)
                : ReaderSql.scan(layout, ExaminedFile.paths(files));
    }

    private static String irregular(Layout layout) {
        if (layout.format() != FileScan.Format.DELIMITED) {
            return "false";
        }
        int width = layout.header().size();
        String first = ReaderSql.field(0);
        String suspects = layout.header().stream()
                .filter(not(Name.EMPTY::equals))
                .map(name -> name.text().replaceAll("[\\p{Punct}]", "\\\\$0"))
                .collect(joining("|", FooterRows.TOTAL + "|\\x{FEFF}?\"? *(", ") *\"?"));
        return ReaderSql.field(width - 1) + " is null or " + ReaderSql.field(width) + " is not null or "
                + ReaderSql.matches(first, width == 1 ? " +" : suspects);
    }
}
