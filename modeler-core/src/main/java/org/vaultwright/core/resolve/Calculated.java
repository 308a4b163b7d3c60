package org.vaultwright.core.resolve;

import java.util.List;

/** A table with columns that its author computes from the rest of each row. */
public interface Calculated extends Table {
    List<Computed> calculations();
}
