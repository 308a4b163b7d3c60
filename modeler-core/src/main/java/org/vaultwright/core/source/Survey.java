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
import org.vaultwright.core.model.Name;
import org.vaultwright.core.model.TypedColumn;
import org.vaultwright.core.plan.FileScan;
import org.vaultwright.core.plan.FileScan.Layout;
import org.vaultwright.core.resolve.ResolvedSource;
import org.vaultwright.core.run.Database;
import org.vaultwright.core.run.Rows;

/**
 * One pass over files of one layout, which counts their rows, finds those that the reader can't take
 * as they lie, and those with dates or numbers that aren't plain.
 */
record Survey(Database reader, ResolvedSource source) {
    /**
     * What the pass found in one file.
     *
     * @param regular whether it has nothing but rows of data, each of the header's width
     * @param respelled the columns with a value that isn't plain
     */
    record Result(Examined examined, boolean regular, List<TypedColumn> respelled) {}

    /** Throws a {@link Failure} if the reader can't get through. It fails on line breaks in values unless it reads serially. */
    List<Result> of(List<Examined> files, boolean serially) {
        Layout layout = files.get(0).layout();
        List<TypedColumn> columns = spelledColumns(source);
        List<String> measures =
                new ArrayList<>(List.of("file_index", "count(*)", "count_if(" + irregular(layout) + ")"));
        columns.forEach(column -> measures.add("count_if(" + notPlain(layout, column) + ")"));
        if (layout.format() == FileScan.Format.DELIMITED) {
            // The reader checks the encoding of those fields only that a query uses.
            measures.add("count_if(" + ReaderSql.hasValue(layout) + ")");
        }
        Map<Long, List<@Nullable String>> counts = new HashMap<>();
        reader.query("select " + String.join(",\n", measures) + "\nfrom " + scan(layout, files, serially)
                        + "\ngroup by 1")
                .rows()
                .forEach(row -> counts.put(Rows.number(row, 0), row));
        List<Result> results = new ArrayList<>();
        for (Examined file : files) {
            List<@Nullable String> row = counts.get((long) results.size());
            results.add(numbered(
                    row == null
                            ? new Result(file, true, List.of())
                            : new Result(
                                    file.withRows(Rows.number(row, 1)),
                                    Rows.number(row, 2) == 0,
                                    IntStream.range(0, columns.size())
                                            .filter(index -> Rows.number(row, 3 + index) > 0
                                                    || isDeclaredOtherwise(file, columns.get(index)))
                                            .mapToObj(columns::get)
                                            .toList())));
        }
        return results;
    }

    /**
     * A padded scan passes in silence over a last row that opens with a quote and never closes it. So a
     * file with more lines than rows is scanned once more, as the load will, which fails on such a row.
     */
    private Result numbered(Result result) {
        Examined file = result.examined();
        if (file.layout().format() != FileScan.Format.DELIMITED
                || !result.regular()
                || file.file().lastFilledLine() == file.rows() + 1) {
            return result;
        }
        reader.query("select count_if(" + ReaderSql.hasValue(file.layout()) + ") from "
                + ReaderSql.scan(file.layout(), List.of(file.scanned())));
        return new Result(
                file.withLayout(file.layout().withNumbering(FileScan.Numbering.DATA_ROW)), true, result.respelled());
    }

    /** The delivered dates and numbers. */
    static List<TypedColumn> spelledColumns(ResolvedSource source) {
        return source.delivered().stream()
                .map(ResolvedSource.Need::column)
                .filter(column -> PlainSpelling.of(column.type()).isPresent())
                .toList();
    }

    /** Under the source's own options, what looks plain may mean something else. */
    private boolean isDeclaredOtherwise(Examined file, TypedColumn column) {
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
    private static String scan(Layout layout, List<Examined> files, boolean serially) {
        return layout.format() == FileScan.Format.DELIMITED
                ? ReaderSql.delimited(
                        layout,
                        Examined.paths(files),
                        layout.header().size() + 1,
                        ", null_padding = true, nullstr = chr(1), parallel = " + !serially)
                : ReaderSql.scan(layout, Examined.paths(files));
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
                .collect(joining("|", TableBody.TOTAL + "|\\x{FEFF}?\"? *(", ") *\"?"));
        return ReaderSql.field(width - 1) + " is null or " + ReaderSql.field(width) + " is not null or "
                + ReaderSql.matches(first, width == 1 ? " +" : suspects);
    }

    private String notPlain(Layout layout, TypedColumn column) {
        String value = ReaderSql.value(
                layout, layout.header().indexOf(column.name()), source.card().csv());
        return value + " <> '' and not "
                + ReaderSql.matches(value, PlainSpelling.of(column.type()).orElseThrow());
    }
}
