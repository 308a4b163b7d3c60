package org.vaultwright.core.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A query's result. Each value is text in one spelling for all engines, or null. */
public record Rows(List<String> columns, List<List<@Nullable String>> rows) {
    public static final Rows NONE = new Rows(List.of(), List.of());

    /** A value that the query never leaves NULL. */
    public static String text(List<@Nullable String> row, int column) {
        return requireNonNull(row.get(column));
    }

    /** A whole number; NULL counts as 0. */
    public static long number(List<@Nullable String> row, int column) {
        return Long.parseLong(requireNonNullElse(row.get(column), "0"));
    }

    /** The values of the first column, less the NULLs. */
    public List<String> firstColumn() {
        return rows.stream().flatMap(row -> Stream.ofNullable(row.get(0))).toList();
    }
}
