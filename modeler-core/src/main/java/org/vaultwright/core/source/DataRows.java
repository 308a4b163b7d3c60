package org.vaultwright.core.source;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.vaultwright.core.model.value.Name;

/** The rows below a header, less what people put among them: empty rows, and the header again. */
final class DataRows {
    private final SourceFile file;
    private final List<Name> header;
    private final Set<Name> names;
    private final PreparedCopy copy;
    private final FooterRows footers;

    DataRows(SourceFile file, HeaderRow header, PreparedCopy copy) {
        this.file = file;
        this.header = withoutEmptyEnd(HeaderRow.names(header.row().cells()));
        this.names = Set.copyOf(this.header);
        this.copy = copy;
        this.footers = new FooterRows(file, this.header.size());
    }

    /** Takes the next row, and says whether it was one of data. */
    boolean add(FileRow row) throws IOException {
        if (row.isEmpty() || repeatsHeader(row)) {
            return false;
        }
        copy.add(row);
        footers.see(row);
        return true;
    }

    void finish() {
        footers.finish();
    }

    /** Under a header of one name, that name may well be a value. */
    private boolean repeatsHeader(FileRow row) {
        if (header.size() < 2 || !names.contains(HeaderRow.name(row.cells().get(0)))) {
            return false;
        }
        List<Name> cells = withoutEmptyEnd(HeaderRow.names(row.cells()));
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
