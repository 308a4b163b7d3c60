package org.vaultwright.core.source;

import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.plan.FileScan;

/** The types that a column of text may be given, narrowest first. Each loses nothing: 007 stays text. */
enum TypeProposal {
    BOOLEAN(DataType.BOOLEAN, "(?i)true|false"),
    INTEGER(DataType.INTEGER, "0|-?[1-9]\\d{0,17}"),
    /** Long runs of digits without a fraction are codes. */
    DECIMAL(DataType.DECIMAL, number("\\.", ",", 9)),
    DECIMAL_WITH_COMMA(DataType.DECIMAL, number(",", "\\.", 9)),
    FINE_DECIMAL(DataType.decimal(DataType.MAX_PRECISION, 20), number("\\.", ",", 20)),
    DATE(DataType.DATE, DateSpelling.DAY),
    TIMESTAMP(DataType.TIMESTAMP, "(" + DateSpelling.DAY + ")(" + DateSpelling.TIME + ")?");

    private final String regex;

    @SuppressWarnings("ImmutableEnumChecker")
    private final DataType type;

    TypeProposal(DataType type, String regex) {
        this.type = type;
        this.regex = regex;
    }

    private static String number(String mark, String thousands, int fraction) {
        return "-?(0|[1-9]\\d{0,17}|[1-9]\\d{0,2}(" + thousands + "\\d{3}){1,5})(" + mark + "\\d{1," + fraction + "})?";
    }

    DataType type() {
        return type;
    }

    /** The file reader's SQL for whether a value is of this type; NULL for NULL. */
    String fits(String text) {
        String spelled = ReaderSql.matches(text, regex);
        if (!type.isTime()) {
            return spelled;
        }
        DateSpelling dates = new DateSpelling(FileScan.Notation.EVIDENT, "");
        return "case when " + spelled + " then " + dates.day(dates.parts(text)) + " is not null else " + spelled
                + " end";
    }
}
