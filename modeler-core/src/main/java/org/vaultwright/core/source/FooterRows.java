package org.vaultwright.core.source;

import static java.util.function.Predicate.not;

import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Finds the rows that a report adds to its data: totals, and lines of text at its end. Each would be loaded as a key. */
public final class FooterRows {
    /** What the first filled cell of a row of sums says. */
    public static final String TOTAL =
            "(?i) *((grand|sub|overall)[ -]?)?(totals?|sum|summe|gesamt|gesamtsumme|gesamtergebnis|zwischensumme|totaal|totale|total général)( ?[(].*[)])? ?:? *";

    /** Closing lines that no key looks like. */
    public static final String CLOSING_LINE =
            "(?i)\\W*(end of .*|eof|trailer\\b.*|\\d[\\d,.]* (rows?|records?|lines?)\\b.*"
                    + "|((total|row|record) ?(count|rows|records)|rows|records|count|source|note|page)\\b[ :=].*|(generated|exported|printed|created|downloaded) (on|at|by|from)\\b.*)";

    private static final Predicate<String> IS_TOTAL = Pattern.compile(TOTAL).asMatchPredicate();
    private static final Predicate<String> IS_CLOSING_LINE =
            Pattern.compile(CLOSING_LINE).asMatchPredicate();
    private static final Pattern PARTIAL_SUM = Pattern.compile("(?i) *(sub|grand|zwischen).*");
    private static final Pattern AMOUNT = Pattern.compile("[^\\p{L}]*\\d[^\\p{L}]*");

    /** A text of several words, or one that begins like a remark. */
    private static final Pattern PROSE = Pattern.compile("(?s)[#*(©].*|.*\\S\\s+\\S.*");

    private final SourceFile file;
    private final int width;

    /** The first of the rows since the last one of data that looks like no data. */
    private @Nullable FileRow suspect;

    private boolean hasData;
    private boolean dataBeginsWithProse;

    FooterRows(SourceFile file, int width) {
        this.file = file;
        this.width = width;
    }

    /** Whether a file that ends in this row must be read row by row to be sure. */
    static boolean mayEndIn(FileRow row) {
        return isTotal(row) || IS_CLOSING_LINE.test(label(row)) || (row.cells().size() > 1 && isRemark(row));
    }

    /** Takes the rows in their order. A subtotal is no data wherever it stands, but Total may be a name. */
    void see(FileRow row) {
        boolean isTotal = isTotal(row);
        if (isTotal && PARTIAL_SUM.matcher(label(row)).matches() && !isSeenTo(row)) {
            throw fault(row);
        }
        boolean isSuspect = isTotal
                || (row.filled() <= 2 && IS_CLOSING_LINE.test(label(row)))
                || (hasData && width > 1 && !dataBeginsWithProse && isRemark(row));
        if (!isSuspect) {
            suspect = null;
            hasData = true;
            dataBeginsWithProse |= PROSE.matcher(row.cells().get(0).strip()).matches();
        } else if (suspect == null && !isSeenTo(row)) {
            suspect = row;
        }
    }

    /** Throws if the file ends in such rows. */
    void finish() {
        if (suspect != null) {
            throw fault(suspect);
        }
    }

    private static boolean isTotal(FileRow row) {
        return IS_TOTAL.test(label(row))
                && ((row.filled() == 1 && row.cells().size() > 1)
                        || row.cells().stream()
                                .filter(not(String::isBlank))
                                .skip(1)
                                .anyMatch(AMOUNT.asMatchPredicate()));
    }

    private static boolean isRemark(FileRow row) {
        return row.filled() == 1 && PROSE.matcher(row.cells().get(0).strip()).matches();
    }

    /** A source's {@code where} that has the row's first word says whether it is to be read. */
    private boolean isSeenTo(FileRow row) {
        return file.source().card().where().contains(firstWord(row));
    }

    private static String label(FileRow row) {
        return row.cells().stream()
                .filter(not(String::isBlank))
                .findFirst()
                .orElse("")
                .strip();
    }

    private static String firstWord(FileRow row) {
        return Stream.of(label(row).split("[\\s:']+", -1))
                .filter(word -> word.matches(".*\\p{L}.*"))
                .findFirst()
                .orElse(label(row));
    }

    private UnreadableSource fault(FileRow row) {
        return file.fault(
                "SO005",
                "has what looks like %s ('%s', line %d). Remove it, or say in the source's 'where' whether a row with '%s' is to be read."
                        .formatted(
                                isTotal(row) ? "a row of totals" : "a footer",
                                StringUtils.abbreviate(label(row), 60),
                                row.number(),
                                firstWord(row)));
    }
}
