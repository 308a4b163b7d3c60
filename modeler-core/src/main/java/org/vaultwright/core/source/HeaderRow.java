package org.vaultwright.core.source;

import static java.util.function.Predicate.not;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.ResolvedSource;

/**
 * The row that names a file's columns.
 *
 * @param matches how many of the needed columns it names
 */
record HeaderRow(FileRow row, long matches) {
    /** How far down a header is looked for. */
    static final int ROWS_SEARCHED = 100;

    /** The better first. Where no needed column tells, a header is the first of the fullest rows. */
    static final Comparator<HeaderRow> PREFERENCE = Comparator.<HeaderRow>comparingLong(header -> -header.matches())
            .thenComparingLong(header -> header.matches() > 0 ? header.row().number() : 0)
            .thenComparingLong(header -> -header.row().filled())
            .thenComparingLong(header -> header.row().number());

    private static final String PADDING = " \t\r\n\u00A0" + SourceFile.BYTE_ORDER_MARK;

    /** Empty if no row has a value. */
    static Optional<HeaderRow> among(List<FileRow> rows, ResolvedSource source) {
        List<Name> needed = Named.names(source.delivered());
        return rows.stream()
                .filter(not(FileRow::isEmpty))
                .map(row -> new HeaderRow(
                        row,
                        needed.stream()
                                .filter(Set.copyOf(names(row.cells()))::contains)
                                .count()))
                .min(PREFERENCE);
    }

    static Name name(String cell) {
        return Name.of(Normalizer.normalize(StringUtils.strip(cell, PADDING), Normalizer.Form.NFC));
    }

    static List<Name> names(List<String> cells) {
        return cells.stream().map(HeaderRow::name).toList();
    }

    boolean isComplete(ResolvedSource source) {
        return matches == source.delivered().size();
    }

    /** A name for each field. A repeated one that nothing reads is numbered. */
    List<Name> columns(SourceFile file) {
        file.requireFewColumns(row.cells().size());
        List<Name> written = names(row.cells());
        new SourceColumnCheck(file.source(), file.label()).require(written, file.mayLackColumns());
        Set<Name> taken = new HashSet<>(written);
        Set<Name> seen = new HashSet<>();
        List<Name> columns = new ArrayList<>();
        for (Name name : written) {
            boolean repeated = !seen.add(name) && !name.equals(Name.EMPTY);
            columns.add(repeated ? numbered(name, taken) : name);
            taken.add(columns.get(columns.size() - 1));
        }
        return columns;
    }

    private static Name numbered(Name name, Set<Name> taken) {
        return Stream.iterate(2, number -> number + 1)
                .map(number -> name.plus("_" + number))
                .filter(not(taken::contains))
                .findFirst()
                .orElseThrow();
    }
}
