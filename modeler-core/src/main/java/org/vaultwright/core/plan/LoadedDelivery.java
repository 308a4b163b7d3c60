package org.vaultwright.core.plan;

import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;

/**
 * A row of {@code vw_deliveries}: one file, or one run's reading of a table or query.
 *
 * @param number rises in the order in which those of one source were loaded
 * @param checksum of a file; empty where none was taken
 * @param first its earliest load date; null if it has none
 */
public record LoadedDelivery(
        long run,
        long number,
        Name source,
        String name,
        String checksum,
        long rows,
        long rejected,
        @Nullable Moment first,
        @Nullable Moment last,
        boolean endsInLineEnd,
        boolean isArchived,
        boolean isLeftOut) {

    public static final Name TABLE = Name.of("vw_deliveries");

    /** A run's deliveries are numbered from its own number times this. */
    public static final long MOST_IN_A_RUN = 1_000_000;

    public boolean isOf(FileScan.DataFile file) {
        return name.equals(file.label()) && checksum.equals(file.checksum());
    }

    /** Whether it has rows from this load date on. */
    public boolean reaches(Moment from) {
        return last != null && !last.isBefore(from);
    }
}
