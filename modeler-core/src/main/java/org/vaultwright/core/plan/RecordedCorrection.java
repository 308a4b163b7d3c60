package org.vaultwright.core.plan;

import org.vaultwright.core.model.value.Name;

/**
 * A row of {@code vw_corrections}.
 *
 * @param returnedTo for an undo, the run to which it returned the vault
 */
public record RecordedCorrection(long run, Correction.Kind kind, String detail, long returnedTo) {
    public static final Name TABLE = Name.of("vw_corrections");
}
