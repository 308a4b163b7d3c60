package org.vaultwright.core.plan;

import org.vaultwright.core.model.value.DataType;

/** The type of a source's column or of an expression, and how its values fit that type. */
public record StoredType(DataType type, Fit fit) {
    public enum Fit {
        EXACT,
        /** It can hold values that a cast to the type would round or refuse. */
        LOOSE,
        /** A {@code real}, which a cast to a double would give digits that it never had. */
        SINGLE_PRECISION
    }
}
