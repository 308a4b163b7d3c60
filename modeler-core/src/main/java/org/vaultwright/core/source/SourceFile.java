package org.vaultwright.core.source;

import static java.util.Objects.requireNonNullElse;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.zip.CRC32C;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.CsvOptions;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.ResolvedSource;

/**
 * One of the files that a source names.
 *
 * @param label its path from the model's folder
 */
record SourceFile(ResolvedSource source, Path path, String label) {
    static final int MOST_COLUMNS = 2_000;
    static final char BYTE_ORDER_MARK = '\uFEFF';
    static final char UNDECODED = '\uFFFD';

    FileKind kind() {
        return FileKind.of(label);
    }

    CsvOptions options() {
        return source.card().csv();
    }

    /** The one that its byte order mark names, or else the source's. */
    Charset charset() throws IOException {
        try (BOMInputStream bytes = bytes()) {
            return charsetOf(bytes);
        }
    }

    private Charset charsetOf(BOMInputStream bytes) throws IOException {
        return Charset.forName(requireNonNullElse(
                bytes.getBOMCharsetName(), options().encoding().strip()));
    }

    private BOMInputStream bytes() throws IOException {
        InputStream stored = new BufferedInputStream(Files.newInputStream(path));
        try {
            return BOMInputStream.builder()
                    .setInputStream(isCompressed() ? new GZIPInputStream(stored) : stored)
                    .setByteOrderMarks(
                            ByteOrderMark.UTF_8,
                            ByteOrderMark.UTF_16LE,
                            ByteOrderMark.UTF_16BE,
                            ByteOrderMark.UTF_32LE,
                            ByteOrderMark.UTF_32BE)
                    .get();
        } catch (IOException e) {
            stored.close();
            throw e;
        }
    }

    boolean isCompressed() {
        return label.toLowerCase(Locale.ROOT).endsWith(".gz");
    }

    /** Its text, less a byte-order mark. */
    BufferedReader open(CodingErrorAction onBadBytes) throws IOException {
        BOMInputStream bytes = bytes();
        return new BufferedReader(new InputStreamReader(
                bytes,
                charsetOf(bytes).newDecoder().onMalformedInput(onBadBytes).onUnmappableCharacter(onBadBytes)));
    }

    /** The number of the last line that isn't empty, for UTF-8. It is counted on the bytes, which is several times faster. */
    long lastFilledLine() {
        try {
            return LineCounter.lastIn(path);
        } catch (IOException e) {
            throw fault("SO005", "can't be read: " + e.getMessage());
        }
    }

    /** The date in its name, or else in its folders' names; null if the source takes none from there. */
    @Nullable
    Moment date() {
        String pattern = source.card().loadDate().fileName();
        if (pattern.isEmpty()) {
            return null;
        }
        DatePattern date = DatePattern.parse(pattern).orElseThrow();
        List<Moment> inName = date.findIn(String.valueOf(path.getFileName()));
        List<Moment> found = inName.isEmpty() ? date.findIn(label) : inName;
        if (found.size() != 1) {
            throw new UnreadableSource(Finding.error(
                    "SO007",
                    source.place().at("loadDate"),
                    "The name of %s holds %s like %s. Rename the file, or change the loadDate or the file pattern of %s.",
                    label,
                    found.isEmpty() ? "no date" : "several dates",
                    pattern,
                    source.name()));
        }
        return found.get(0);
    }

    /** Tells a changed file from the one that it was, at the speed of the disk. */
    String checksum() throws IOException {
        return Files.size(path) + ":"
                + FileUtils.checksum(path.toFile(), new CRC32C()).getValue();
    }

    /** The other kinds of file can't be read at all unless they are whole. */
    boolean endsInLineEnd() throws IOException {
        if (kind() != FileKind.DELIMITED || isCompressed()) {
            return true;
        }
        try (InputStream bytes = Files.newInputStream(path)) {
            bytes.skipNBytes(Math.max(0, Files.size(path) - Integer.BYTES));
            String end = new String(bytes.readAllBytes(), StandardCharsets.ISO_8859_1);
            return end.isEmpty() || end.matches("(?s).*[\\r\\n]\\x00*");
        }
    }

    /** {@code problem} goes on from the file's name. */
    UnreadableSource fault(String code, String problem) {
        return new UnreadableSource(Finding.error(
                code, source.place().at("file"), "%s of the source %s %s", label, source.name(), problem));
    }

    UnreadableSource tooWide(long line) {
        return fault(
                "SO008",
                "has a row of more than " + ReaderSql.WIDEST_ROW / 1_000_000 + " MB at line " + line
                        + ", which is the limit. Look for a quote that is never closed, or leave the large value out.");
    }

    /** Whether some needed columns may be missing, as {@link MissingColumns} then decides. */
    boolean mayLackColumns() {
        return source.isDated() || kind() == FileKind.JSON || source.card().unnests();
    }

    void requireFitForNesting() {
        Source card = source.card();
        if (card.cdc() != null && kind() != FileKind.JSON) {
            throw fault("SO015", "is no JSON file, which 'cdc' needs. Its name must end in .json, .jsonl or .ndjson.");
        }
        if (card.unnests() && kind() != FileKind.JSON && kind() != FileKind.PARQUET) {
            throw fault(
                    "SO015",
                    "is neither JSON nor Parquet, which 'path' and 'each' need. Take the value out in a derived column.");
        }
    }

    void requireFewColumns(int count) {
        if (count > MOST_COLUMNS) {
            throw fault("SO008", "has more than " + MOST_COLUMNS + " columns, which is the limit. Export fewer.");
        }
    }

    UnreadableSource wrongEncoding() throws IOException {
        long line = 1;
        try (BufferedReader text = open(CodingErrorAction.REPLACE)) {
            for (int next = text.read(); next > 0 && next != UNDECODED; next = text.read()) {
                line += next == '\n' ? 1 : 0;
            }
        }
        return new UnreadableSource(Finding.error(
                "SO003",
                source.place().at("csv").at("encoding"),
                "%s is not %s text at line %d. Save it as UTF-8, or name its encoding on the source %s, "
                        + "such as csv: {encoding: windows-1252} or UTF-16.",
                label,
                charset(),
                line,
                source.name()));
    }

    /** A number that the file stores as one, spelled so that it has one reading among the column's texts. */
    String number(String plain, Name column) {
        boolean isRead = Named.find(source.card().typedColumns(), column)
                .filter(declared -> NumberSpelling.isFor(declared.type()))
                .isPresent();
        if (!isRead) {
            return plain;
        }
        return options().decimalMark().equals(",")
                ? plain.replace('.', ',')
                : NumberSpelling.looksLikeThousands(plain) ? plain + "0" : plain;
    }
}
