package org.vaultwright.app.cli;

import static java.util.stream.Collectors.joining;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Prints rows in columns. Their widths come from the first rows, so that a long result needn't fit in memory. */
final class TextTable {
    private static final int ROWS_MEASURED = 1000;
    private static final Pattern NUMBER = Pattern.compile("[-+]?[\\d,.]+( s)?|NULL|");

    private final PrintWriter out;
    private final List<String> header;
    private final List<List<String>> waiting = new ArrayList<>();
    private List<UnaryOperator<String>> padding = List.of();
    private long rows;

    TextTable(PrintWriter out, List<String> header) {
        this.out = out;
        this.header = header.stream().map(Terminal::printable).toList();
    }

    void add(List<? extends @Nullable String> row) {
        waiting.add(row.stream().map(Terminal::printable).toList());
        rows++;
        if (waiting.size() == ROWS_MEASURED) {
            flush();
        }
    }

    long rows() {
        return rows;
    }

    /** Prints what has been added. */
    void flush() {
        if (padding.isEmpty()) {
            padding = IntStream.range(0, header.size()).mapToObj(this::padding).toList();
            print(header);
            print(padding.stream().map(pad -> pad.apply("").replace(' ', '-')).toList());
        }
        waiting.forEach(this::print);
        waiting.clear();
    }

    private UnaryOperator<String> padding(int column) {
        List<String> cells = waiting.stream().map(row -> row.get(column)).toList();
        int width = Stream.concat(Stream.of(header.get(column)), cells.stream())
                .mapToInt(String::length)
                .max()
                .orElse(0);
        boolean numbers = !cells.isEmpty() && cells.stream().allMatch(NUMBER.asMatchPredicate());
        return cell -> numbers ? StringUtils.leftPad(cell, width) : StringUtils.rightPad(cell, width);
    }

    private void print(List<String> row) {
        out.println(IntStream.range(0, row.size())
                .mapToObj(i -> padding.get(i).apply(row.get(i)))
                .collect(joining("  "))
                .stripTrailing());
    }
}
