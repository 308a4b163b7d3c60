package org.vaultwright.core.model;

import io.soabase.recordbuilder.core.RecordBuilder;
import org.jspecify.annotations.Nullable;

/** A satellite or a source query, as one SCD2 table reads it. An empty indicator means its name. */
@RecordBuilder
public record Scd2Input(
        Name name,
        String description,
        String indicator,
        @Nullable Name functionalTimestamp,
        @Nullable Name system,
        @Nullable Name deletedBy)
        implements Named, Scd2InputBuilder.With {
    public static final Scd2Input BLANK = new Scd2Input(Name.EMPTY, "", "", null, null, null);
}
