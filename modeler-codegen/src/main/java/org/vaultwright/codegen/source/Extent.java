package org.vaultwright.codegen.source;

import java.util.Optional;
import java.util.Set;
import org.vaultwright.core.model.Moment;
import org.vaultwright.core.plan.FileScan;

/**
 * How much of a source is read.
 *
 * @param skipped files that are left out
 * @param from the earliest load date that is read of a table or query
 * @param isSummed whether each row gets a {@link Delivery#CHECKSUM}
 */
public record Extent(Set<FileScan.DataFile> skipped, Optional<Moment> from, boolean isSummed) {
    public static Extent without(Set<FileScan.DataFile> files) {
        return new Extent(files, Optional.empty(), false);
    }

    public static Extent summed(Optional<Moment> from) {
        return new Extent(Set.of(), from, true);
    }
}
