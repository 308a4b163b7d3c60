package org.vaultwright.core.model;

import io.soabase.recordbuilder.core.RecordBuilder;
import org.jspecify.annotations.Nullable;

/** One input's column as a candidate for a target. {@code from} is {@code input.column}. */
@RecordBuilder
public record Mapping(Name target, Name from, @Nullable Integer rank, Nulls nulls, String description)
        implements MappingBuilder.With {
    public static final Mapping BLANK = new Mapping(Name.EMPTY, Name.EMPTY, null, Nulls.INHERIT, "");

    public enum Nulls {
        INHERIT,
        APPLY
    }
}
