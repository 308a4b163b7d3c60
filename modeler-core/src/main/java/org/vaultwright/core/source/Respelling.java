package org.vaultwright.core.source;

import org.vaultwright.core.model.CsvOptions;
import org.vaultwright.core.plan.FileScan;

/**
 * The file reader's SQL that turns a column's dates or numbers into their {@link PlainSpelling}, or
 * into NULL. It takes two steps, each of which gives the column a new value.
 */
public record Respelling(String first, String second) {
    public static Respelling of(String column, FileScan.Notation notation, CsvOptions options) {
        return switch (notation) {
            case DECIMAL_POINT, DECIMAL_COMMA ->
                new Respelling(
                        NumberSpelling.tidied(column),
                        NumberSpelling.plain(
                                column, notation, !options.decimalMark().isEmpty()));
            case UNKNOWN_MARK ->
                new Respelling(
                        column,
                        "case when not " + ReaderSql.matches(column, PlainSpelling.LONE_POINT) + " then " + column
                                + " end");
            case EVIDENT, DAY_FIRST, MONTH_FIRST, MONTH_FIRST_WITH_DOTS -> {
                DateSpelling dates = new DateSpelling(notation, options.dateFormat());
                yield new Respelling(dates.parts(column), dates.plain(column));
            }
        };
    }
}
