package org.vaultwright.core.plan;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;

/**
 * What a vault's earlier loads say about how a source is to be read.
 *
 * @param oldSpellings columns of which the vault holds values as the first release spelled them, and which keep that rule
 * @param proofs the latest proof of the decimal mark, and of the order of day and month for each separator
 * @param loadedColumns the columns whose values have been loaded
 * @param loadedThrough the newest load date that has been read
 */
@RecordBuilder
public record LoadedSourceTraits(
        Set<Name> oldSpellings,
        List<Proof> proofs,
        Set<Name> loadedColumns,
        @Nullable Moment loadedThrough) implements LoadedSourceTraitsBuilder.With {
    public static final LoadedSourceTraits NONE = new LoadedSourceTraits(Set.of(), List.of(), Set.of(), null);

    /**
     * What a file's values have shown.
     *
     * @param subject {@link #NUMBERS}, or the separator of dates
     * @param since the date of the first file that has shown it, if files are dated by their names
     */
    public record Proof(String subject, FileScan.Notation notation, Moment since) {
        public static final String NUMBERS = "numbers";
    }
}
