package org.vaultwright.core.source;

import static java.util.function.Predicate.not;

import java.util.List;

/**
 * A row as a file has it.
 *
 * @param number the line on which it starts, or its row in a sheet
 * @param cells empty text where there is no value
 */
record FileRow(long number, List<String> cells) {
    /** A line of nothing but spaces is empty too. */
    boolean isEmpty() {
        return cells.size() == 1 ? cells.get(0).isBlank() : cells.stream().allMatch(String::isEmpty);
    }

    long filled() {
        return cells.stream().filter(not(String::isBlank)).count();
    }
}
