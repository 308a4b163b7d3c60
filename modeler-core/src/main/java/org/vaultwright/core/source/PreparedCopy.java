package org.vaultwright.core.source;

import java.io.Closeable;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.FileScan;
import org.vaultwright.core.run.Cancellation;

/** Writes a file's rows again in the one form that the reader takes without a doubt. */
final class PreparedCopy implements Closeable {
    private static final int MOST_BYTES_A_CHARACTER = 3;

    private final SourceFile file;
    private final Path path;
    private final FileScan.Layout layout;
    private final Cancellation cancellation;
    private final Writer out;

    PreparedCopy(SourceFile file, Path path, List<Name> header, FileScan.Numbering numbering, Cancellation cancellation)
            throws IOException {
        this.file = file;
        this.path = path;
        this.layout = FileScan.Layout.of(FileScan.Format.PREPARED, ",", header, numbering);
        this.cancellation = cancellation;
        this.out = Files.newBufferedWriter(path);
        out.write(ReaderSql.POSITION + ",c".repeat(header.size()) + "\n");
    }

    /** Cells that the row lacks are empty, and those beyond the header are left out. */
    void add(FileRow row) throws IOException {
        cancellation.check();
        StringBuilder line = new StringBuilder().append(row.number());
        for (int index = 0; index < layout.header().size(); index++) {
            line.append(',');
            if (index < row.cells().size()) {
                line.append('"')
                        .append(row.cells().get(index).replace("\"", "\"\""))
                        .append('"');
            }
        }
        String text = line.append('\n').toString();
        if (text.length() > ReaderSql.WIDEST_ROW / MOST_BYTES_A_CHARACTER
                && text.getBytes(StandardCharsets.UTF_8).length > ReaderSql.WIDEST_ROW) {
            throw file.tooWide(row.number());
        }
        out.write(text);
    }

    ExaminedFile examined() {
        return ExaminedFile.of(file, path, layout);
    }

    @Override
    public void close() throws IOException {
        out.close();
    }
}
