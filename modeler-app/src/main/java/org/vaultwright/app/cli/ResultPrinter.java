package org.vaultwright.app.cli;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.vaultwright.app.text.Words;
import org.vaultwright.core.run.RowSink;

/** Prints the results of queries as they arrive. */
interface ResultPrinter extends RowSink, AutoCloseable {
    /** Ends the last result. */
    @Override
    void close();

    final class AsTable implements ResultPrinter {
        private final PrintWriter out;
        private @Nullable TextTable table;

        AsTable(PrintWriter out) {
            this.out = out;
        }

        @Override
        public void columns(List<String> labels) {
            if (table != null) {
                close();
                out.println();
            }
            table = new TextTable(out, labels);
        }

        @Override
        public void row(List<@Nullable String> values) {
            requireNonNull(table).add(values);
        }

        @Override
        public void close() {
            if (table != null) {
                table.flush();
                out.println("(" + Words.count(table.rows(), "row") + ")");
            }
        }
    }

    /** NULL is an empty field, and an empty text is {@code ""}. An empty line parts two results. */
    final class AsCsv implements ResultPrinter {
        /** After a sign, only digits and their separators are harmless: a number, or a phone number. */
        private static final Pattern FORMULA =
                Pattern.compile("\\s*(?:[=@]|[-+](?![\\d\\s().,/-]*(?:[eE][-+]?\\d+)?$|Infinity$))");

        private static final Pattern NEEDS_QUOTES = Pattern.compile("^$|[\",;\\t\\r\\n]|^\\s|\\s$");

        private final PrintWriter out;
        private final boolean exact;
        private boolean begun;

        AsCsv(PrintWriter out, boolean exact) {
            this.out = out;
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
            out.print(values.stream().map(this::field).collect(joining(",", "", "\n")));
        }

        @Override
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

    final class AsJson implements ResultPrinter {
        private final PrintWriter out;
        private boolean begun;
        private boolean hasRows;

        AsJson(PrintWriter out) {
            this.out = out;
        }

        @Override
        public void columns(List<String> labels) {
            out.print((begun ? "]},\n " : "[") + "{\"columns\": " + array(labels) + ", \"rows\": [");
            begun = true;
            hasRows = false;
        }

        @Override
        public void row(List<@Nullable String> values) {
            out.print((hasRows ? ",\n  " : "\n  ") + array(values));
            hasRows = true;
        }

        @Override
        public void close() {
            out.print(begun ? "]}]\n" : "");
        }

        private static String array(List<? extends @Nullable String> values) {
            return values.stream()
                    .map(value -> value == null
                            ? "null"
                            : '"'
                                    + String.valueOf(
                                            JsonStringEncoder.getInstance().quoteAsString(value))
                                    + '"')
                    .collect(joining(", ", "[", "]"));
        }
    }
}
