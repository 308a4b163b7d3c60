package org.vaultwright.core.source;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.vaultwright.core.model.CsvOptions;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.FileScan;
import org.vaultwright.core.plan.FileScan.Layout;

/** How the file reader is asked for a file's fields. The inspection and the load ask in the same words. */
public final class ReaderSql {
    /** The most bytes in one row. */
    static final int WIDEST_ROW = 2_000_000;

    /** The field of a prepared copy that holds a row's number in the original. */
    public static final String POSITION = "row_no";

    /** A row's file, as an index into a list of the scan's files. */
    public static final String FILE_NUMBER = "cast(file_index as integer) + 1";

    private static final int LINE_WIDTH = 100;

    private ReaderSql() {}

    /** The name by which a scan gives the field at this index from 0. Headers never reach the reader. */
    public static String field(int index) {
        return "c" + (index + 1);
    }

    /** A column's field as text: NULL where the layout lacks it, and a key without a number's trailing zeros. */
    public static String value(Layout layout, Name column, CsvOptions options) {
        int index = layout.header().indexOf(column);
        if (index < 0) {
            return "cast(null as text)";
        }
        String text = value(layout, index, options);
        return layout.format() == FileScan.Format.PARQUET && layout.numberKeys().contains(column)
                ? withoutTrailingZeros(text)
                : text;
    }

    /** Takes the text of a stored number. One with an exponent stays as it is. */
    public static String withoutTrailingZeros(String number) {
        return "regexp_replace(" + number + ", '(\\.\\d*[1-9])0*$|\\.0*$', '\\1')";
    }

    /** That field as text, NULL where it is empty or stands for NULL. */
    public static String value(Layout layout, int index, CsvOptions options) {
        // Without the concatenation the reader takes a zoned timestamp's text for neither equal nor unequal to a
        // literal.
        String text = layout.format() == FileScan.Format.PARQUET || layout.format() == FileScan.Format.JSON_LINES
                ? "nullif(cast(" + field(index) + " as text) || '', '')"
                : field(index);
        return options.nullValues().isEmpty()
                ? text
                : "case when " + text + " not in ("
                        + options.nullValues().stream().map(ReaderSql::text).collect(joining(", ")) + ") then " + text
                        + " end";
    }

    /** Whether a row has any value. */
    public static String hasValue(Layout layout) {
        return IntStream.range(0, layout.header().size())
                .mapToObj(index -> value(layout, index, CsvOptions.BLANK))
                .collect(joining(", ", "coalesce(", ") is not null"));
    }

    /** What follows {@code from}. */
    public static String scan(FileScan scan) {
        return scan(
                scan.layout(),
                scan.files().stream().map(FileScan.DataFile::path).toList());
    }

    /** The same with the column {@code ordinality}, where that is what gives a row its number. */
    public static String numberedScan(FileScan scan) {
        return scan(
                scan.layout(),
                scan.files().stream().map(FileScan.DataFile::path).toList(),
                scan.layout().numbering() != FileScan.Numbering.NONE);
    }

    static String scan(Layout layout, List<Path> files) {
        return scan(layout, files, false);
    }

    private static String scan(Layout layout, List<Path> files, boolean isCounted) {
        int width = layout.header().size();
        String fields = IntStream.range(0, width).mapToObj(ReaderSql::field).collect(joining(", "));
        return switch (layout.format()) {
            case PARQUET -> parquet(files) + " as delivered(" + fields + ")";
            case JSON_LINES ->
                jsonLines(layout, files)
                        + (isCounted
                                ? " with ordinality as delivered(" + fields + ", ordinality)"
                                : " as delivered(" + fields + ")");
            case DELIMITED -> delimited(layout, files, width, "") + (isCounted ? " with ordinality" : "");
            case PREPARED -> delimited(layout, files, width, "");
        };
    }

    private static String jsonLines(Layout layout, List<Path> files) {
        return "read_json(" + paths(files)
                + ",\n  format = 'newline_delimited', records = true, compression = 'uncompressed', hive_partitioning = false,\n  columns = "
                + layout.header().stream()
                        .map(key -> text(key.text()) + ": 'text'")
                        .collect(joining(", ", "{", "})"));
    }

    static String parquet(List<Path> files) {
        return "read_parquet(" + paths(files) + ", hive_partitioning = false)";
    }

    static String delimited(Layout layout, List<Path> files, int width, String moreOptions) {
        String columns = Stream.concat(
                        layout.format() == FileScan.Format.PREPARED ? Stream.of(POSITION) : Stream.empty(),
                        IntStream.range(0, width).mapToObj(ReaderSql::field))
                .map(name -> name + ": 'text'")
                .collect(joining(", ", "{", "}"));
        return "read_csv(" + paths(files) + ",\n  auto_detect = false, header = true, delim = "
                + text(layout.delimiter()) + ", " + quoting(layout) + ", compression = 'none',\n"
                + "  hive_partitioning = false, max_line_size = " + WIDEST_ROW + ", columns = " + columns + moreOptions
                + ")";
    }

    public static String quoting(Layout layout) {
        return "quote = %s, escape = %<s".formatted(text(layout.quote()));
    }

    private static String paths(List<Path> files) {
        return list(files.stream().map(file -> text(withoutWildcards(file))));
    }

    /** The reader takes every path for a pattern. */
    public static String withoutWildcards(Path path) {
        return path.toAbsolutePath().toString().replace(File.separatorChar, '/').replaceAll("[*?\\[]", "[$0]");
    }

    public static String list(Stream<String> items) {
        List<String> all = items.toList();
        String line = String.join(", ", all);
        boolean longItems = all.stream().anyMatch(item -> item.length() > LINE_WIDTH / 5);
        return line.length() > LINE_WIDTH && longItems && all.size() > 1
                ? "[\n    " + String.join(",\n    ", all) + "]"
                : "[" + line + "]";
    }

    static String text(String value) {
        return "'" + value.replace("'", "''") + "'";
    }

    static String matches(String text, String regex) {
        return "regexp_full_match(" + text + ", " + text(regex) + ")";
    }
}
