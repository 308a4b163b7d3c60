package org.vaultwright.core.model;

import io.soabase.recordbuilder.core.RecordBuilder;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.OpenEnd;

/** How a table writes the span of a version. What is not set comes from the model, or is the default. */
@RecordBuilder
public record Validity(
        @Nullable Name validFrom,
        @Nullable Name validTo,
        @Nullable OpenEnd openEnd) implements ValidityBuilder.With {
    public static final Validity BLANK = new Validity(null, null, null);

    public Validity orElse(Validity outer) {
        return new Validity(
                validFrom == null ? outer.validFrom : validFrom,
                validTo == null ? outer.validTo : validTo,
                openEnd == null ? outer.openEnd : openEnd);
    }
}
