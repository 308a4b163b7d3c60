package org.vaultwright.core.run;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.value.Moment;

/** How results spell the values that engines print differently. */
public final class ResultSpellings {
    private static final int WHOLE_SECONDS = "2024-03-01 08:00:00".length();

    private ResultSpellings() {}

    public static @Nullable String timestamp(@Nullable LocalDateTime time) {
        return time == null ? null : new Moment(time).inFull();
    }

    /** Gives a printed timestamp's fraction six digits, or none if it is zero. */
    public static String timestamp(String printed) {
        if (printed.length() <= WHOLE_SECONDS || printed.charAt(WHOLE_SECONDS) != '.') {
            return printed;
        }
        String padded = (printed + "00000").substring(0, WHOLE_SECONDS + 7);
        return padded.endsWith(".000000") ? printed.substring(0, WHOLE_SECONDS) : padded;
    }

    public static @Nullable String decimal(@Nullable BigDecimal number) {
        return number == null ? null : number.toPlainString();
    }

    /** A row as a line of CSV in which every value is quoted, so that only NULL is an empty field. */
    public static void appendCsv(StringBuilder lines, List<@Nullable String> row) {
        for (int i = 0; i < row.size(); i++) {
            String value = row.get(i);
            if (i > 0) {
                lines.append(',');
            }
            if (value != null) {
                lines.append('"').append(value.replace("\"", "\"\"")).append('"');
            }
        }
        lines.append('\n');
    }
}
