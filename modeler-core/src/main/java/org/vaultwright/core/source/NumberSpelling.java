package org.vaultwright.core.source;

import java.util.regex.Pattern;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.plan.FileScan;

/** Numbers as people write them, and the file reader's SQL that tells them apart and makes them plain. */
final class NumberSpelling {
    private static final String POINT = spelled(",", "\\.");
    private static final String COMMA = spelled("\\.", ",");

    private static final Pattern LONE_POINT = Pattern.compile(PlainSpelling.LONE_POINT);

    private NumberSpelling() {}

    /** Thousands are parted by the other mark, a space or an apostrophe; in India by twos after the first. */
    private static String spelled(String thousands, String mark) {
        return "[+-]?(\\d*|[1-9]\\d{0,2}((" + thousands + "\\d\\d)*(" + thousands + "\\d{3})+|([ ']\\d{3})+))(" + mark
                + "\\d*)?([eE][+-]?\\d+)?";
    }

    static boolean isFor(DataType type) {
        return !type.isTime() && PlainSpelling.of(type).isPresent();
    }

    static boolean looksLikeThousands(String plain) {
        return LONE_POINT.matcher(plain).matches();
    }

    /** With ordinary spaces and signs, and a minus that came as brackets or at the end put in front. */
    static String tidied(String text) {
        return "regexp_replace(trim(translate(" + text
                + ", chr(8722) || chr(8217) || chr(160) || chr(8239) || chr(9), '-''   ')),"
                + "\n  '^\\((.+)\\)$|^(.+)-$', '-\\1\\2')";
    }

    static String fitsPoint(String tidied) {
        return ReaderSql.matches(tidied, POINT);
    }

    static String fitsComma(String tidied) {
        return ReaderSql.matches(tidied, COMMA);
    }

    /** @param only whether a number that can have nothing but the other mark is refused */
    static String plain(String tidied, FileScan.Notation notation, boolean only) {
        String point = "\n  when " + fitsPoint(tidied) + "\n    then translate(" + tidied + ", ', ''', '')";
        String comma = "\n  when " + fitsComma(tidied) + "\n    then translate(" + tidied + ", ',. ''', '.')";
        boolean commaFirst = notation == FileScan.Notation.DECIMAL_COMMA;
        String other = commaFirst ? point : comma;
        return "case" + (commaFirst ? comma : point) + (only ? "" : other) + "\nend";
    }
}
