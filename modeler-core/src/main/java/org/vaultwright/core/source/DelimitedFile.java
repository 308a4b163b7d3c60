package org.vaultwright.core.source;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;
import static java.util.function.Predicate.not;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.ProxyReader;
import org.apache.commons.io.input.ReversedLinesFileReader;
import org.apache.commons.lang3.StringUtils;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.CsvOptions;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.FileScan;

/** A file of delimited text, with the delimiter and the header that its first rows show. */
record DelimitedFile(SourceFile file, CSVFormat format, HeaderRow header) {
    private static final int CHARACTERS_SEARCHED = 200_000;
    private static final List<String> DELIMITERS = List.of(",", ";", "\t", "|");
    private static final Pattern SPREADSHEET_HINT = Pattern.compile("(?i)\"?sep=([^\"\\r\\n])\"?[\\r\\n]");

    /** Empty if the file holds nothing. */
    static Optional<DelimitedFile> of(SourceFile file) throws IOException {
        String start;
        try (BufferedReader text = file.open(CodingErrorAction.REPLACE)) {
            char[] buffer = new char[CHARACTERS_SEARCHED];
            start = new String(buffer, 0, IOUtils.read(text, buffer));
        }
        List<DelimitedFile> readings = new ArrayList<>();
        for (String delimiter : delimiters(file, start)) {
            reading(file, start, format(delimiter, file.options())).ifPresent(readings::add);
        }
        Optional<DelimitedFile> best = readings.stream().min(comparing(DelimitedFile::header, HeaderRow.PREFERENCE));
        boolean named = best.filter(found -> found.header().matches() > 0
                        && (file.mayLackColumns() || found.header().isComplete(file.source())))
                .isPresent();
        if (!named && StringUtils.containsAny(start, SourceFile.UNDECODED, '\0')) {
            throw file.wrongEncoding();
        }
        if (best.isEmpty() && start.length() == CHARACTERS_SEARCHED) {
            throw file.fault(
                    "SO008",
                    "has no whole header in its first " + CHARACTERS_SEARCHED + " characters, which is the limit.");
        }
        return best;
    }

    private static CSVFormat format(String delimiter, CsvOptions options) {
        String quote = options.quoteInUse();
        return CSVFormat.RFC4180
                .builder()
                .setDelimiter(delimiter)
                .setQuote(quote.isEmpty() ? null : (Character) quote.charAt(0))
                .setEscape(
                        options.escape().isEmpty() || options.escape().equals(quote)
                                ? null
                                : (Character) options.escape().charAt(0))
                .get();
    }

    private static List<String> delimiters(SourceFile file, String start) {
        String declared = file.options().delimiter();
        if (!declared.isEmpty()) {
            return List.of(declared.equalsIgnoreCase("tab") ? "\t" : declared.replace("\\t", "\t"));
        }
        Matcher hint = SPREADSHEET_HINT.matcher(start);
        return hint.lookingAt() ? List.of(hint.group(1)) : DELIMITERS;
    }

    private static Optional<DelimitedFile> reading(SourceFile file, String start, CSVFormat format) throws IOException {
        List<FileRow> rows = firstRows(start, format);
        Optional<HeaderRow> header = HeaderRow.among(rows, file.source());
        if (header.isPresent()
                && !format.getIgnoreSurroundingSpaces()
                && file.options().delimiter().isEmpty()
                && isSpacedOut(header.get(), rows)) {
            return reading(
                    file,
                    start,
                    format.builder().setIgnoreSurroundingSpaces(true).get());
        }
        return header.map(found -> new DelimitedFile(file, format, found));
    }

    /** A space after each delimiter of the header, and after most in the rows, is layout and not text. */
    private static boolean isSpacedOut(HeaderRow header, List<FileRow> rows) {
        List<String> names = header.row().cells();
        List<String> values = rows.stream()
                .filter(row -> row.number() > header.row().number())
                .flatMap(row -> row.cells().stream().skip(1))
                .filter(not(String::isEmpty))
                .toList();
        return names.size() > 1
                && names.stream().skip(1).allMatch(name -> name.startsWith(" "))
                && values.stream().filter(value -> value.startsWith(" ")).count() * 2 >= values.size();
    }

    private static List<FileRow> firstRows(String start, CSVFormat format) throws IOException {
        List<FileRow> rows = new ArrayList<>();
        CSVFormat lenient =
                format.builder().setTrailingData(true).setLenientEof(true).get();
        try (CSVParser parser = lenient.parse(new StringReader(start))) {
            Iterator<CSVRecord> records = parser.iterator();
            for (long line = 1;
                    rows.size() <= HeaderRow.ROWS_SEARCHED && records.hasNext();
                    line = parser.getCurrentLineNumber() + 1) {
                rows.add(new FileRow(line, records.next().toList()));
            }
        }
        boolean lastIsCut = rows.size() > HeaderRow.ROWS_SEARCHED || start.length() == CHARACTERS_SEARCHED;
        return lastIsCut ? rows.subList(0, rows.size() - 1) : rows;
    }

    /** The file as it lies, if its start lets the reader try it. */
    Optional<ExaminedFile> asItIs() throws IOException {
        String delimiter = format.getDelimiterString();
        boolean plain = header.row().number() == 1
                && !format.getIgnoreSurroundingSpaces()
                && delimiter.length() == 1
                && file.charset().equals(StandardCharsets.UTF_8)
                && !file.isCompressed()
                && !format.isEscapeCharacterSet()
                && header.row().cells().stream().noneMatch(cell -> StringUtils.containsAny(cell, '\r', '\n', '"'));
        FileScan.Layout layout =
                FileScan.Layout.of(FileScan.Format.DELIMITED, delimiter, header.columns(file), FileScan.Numbering.LINE);
        return plain && !mayEndInFooter()
                ? Optional.of(ExaminedFile.of(
                                file,
                                file.path(),
                                layout.withQuote(file.options().quoteInUse()))
                        .withDelimiter(delimiter))
                : Optional.empty();
    }

    private boolean mayEndInFooter() throws IOException {
        try (ReversedLinesFileReader lines = ReversedLinesFileReader.builder()
                .setPath(file.path())
                .setCharset(StandardCharsets.UTF_8)
                .get()) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                List<FileRow> rows = firstRows(line, format);
                if (!rows.isEmpty() && !rows.get(0).isEmpty()) {
                    return FooterRows.mayEndIn(rows.get(0));
                }
            }
            return false;
        }
    }

    /** Reads it row by row, and either copies all of it or says where it is broken. */
    ExaminedFile prepared(ScratchFolder scratch) throws IOException {
        List<Name> columns = header.columns(file);
        long above = header.row().number() - 1;
        try (BufferedReader text = file.open(CodingErrorAction.REPORT);
                PreparedCopy copy = scratch.copyOf(file, columns, FileScan.Numbering.LINE)) {
            for (long line = 0; line < above; line++) {
                text.readLine();
            }
            copyRows(new Position(text, above + 1), columns, new DataRows(file, header, copy));
            return copy.examined().withDelimiter(format.getDelimiterString());
        }
    }

    private void copyRows(Position position, List<Name> columns, DataRows body) throws IOException {
        CSVParser parser = format.parse(position);
        FileRow model = null;
        try {
            for (CSVRecord record : parser) {
                FileRow row = new FileRow(position.line, record.toList());
                if (record.getRecordNumber() > 1 && body.add(row)) {
                    model = requireNonNullElse(model, row);
                    requireWidth(row, model, columns);
                    requireOneReading(row);
                }
                position.nextRowAt(header.row().number() + parser.getCurrentLineNumber());
            }
        } catch (UncheckedIOException e) {
            if (e.getCause() instanceof CSVException) {
                throw file.fault(
                        "SO005",
                        "has a quote that is not closed where its field ends, in the row that starts at line "
                                + position.line
                                + ". Close it, and double any quote inside a value, or set csv.quote or csv.escape if the file quotes in another way or not at all. It may also be cut off.");
            }
            throw e;
        }
        body.finish();
    }

    /** A file that quotes nothing may have a value that starts with a quote, and a later one that ends in one. */
    private void requireOneReading(FileRow row) {
        if (!file.options().quote().isEmpty()
                || row.cells().stream().noneMatch(cell -> StringUtils.containsAny(cell, '\n', '\r'))) {
            return;
        }
        String delimiter = format.getDelimiterString();
        List<String> lines = String.join(delimiter, row.cells())
                .lines()
                .filter(not(String::isBlank))
                .toList();
        if (lines.size() > 1
                && lines.stream()
                        .allMatch(line -> StringUtils.countMatches(line, delimiter)
                                == row.cells().size() - 1)) {
            throw new UnreadableSource(Finding.error(
                    "SO006",
                    file.source().place().at("csv").at("quote"),
                    "In %s, the quote at line %d can be read in two ways: as that of one value of %d lines, or as text in the first of %3$d rows. Say which with csv.quote on the source %4$s: {quote: '\"'} or {quote: none}.",
                    file.label(),
                    row.number(),
                    lines.size(),
                    file.source().name()));
        }
    }

    /** Rows may all end in empty fields that the header lacks. If only some do, a delimiter has strayed into a value. */
    private void requireWidth(FileRow row, FileRow model, List<Name> columns) {
        int width = row.cells().size();
        boolean fitsHeader = width >= DataRows.withoutEmptyEnd(columns).size()
                && row.cells().stream().skip(columns.size()).allMatch(String::isBlank);
        if (!fitsHeader || width != model.cells().size()) {
            throw file.fault(
                    "SO005",
                    "has " + width + (width == 1 ? " field" : " fields") + " at line " + row.number() + ", where "
                            + (fitsHeader
                                    ? "line " + model.number() + " has "
                                            + model.cells().size()
                                    : "its header has " + columns.size())
                            + ". Put quotes around a value that holds '" + format.getDelimiterString()
                            + "', set csv.delimiter if that is not the delimiter, or export it again if it was cut off.");
        }
    }

    /** Knows the line of the row being read, and stops an endless row before it fills the memory. */
    private final class Position extends ProxyReader {
        private long line;
        private long characters;

        Position(Reader text, long line) {
            super(text);
            this.line = line;
        }

        void nextRowAt(long nextLine) {
            line = nextLine;
            characters = 0;
        }

        @Override
        protected void afterRead(int count) {
            characters += count;
            if (characters > ReaderSql.WIDEST_ROW + IOUtils.DEFAULT_BUFFER_SIZE) {
                throw file.tooWide(line);
            }
        }
    }
}
