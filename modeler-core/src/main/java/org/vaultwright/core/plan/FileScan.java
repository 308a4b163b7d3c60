package org.vaultwright.core.plan;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;

/** Files of one layout, which are read in one pass. */
public record FileScan(Layout layout, List<DataFile> files) {
    /** Whether it stands for whichever files match the pattern when it runs, as in an exported script. */
    public boolean isOpen() {
        return files.isEmpty();
    }

    /**
     * All that the reader must be told of a file.
     *
     * @param quote empty if no character quotes a value
     * @param schema the names and types of the columns, for a format that stores them
     * @param header a name for each field; {@link Name#EMPTY} for one that has none of its own
     * @param notations of the columns whose dates or numbers aren't all spelled plainly
     * @param numberKeys the keys that the file may store as numbers with a fraction
     * @param mayHoldNul false if no text that is read has a NUL character
     */
    @RecordBuilder
    public record Layout(
            Format format,
            String delimiter,
            String quote,
            String schema,
            List<Name> header,
            Map<Name, Notation> notations,
            Set<Name> numberKeys,
            boolean mayHoldNul,
            Numbering numbering)
            implements FileScanLayoutBuilder.With {
        public static Layout of(Format format, String delimiter, List<Name> header, Numbering numbering) {
            return new Layout(format, delimiter, "\"", "", header, Map.of(), Set.of(), false, numbering);
        }
    }

    /**
     * One file of a scan.
     *
     * @param path the file that is scanned, which may be a prepared copy
     * @param label the user's file, as messages name it
     * @param date the one in its name, if the source takes its load dates from there
     * @param rows how many the scan finds, those without a value included
     * @param checksum of the user's file, by which a later run knows it again
     * @param endsInLineEnd false for a text file whose last row has no line end, as when it was cut off
     * @param state of the scanned file before it was looked at
     */
    @RecordBuilder
    public record DataFile(
            Path path,
            String label,
            @Nullable Moment date,
            long rows,
            String checksum,
            boolean endsInLineEnd,
            FileState state)
            implements FileScanDataFileBuilder.With {}

    /** What tells a file from one that has taken its place, and from itself after a change. */
    public record FileState(String identity, long size, FileTime modified) {
        public static FileState of(Path file) throws IOException {
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            return new FileState(
                    String.valueOf(attributes.fileKey()), attributes.size(), attributes.lastModifiedTime());
        }

        public boolean isStillThatOf(Path file) {
            try {
                return equals(of(file));
            } catch (IOException gone) {
                return false;
            }
        }
    }

    public enum Format {
        /** A header on the first line, and then rows of as many fields. */
        DELIMITED,
        /** A copy of a file in that form, with each row's number in the original as its first field. */
        PREPARED,
        /** A flat object on each line. */
        JSON_LINES,
        PARQUET;

        /** Whether it is text that is scanned where it lies, and for which a prepared copy can stand in. */
        public boolean isUsersText() {
            return this == DELIMITED || this == JSON_LINES;
        }
    }

    /** How a message points at a row. */
    public enum Numbering {
        /** By its file alone, since counting rows would hold a large scan to one thread. */
        NONE,
        LINE,
        /** From 1 below the header, in a file whose rows aren't its lines. */
        DATA_ROW,
        /** As a spreadsheet shows it. */
        ROW
    }

    /** How a column's values are read where their spelling alone leaves two readings. */
    public enum Notation {
        /** None of its dates leaves two. */
        EVIDENT,
        DAY_FIRST,
        /** Dates with dots stay day first. */
        MONTH_FIRST,
        MONTH_FIRST_WITH_DOTS,
        DECIMAL_POINT,
        DECIMAL_COMMA,
        /** Nothing says what {@code 1.000} means, so only plain numbers of another form are read. */
        UNKNOWN_MARK
    }
}
