package org.vaultwright.core.source;

import static java.util.function.Predicate.not;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.vaultwright.core.model.Name;

/** The rows below a header, less what people put among them: empty rows, and the header again. */
final class TableBody {
    /** What the first cell of a row of sums says. */
    static final String TOTAL = "(?i) *((grand |sub)?totals?|sum):? *";

    private static final Pattern SUM = Pattern.compile("[^\\p{L}]*");

    private final SourceFile file;
    private final List<Name> header;
    private final Set<Name> names;
    private final PreparedCopy copy;
    private FileRow last = new FileRow(0, List.of());

    TableBody(SourceFile file, Header header, PreparedCopy copy) {
        this.file = file;
        this.header = withoutEmptyEnd(Header.names(header.row().cells()));
        this.names = Set.copyOf(this.header);
        this.copy = copy;
    }

    /** Takes the next row, and says whether it was one of data. */
    boolean add(FileRow row) throws IOException {
        if (row.isEmpty() || repeatsHeader(row)) {
            return false;
        }
        copy.add(row);
        last = row;
        return true;
    }

    /** A last row of sums would be loaded as one more key, unless the source's {@code where} sees to it. */
    void finish() {
        List<String> cells = last.cells().stream().filter(not(String::isBlank)).toList();
        boolean totals = cells.size() > 1
                && cells.get(0).matches(TOTAL)
                && cells.stream().skip(1).allMatch(cell -> SUM.matcher(cell).matches());
        if (totals && !file.source().card().where().contains(cells.get(0).strip())) {
            throw file.fault(
                    "SO005",
                    "ends in what looks like a row of totals ('" + cells.get(0) + "', line " + last.number()
                            + "). Remove it, or say in the source's 'where' whether '"
                            + cells.get(0).strip()
                            + "' is to be read.");
        }
    }

    /** Under a header of one name, that name may well be a value. */
    private boolean repeatsHeader(FileRow row) {
        if (header.size() < 2 || !names.contains(Header.name(row.cells().get(0)))) {
            return false;
        }
        List<Name> cells = withoutEmptyEnd(Header.names(row.cells()));
        if (!cells.equals(header) && names.equals(Set.copyOf(cells))) {
            throw file.fault(
                    "SO005",
                    "has its header again at line " + row.number() + ", in another order. Split the file there.");
        }
        return cells.equals(header);
    }

    static List<Name> withoutEmptyEnd(List<Name> names) {
        int end = names.size();
        while (end > 0 && names.get(end - 1).equals(Name.EMPTY)) {
            end--;
        }
        return names.subList(0, end);
    }
}
