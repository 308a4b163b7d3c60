package org.vaultwright.core.explain;

import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.value.Name;

/**
 * What one mapping offered a target at one moment, and what came of it.
 *
 * @param row the input's row that was in effect; null while it had none
 */
public record OfferedValue(
        Name input,
        Name column,
        @Nullable Integer rank,
        Outcome outcome,
        InputHistory.@Nullable Row row,
        @Nullable String value) {

    public enum Outcome {
        WON,
        NULL,
        NO_ROW_YET,
        /** It has no row yet inside its system's windows, and has one outside or is closed. */
        OUTSIDE_WINDOW,
        /** Its only rows so far are dropped or quarantined. */
        UNMAPPED,
        DELETED,
        /** Its window is closed, and the winner's is open. */
        CLOSED_WINDOW,
        RANK,
        OLDER,
        LISTED_LATER;

        /** Whether it had a value, and another went first. */
        public boolean wasBeaten() {
            return this == CLOSED_WINDOW || this == RANK || this == OLDER || this == LISTED_LATER;
        }
    }

    String label() {
        return rank == null ? input.text() : input + " (rank " + rank + ")";
    }
}
