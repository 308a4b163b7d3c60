package org.vaultwright.app.text;

import static java.util.stream.Collectors.joining;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.run.RowSink;

/** Writes results as CSV. NULL is an empty field, and an empty text is {@code ""}. An empty line parts two results. */
public class CsvRows implements RowSink {
    /** After a sign, only digits and their separators are harmless: a number, or a phone number. */
    private static final Pattern FORMULA =
            Pattern.compile("\\s*(?:[=@]|[-+](?![\\d\\s().,/-]*(?:[eE][-+]?\\d+)?$|Infinity$))");

    private static final Pattern NEEDS_QUOTES = Pattern.compile("^$|[\",;\\t\\r\\n]|^\\s|\\s$");

    private final PrintWriter out;
    private final char delimiter;
    private final boolean exact;
    private boolean begun;

    /** Unless it is to be {@code exact}, a value that a spreadsheet would run as a formula gets an apostrophe. */
    public CsvRows(PrintWriter out, char delimiter, boolean exact) {
        this.out = out;
        this.delimiter = delimiter;
        this.exact = exact;
    }

    @Override
    public void columns(List<String> labels) {
        out.print(begun ? "\n" : "");
        begun = true;
        row(new ArrayList<@Nullable String>(labels));
    }

    @Override
    public void row(List<@Nullable String> values) {
        out.print(values.stream().map(this::field).collect(joining(String.valueOf(delimiter), "", "\n")));
    }

    public void close() {
        out.flush();
    }

    private String field(@Nullable String value) {
        if (value == null) {
            return "";
        }
        String text = !exact && FORMULA.matcher(value).lookingAt() ? "'" + value : value;
        return NEEDS_QUOTES.matcher(text).find() ? '"' + text.replace("\"", "\"\"") + '"' : text;
    }
}
