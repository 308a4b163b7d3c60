package org.vaultwright.core.source;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.vaultwright.core.plan.FileScan;

/** Dates and times as people write them, and the file reader's SQL that tells them apart and makes them plain. */
final class DateSpelling {
    static final List<String> DAY_FIRST = List.of("%d/%m/%Y", "%d-%m-%Y");
    static final List<String> MONTH_FIRST = List.of("%m/%d/%Y", "%m-%d-%Y");

    /** A day with a year of four digits, in any order that needs no pattern. */
    static final String DAY = "\\d{4}[-/.]\\d\\d?[-/.]\\d\\d?|\\d\\d?[-/.]\\d\\d?[-/.]\\d{4}"
            + "|\\d\\d?[ -][A-Za-z]{3,9}[ -]\\d{4}|[A-Za-z]{3,9} \\d\\d?,? \\d{4}";

    /** Its groups: the time, its fraction, AM or PM, and an offset's sign, hours and minutes. */
    static final String TIME = "(?:T|,? +)(\\d\\d?:\\d\\d(?::\\d\\d)?)(?:[.,](\\d{1,6})0*)? ?([AaPp][Mm])?"
            + " ?(?:Z|UTC|GMT)?(?:([+-])([01]\\d):?([0-5]\\d)?)?";

    static final String DOTTED = "%d.%m.%Y";
    static final String DOTTED_MONTH_FIRST = "%m.%d.%Y";
    private static final List<String> EVIDENT = List.of(
            "%Y-%m-%d",
            "%Y/%m/%d",
            "%Y.%m.%d",
            "%d %b %Y",
            "%d %B %Y",
            "%d-%b-%Y",
            "%d-%B-%Y",
            "%b %d, %Y",
            "%B %d, %Y",
            "%b %d %Y",
            "%B %d %Y");

    private final List<String> days = new ArrayList<>();
    private final Set<String> formats = new LinkedHashSet<>();

    /** @param declared the source's {@code dateFormat}, which goes before all else; may be empty */
    DateSpelling(FileScan.Notation notation, String declared) {
        Optional<DatePattern> pattern = DatePattern.parse(declared);
        pattern.stream()
                .flatMap(whole -> Stream.of(whole.withoutTime(), whole))
                .filter(not(DatePattern::hasOffset))
                .forEach(part -> {
                    days.add(part.lenientRegex());
                    formats.add(part.format());
                });
        days.add(DAY);
        formats.addAll(EVIDENT);
        if (pattern.filter(whole -> whole.withoutTime().format().contains(".")).isEmpty()) {
            formats.add(notation == FileScan.Notation.MONTH_FIRST_WITH_DOTS ? DOTTED_MONTH_FIRST : DOTTED);
        }
        if (pattern.isEmpty()) {
            days.add("[12]\\d{7}");
            formats.add("%Y%m%d");
            formats.addAll(
                    notation == FileScan.Notation.DAY_FIRST || notation == FileScan.Notation.EVIDENT
                            ? DAY_FIRST
                            : List.of());
            formats.addAll(notation == FileScan.Notation.DAY_FIRST ? List.of() : MONTH_FIRST);
        }
    }

    /** A struct of the text's parts, all empty if it is no date. */
    String parts(String text) {
        String whole = "^(" + days.stream().distinct().collect(joining("|")) + ")(?:" + TIME + ")?$";
        return "regexp_extract(trim(translate(" + text + ", chr(160) || chr(8239) || chr(9), '   ')),\n  "
                + ReaderSql.text(whole) + ",\n  ['day', 'time', 'fraction', 'half', 'sign', 'hours', 'minutes'])";
    }

    static String day(String parts, Collection<String> formats) {
        return "try_strptime(" + parts + "['day'], "
                + ReaderSql.list(formats.stream().map(ReaderSql::text)) + ")";
    }

    String day(String parts) {
        return day(parts, formats);
    }

    /** The moment in UTC. */
    String plain(String parts) {
        return """
                cast(%2$s
                  + (try_strptime(coalesce(nullif(%1$s['time'], ''), '0:00') || %1$s['half'],
                      ['%%H:%%M:%%S', '%%H:%%M', '%%I:%%M:%%S%%p', '%%I:%%M%%p']) - timestamp '1900-01-01')
                  + to_microseconds(cast(rpad(%1$s['fraction'], 6, '0') as integer))
                  - to_minutes(cast(%1$s['sign'] || '1' as integer)
                    * (cast('0' || %1$s['hours'] as integer) * 60 + cast('0' || %1$s['minutes'] as integer))) as text)\
                """.formatted(parts, day(parts));
    }
}
