package org.vaultwright.core.source;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.FileScan;
import org.vaultwright.core.plan.FileScan.Layout;

/**
 * A file, and how the reader can scan it.
 *
 * @param scanned the file itself, or its prepared copy
 * @param delimiter that of the user's file, if it has one
 * @param typedColumns those whose values the file stores in a type, rather than spelled by a person
 */
@RecordBuilder
record ExaminedFile(SourceFile file, Path scanned, Layout layout, String delimiter, Set<Name> typedColumns, long rows)
        implements ExaminedFileBuilder.With {
    static ExaminedFile of(SourceFile file, Path scanned, Layout layout) {
        return new ExaminedFile(file, scanned, layout, "", Set.of(), 0);
    }

    /** A file without as much as a header, which may stand for a delivery of no rows. */
    static ExaminedFile withoutColumns(SourceFile file) {
        return of(file, file.path(), Layout.of(FileScan.Format.PREPARED, ",", List.of(), FileScan.Numbering.NONE));
    }

    /** As {@link #withoutColumns}, for a file that holds nothing at all, as a failed export leaves it. */
    static ExaminedFile blank(SourceFile file) {
        if (!file.source().card().allowEmpty()) {
            throw file.fault("SO005", "is empty. Export it again, or set allowEmpty: true if that means no rows.");
        }
        return withoutColumns(file);
    }

    static List<Path> paths(List<ExaminedFile> files) {
        return files.stream().map(ExaminedFile::scanned).toList();
    }

    /** The files of each layout, in their order. */
    static Collection<List<ExaminedFile>> byLayout(List<ExaminedFile> files) {
        return files.stream()
                .collect(Collectors.groupingBy(ExaminedFile::layout, LinkedHashMap::new, Collectors.toList()))
                .values();
    }
}
