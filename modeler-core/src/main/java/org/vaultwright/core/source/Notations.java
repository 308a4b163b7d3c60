package org.vaultwright.core.source;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.CsvOptions;
import org.vaultwright.core.model.Name;
import org.vaultwright.core.model.TypedColumn;
import org.vaultwright.core.plan.FileScan.Layout;
import org.vaultwright.core.plan.FileScan.Notation;
import org.vaultwright.core.resolve.ResolvedSource;
import org.vaultwright.core.run.Database;
import org.vaultwright.core.run.Rows;

/** Decides how a file spells a column's dates or numbers, from what that column proves in that file. */
record Notations(Database reader, ResolvedSource source) {
    /**
     * An example of each kind of value that the column has.
     *
     * @param first one that can only be read day first, or with a decimal point
     * @param second one that can only be read month first, or with a decimal comma
     * @param open one that can be read in both ways
     * @param lonePoint a number such as 1.234, which has a decimal point unless the column proves otherwise
     */
    private record Evidence(
            @Nullable String first,
            @Nullable String second,
            @Nullable String open,
            @Nullable String lonePoint) {
        static final Evidence NONE = new Evidence(null, null, null, null);
    }

    /** The files, which have one layout, each with its notation for the column. */
    List<Examined> of(List<Examined> files, TypedColumn column) {
        CsvOptions options = source.card().csv();
        boolean isTime = column.type().isTime();
        boolean declared = !(isTime ? options.dateFormat() : options.decimalMark()).isEmpty();
        Map<Long, Evidence> evidence = declared ? Map.of() : evidence(files, column);
        List<Examined> decided = new ArrayList<>();
        for (Examined file : files) {
            Evidence found = evidence.getOrDefault((long) decided.size(), Evidence.NONE);
            Map<Name, Notation> notations = new HashMap<>(file.layout().notations());
            notations.put(column.name(), isTime ? ofDates(file, column, found) : ofNumbers(file, column, found));
            decided.add(file.withLayout(file.layout().withNotations(Map.copyOf(notations))));
        }
        return decided;
    }

    private Notation ofDates(Examined file, TypedColumn column, Evidence found) {
        if (found.open() == null) {
            return Notation.EVIDENT;
        }
        if ((found.first() == null) == (found.second() == null)) {
            char mark = found.open().contains("/") ? '/' : '-';
            throw ambiguous(
                    file,
                    column,
                    found,
                    found.open(),
                    "dateFormat",
                    "dd/MM/yyyy} or {dateFormat: MM/dd/yyyy".replace('/', mark));
        }
        return found.first() != null ? Notation.DAY_FIRST : Notation.MONTH_FIRST;
    }

    private Notation ofNumbers(Examined file, TypedColumn column, Evidence found) {
        if (file.typedColumns().contains(column.name())) {
            return Notation.DECIMAL_POINT;
        }
        boolean point = found.first() != null;
        boolean comma =
                found.second() != null || source.card().csv().decimalMark().equals(",");
        String open = found.open() == null && point ? found.lonePoint() : found.open();
        if (point == comma && open != null) {
            throw ambiguous(file, column, found, open, "decimalMark", "\".\"} or {decimalMark: \",\"");
        }
        return comma && !point ? Notation.DECIMAL_COMMA : Notation.DECIMAL_POINT;
    }

    private UnreadableSource ambiguous(
            Examined file, TypedColumn column, Evidence found, String value, String option, String choice) {
        return new UnreadableSource(Finding.error(
                "SO006",
                source.place().at("csv").at(option),
                "In %s, the column %s has '%s', which can be read in two ways, and %s. Say which on the source %s, with csv: {%s: %s}.",
                file.file().label(),
                column.name(),
                value,
                found.first() == null
                        ? "no other value settles it"
                        : "both '" + found.first() + "' and '" + found.second() + "'",
                source.name(),
                option,
                choice));
    }

    private Map<Long, Evidence> evidence(List<Examined> files, TypedColumn column) {
        Layout layout = files.get(0).layout();
        String text = ReaderSql.value(
                layout, layout.header().indexOf(column.name()), source.card().csv());
        boolean isTime = column.type().isTime();
        String tidied =
                isTime ? new DateSpelling(Notation.EVIDENT, "").parts("spelled") : NumberSpelling.tidied("spelled");
        String first = isTime
                ? DateSpelling.day("tidied", DateSpelling.DAY_FIRST)
                : "nullif(" + NumberSpelling.fitsPoint("tidied") + ", false)";
        String second = isTime
                ? DateSpelling.day("tidied", DateSpelling.MONTH_FIRST)
                : "nullif(" + NumberSpelling.fitsComma("tidied") + ", false)";
        String sql = """
                select file_index,
                  min(spelled) filter (where one is not null and other is null),
                  min(spelled) filter (where one is null and other is not null),
                  min(spelled) filter (where %s),
                  min(spelled) filter (where %s)
                from (
                  select *, %s as one, %s as other
                  from (select *, %s as tidied from (select distinct file_index, %s as spelled from %s)))
                group by file_index
                """.formatted(
                        isTime ? "one <> other" : "one and other and contains(spelled, ',')",
                        isTime ? "false" : "one and other and contains(spelled, '.')",
                        first,
                        second,
                        tidied,
                        text,
                        ReaderSql.scan(layout, Examined.paths(files)));
        return reader.query(sql).rows().stream()
                .collect(Collectors.toMap(
                        row -> Rows.number(row, 0),
                        row -> new Evidence(row.get(1), row.get(2), row.get(3), row.get(4))));
    }
}
