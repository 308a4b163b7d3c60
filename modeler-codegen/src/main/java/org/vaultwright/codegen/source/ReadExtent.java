package org.vaultwright.codegen.source;

import java.util.Optional;
import java.util.Set;
import org.vaultwright.core.model.value.Moment;

/**
 * How much of a source is read.
 *
 * @param skipped the labels of the files that are left out
 * @param from the earliest load date that is read of a table or query
 * @param isSummed whether each row gets a {@link DeliveryQuery#CHECKSUM}
 * @param isArchived whether each row gets its {@link DeliveryQuery#ARCHIVED} form
 */
public record ReadExtent(Set<String> skipped, Optional<Moment> from, boolean isSummed, boolean isArchived) {
    public ReadExtent forTheArchive() {
        return new ReadExtent(skipped, from, isSummed, true);
    }

    public static ReadExtent without(Set<String> files) {
        return new ReadExtent(files, Optional.empty(), false, false);
    }

    public static ReadExtent summed(Optional<Moment> from) {
        return new ReadExtent(Set.of(), from, true, false);
    }
}
