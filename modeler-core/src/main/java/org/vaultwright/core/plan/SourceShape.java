package org.vaultwright.core.plan;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.resolved.ResolvedSource;

/**
 * What a source holds now: its columns, and for files all that is needed to read them.
 *
 * @param columns as the source spells them; a file's are text
 * @param storedTypes of a database's columns and of derived ones, where they have a counterpart among ours
 * @param scans none for a database source, or for an optional one without a file
 * @param loaded the files that were not looked into, since the tables have loaded them
 * @param past of a table or query with load dates, if it was asked for
 * @param extraction of a table or query whose own database doesn't work on its rows
 * @param memory with the proofs of today's files
 * @param archived the deliveries that the run reads from the archive, if they had to be written to a file for that
 */
@RecordBuilder
public record SourceShape(
        List<TypedColumn> columns,
        Map<Name, StoredType> storedTypes,
        List<FileScan> scans,
        List<FileScan.DataFile> loaded,
        Optional<Past> past,
        Optional<Extraction> extraction,
        LoadedSourceTraits memory,
        Optional<Archived> archived)
        implements SourceShapeBuilder.With {
    /**
     * The answer to {@link Planner#pastQuery}.
     *
     * @param checksum of the rows up to the load date through which the tables have read the source
     * @param newer how many other rows there are
     */
    public record Past(BigInteger checksum, long newer) {}

    /** Rows from an archive, as a source of their own. */
    public record Archived(ResolvedSource source, SourceShape shape) {}

    public static SourceShape of(List<TypedColumn> columns) {
        return new SourceShape(
                columns,
                Map.of(),
                List.of(),
                List.of(),
                Optional.empty(),
                Optional.empty(),
                LoadedSourceTraits.NONE,
                Optional.empty());
    }

    /** All of its files, looked into or not. */
    public List<FileScan.DataFile> files() {
        return Stream.concat(loaded.stream(), scans.stream().flatMap(scan -> scan.files().stream()))
                .toList();
    }

    /** As if the files with these labels weren't there. */
    public SourceShape without(Set<String> labels) {
        return withScans(scans.stream()
                .filter(scan -> scan.isOpen() || scan.files().stream().anyMatch(file -> !labels.contains(file.label())))
                .map(scan -> new FileScan(
                        scan.layout(),
                        scan.files().stream()
                                .filter(file -> !labels.contains(file.label()))
                                .toList()))
                .toList());
    }

    /** The files that are read. */
    public List<FileScan.DataFile> scanned() {
        return scans.stream().flatMap(scan -> scan.files().stream()).toList();
    }
}
