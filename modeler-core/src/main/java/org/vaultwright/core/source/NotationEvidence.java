package org.vaultwright.core.source;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.CsvOptions;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.plan.FileScan.Layout;
import org.vaultwright.core.plan.FileScan.Notation;
import org.vaultwright.core.plan.LoadedSourceTraits.Proof;
import org.vaultwright.core.run.Database;
import org.vaultwright.core.run.Rows;

/**
 * What the values of one column in one file show of how it is spelled, by an example of each kind.
 *
 * @param subject {@link Proof#NUMBERS}, or the separator of these dates
 * @param first one that can only be read day first, or with a decimal point
 * @param second one that can only be read month first, or with a decimal comma
 * @param open one that can be read in both ways, and has no usual reading
 * @param usual one such as {@code 1.234} or {@code 01.02.2024}, which has two readings and mostly means the first
 */
record NotationEvidence(
        TypedColumn column,
        String subject,
        @Nullable String first,
        @Nullable String second,
        @Nullable String open,
        @Nullable String usual) {
    /** Empty if no value settles it, or if two contradict each other. */
    Optional<Notation> proof() {
        if ((first == null) == (second == null)) {
            return Optional.empty();
        }
        if (subject.equals(Proof.NUMBERS)) {
            return Optional.of(first == null ? Notation.DECIMAL_COMMA : Notation.DECIMAL_POINT);
        }
        return Optional.of(
                first != null
                        ? Notation.DAY_FIRST
                        : subject.equals(".") ? Notation.MONTH_FIRST_WITH_DOTS : Notation.MONTH_FIRST);
    }

    boolean isContradictory() {
        return first != null && second != null;
    }

    /** Reads a column's distinct values in files of one layout. The result is by the files' positions. */
    static Map<Integer, List<NotationEvidence>> in(
            List<ExaminedFile> files, TypedColumn column, CsvOptions options, Database reader) {
        Layout layout = files.get(0).layout();
        boolean isTime = column.type().isTime();
        String sql = """
                select file_index, subject,
                  min(spelled) filter (where one is not null and other is null),
                  min(spelled) filter (where one is null and other is not null),
                  min(spelled) filter (where %1$s and %2$s),
                  min(spelled) filter (where %1$s and %3$s)
                from (
                  select *, %4$s as one, %5$s as other, %6$s as subject
                  from (select *, %7$s as tidied from (select distinct file_index, %8$s as spelled from %9$s)))
                group by file_index, subject
                order by file_index, subject
                """.formatted(
                isTime ? "one <> other" : "one and other",
                isTime ? "subject <> '.'" : "contains(spelled, ',')",
                isTime ? "subject = '.'" : "contains(spelled, '.')",
                isTime
                        ? dayIn(DateSpelling.DAY_FIRST, DateSpelling.DOTTED)
                        : "nullif(" + NumberSpelling.fitsPoint("tidied") + ", false)",
                isTime
                        ? dayIn(DateSpelling.MONTH_FIRST, DateSpelling.DOTTED_MONTH_FIRST)
                        : "nullif(" + NumberSpelling.fitsComma("tidied") + ", false)",
                isTime ? "coalesce(regexp_extract(tidied['day'], '[-/.]'), '')" : ReaderSql.text(Proof.NUMBERS),
                isTime ? new DateSpelling(Notation.EVIDENT, "").parts("spelled") : NumberSpelling.tidied("spelled"),
                ReaderSql.value(layout, column.name(), options),
                ReaderSql.scan(layout, ExaminedFile.paths(files)));
        return reader.query(sql).rows().stream()
                .collect(groupingBy(
                        row -> (int) Rows.number(row, 0),
                        Collectors.mapping(
                                row -> new NotationEvidence(
                                        column, Rows.text(row, 1), row.get(2), row.get(3), row.get(4), row.get(5)),
                                toList())));
    }

    /** The reader takes a year of two digits for one of four, so a date that begins with its year would prove a day. */
    private static String dayIn(List<String> formats, String dotted) {
        return "case when regexp_matches(tidied['day'], '\\d{4}$') then "
                + DateSpelling.day(
                        "tidied",
                        Stream.concat(formats.stream(), Stream.of(dotted)).toList()) + " end";
    }
}
