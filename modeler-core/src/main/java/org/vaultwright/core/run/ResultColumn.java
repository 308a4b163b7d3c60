package org.vaultwright.core.run;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.plan.StoredType;

/**
 * A column of a query or a table.
 *
 * @param label as the engine spells it
 * @param type null where the engine's has no counterpart among ours
 */
public record ResultColumn(String label, @Nullable DataType type, StoredType.Fit fit) {
    public ResultColumn(String label, @Nullable DataType type, boolean exact) {
        this(label, type, exact ? StoredType.Fit.EXACT : StoredType.Fit.LOOSE);
    }

    /** False if the column can hold a value that a cast to the type would round or refuse. */
    public boolean exact() {
        return fit != StoredType.Fit.LOOSE;
    }

    public Optional<StoredType> storedType() {
        return Optional.ofNullable(type).map(known -> new StoredType(known, fit));
    }
}
