package org.vaultwright.core.source;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.apache.commons.io.IOUtils;
import org.dhatim.fastexcel.reader.ExcelReaderException;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.FileScan;
import org.vaultwright.core.plan.SpellingRules;
import org.vaultwright.core.resolved.ResolvedSource;

/** An xlsx workbook, of which one sheet is read. */
record WorkbookFile(SourceFile file, SpellingRules rules) {
    private static final int MOST_TIMES_ITS_SIZE = 100;
    private static final long ALWAYS_ALLOWED = 20_000_000;

    /** The library holds all parts but the sheets in memory. */
    private static final long LARGEST_PART_IN_MEMORY = 200_000_000;

    private record Table(Sheet sheet, HeaderRow header) {}

    ExaminedFile prepared(ScratchFolder scratch) throws IOException {
        try {
            requireModestSize();
            try (ReadableWorkbook workbook =
                    new ReadableWorkbook(file.path().toFile(), new ReadingOptions(true, true))) {
                Optional<Table> table = table(workbook);
                return table.isEmpty() ? ExaminedFile.blank(file) : copy(table.get(), scratch);
            }
        } catch (ZipException
                | ExcelReaderException
                | NoSuchElementException
                | IndexOutOfBoundsException
                | IllegalArgumentException
                | IllegalStateException e) {
            throw file.fault(
                    "SO005",
                    "is not a whole xlsx workbook, or it has a password. Save it again as a plain xlsx workbook without one.");
        }
    }

    /** The sizes that an archive states may be untrue, so its parts are unpacked and counted. */
    private void requireModestSize() throws IOException {
        long left = Math.max(ALWAYS_ALLOWED, Files.size(file.path()) * MOST_TIMES_ITS_SIZE);
        try (ZipFile archive = new ZipFile(file.path().toFile())) {
            for (ZipEntry entry : archive.stream().toList()) {
                long allowed = entry.getName().contains("worksheets/") ? left : Math.min(left, LARGEST_PART_IN_MEMORY);
                try (InputStream part = archive.getInputStream(entry)) {
                    long size = IOUtils.copyLarge(part, OutputStream.nullOutputStream(), 0, allowed + 1);
                    if (size > allowed) {
                        throw file.fault(
                                "SO008",
                                "unpacks to more than " + MOST_TIMES_ITS_SIZE + " times its size, or has over "
                                        + LARGEST_PART_IN_MEMORY / 1_000_000
                                        + " MB of texts. Those are the limits: save the sheet as CSV.");
                    }
                    left -= size;
                }
            }
        }
    }

    /** The sheet that the source names, or else the one that has its columns. */
    private Optional<Table> table(ReadableWorkbook workbook) throws IOException {
        ResolvedSource source = file.source();
        Name wanted = Name.of(source.card().sheet());
        List<Sheet> sheets = workbook.getSheets()
                .filter(sheet -> wanted.equals(Name.EMPTY)
                        ? sheet.getVisibility() == SheetVisibility.VISIBLE
                        : wanted.equals(Name.of(sheet.getName())))
                .toList();
        if (sheets.isEmpty()) {
            throw unclearSheet("has no sheet " + wanted, workbook.getSheets());
        }
        List<Table> tables = new ArrayList<>();
        for (Sheet sheet : sheets) {
            try (Stream<Row> rows = sheet.openStream()) {
                HeaderRow.among(
                                rows.limit(HeaderRow.ROWS_SEARCHED)
                                        .map(new SheetCells(file, rules, List.of())::of)
                                        .toList(),
                                source)
                        .ifPresent(header -> tables.add(new Table(sheet, header)));
            }
        }
        List<Table> complete = tables.stream()
                .filter(table -> table.header().isComplete(source))
                .toList();
        if (complete.size() > 1 && !source.delivered().isEmpty()) {
            throw unclearSheet(
                    "has its columns on several sheets", complete.stream().map(Table::sheet));
        }
        return tables.stream().min(comparing(Table::header, HeaderRow.PREFERENCE));
    }

    private UnreadableSource unclearSheet(String problem, Stream<Sheet> choice) {
        return new UnreadableSource(Finding.error(
                "SO013",
                file.source().place().at("sheet"),
                "%s of the source %s %s. Set 'sheet' to one of: %s.",
                file.label(),
                file.source().name(),
                problem,
                choice.map(Sheet::getName).collect(joining(", "))));
    }

    private ExaminedFile copy(Table table, ScratchFolder scratch) throws IOException {
        List<Name> columns = table.header().columns(file);
        try (Stream<Row> rows = table.sheet().openStream();
                PreparedCopy copy = scratch.copyOf(file, columns, FileScan.Numbering.ROW)) {
            SheetCells cells = new SheetCells(file, rules, columns);
            DataRows body = new DataRows(file, table.header(), copy);
            Iterator<Row> below = rows.filter(
                            row -> row.getRowNum() > table.header().row().number())
                    .iterator();
            while (below.hasNext()) {
                body.add(cells.of(below.next()));
            }
            cells.requireResults();
            body.finish();
            return copy.examined();
        }
    }
}
