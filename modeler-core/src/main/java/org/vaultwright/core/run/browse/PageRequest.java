package org.vaultwright.core.run.browse;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which rows of a table to show.
 *
 * @param sortBy a column's label; null for the order of the columns themselves
 */
public record PageRequest(
        long offset,
        int size,
        List<Filter> filters,
        @Nullable String sortBy,
        boolean descending) {
    /**
     * Keeps the rows in which this column, or with null any column, contains the text in any letter case.
     *
     * @param whole the value must be exactly the text
     */
    public record Filter(@Nullable String column, String text, boolean whole) {
        public Filter(@Nullable String column, String text) {
            this(column, text, false);
        }
    }

    public static PageRequest first(int size) {
        return new PageRequest(0, size, List.of(), null, false);
    }
}
