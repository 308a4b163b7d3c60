package org.vaultwright.core.source;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.Row;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.plan.SpellingRules;

/** Gives a sheet's cells as text: their values, not what a format shows of them. */
final class SheetCells {
    /** A spreadsheet writes 17 digits of a number that was typed with 15 at most. */
    private static final MathContext DIGITS_TYPED = new MathContext(15);

    private static final Pattern LITERALS = Pattern.compile("\"[^\"]*\"|\\[[^]]*]|[\\\\_*].|General");
    private static final Pattern ZEROS = Pattern.compile("0{2,40}");
    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

    private static final Pattern ELAPSED = Pattern.compile("(?i)\\[(h+|m+|s+)]");
    private static final int ELAPSED_FORMAT = 46;

    private final SourceFile file;
    private final SpellingRules rules;
    private final List<Name> columns;
    private boolean calculated;
    private @Nullable Cell withoutResult;

    SheetCells(SourceFile file, SpellingRules rules, List<Name> columns) {
        this.rules = rules;
        this.file = file;
        this.columns = columns;
    }

    /** A program that writes formulas leaves their results to a spreadsheet, and until then all are empty. */
    void requireResults() {
        if (withoutResult != null && !calculated) {
            throw file.fault(
                    "SO005",
                    "has a formula without a result in " + withoutResult.getAddress()
                            + ". Open it in a spreadsheet and save it.");
        }
    }

    FileRow of(Row row) {
        List<String> cells = new ArrayList<>();
        for (int index = 0; index < row.getCellCount(); index++) {
            Name column = index < columns.size() ? columns.get(index) : Name.EMPTY;
            cells.add(row.getOptionalCell(index).map(cell -> text(cell, column)).orElse(""));
        }
        while (!cells.isEmpty() && cells.get(cells.size() - 1).isEmpty()) {
            cells.remove(cells.size() - 1);
        }
        return new FileRow(row.getRowNum(), cells);
    }

    private String text(Cell cell, Name column) {
        String text = cell.getValue() == null
                ? requireNonNullElse(cell.getRawValue(), "")
                : cell.getValue().toString();
        if (cell.getType() == CellType.FORMULA) {
            calculated |= !text.isEmpty();
            if (withoutResult == null
                    && text.isEmpty()
                    && Named.find(file.source().delivered(), column).isPresent()) {
                withoutResult = cell;
            }
        }
        if (cell.getValue() instanceof BigDecimal number) {
            if (rules.keepsOldSpelling(column)) {
                return isTime(cell) ? time(cell, number) : number(cell, number, column);
            }
            if (isElapsed(cell)) {
                return elapsed(number);
            }
            return isTime(cell) && isOnTheCalendar(cell, number) ? time(cell, number) : number(cell, number, column);
        }
        return ESCAPE.matcher(text)
                .replaceAll(code -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 16))));
    }

    private String number(Cell cell, BigDecimal stored, Name column) {
        BigDecimal typed = stored.round(DIGITS_TYPED);
        boolean same = stored.scale() > 0 && typed.doubleValue() == stored.doubleValue();
        BigDecimal value = (same ? typed : stored).stripTrailingZeros();
        String text = Math.abs(value.scale()) > DataType.MAX_PRECISION ? value.toString() : value.toPlainString();
        String format = requireNonNullElse(cell.getDataFormatString(), "");
        // A format of zeros is how a sheet keeps a code such as 007.
        return ZEROS.matcher(format).matches() && StringUtils.isNumeric(text)
                ? StringUtils.leftPad(text, format.length(), '0')
                : file.number(text, column);
    }

    private static boolean isElapsed(Cell cell) {
        return Objects.equals(cell.getDataFormatId(), ELAPSED_FORMAT)
                || ELAPSED.matcher(requireNonNullElse(cell.getDataFormatString(), ""))
                        .find();
    }

    /** Hours, minutes and seconds, to the millisecond as a spreadsheet keeps them. */
    private static String elapsed(BigDecimal days) {
        Duration time = Duration.ofMillis(Math.round(days.abs().doubleValue() * TimeUnit.DAYS.toMillis(1)));
        return String.format(
                Locale.ROOT,
                "%s%02d:%02d:%02d%s",
                days.signum() < 0 ? "-" : "",
                time.toHours(),
                time.toMinutesPart(),
                time.toSecondsPart(),
                time.toMillisPart() == 0 ? "" : String.format(Locale.ROOT, ".%03d000", time.toMillisPart()));
    }

    /** A spreadsheet shows no date for a negative number or for day 0, and the library would invent one. */
    private static boolean isOnTheCalendar(Cell cell, BigDecimal days) {
        return days.compareTo(StringUtils.containsAny(letters(cell), "yd") ? BigDecimal.ONE : BigDecimal.ZERO) >= 0;
    }

    /** The numbered formats are the dates and times that need no definition in the file. */
    private static boolean isTime(Cell cell) {
        int id = requireNonNullElse(cell.getDataFormatId(), 0);
        return (id >= 14 && id <= 22)
                || (id >= 27 && id <= 36)
                || (id >= 45 && id <= 47)
                || (id >= 50 && id <= 58)
                || StringUtils.containsAny(letters(cell), "ymdhs");
    }

    private static String letters(Cell cell) {
        return LITERALS.matcher(requireNonNullElse(cell.getDataFormatString(), ""))
                .replaceAll("")
                .toLowerCase(Locale.ROOT);
    }

    private static String time(Cell cell, BigDecimal days) {
        Moment moment = new Moment(cell.asDate());
        boolean timeOfDay = days.compareTo(BigDecimal.ONE) < 0 && !StringUtils.containsAny(letters(cell), "yd");
        return timeOfDay ? StringUtils.substringAfter(moment.inFull(), ' ') : moment.toString();
    }
}
