package org.vaultwright.core.model;

import io.soabase.recordbuilder.core.RecordBuilder;
import org.jspecify.annotations.Nullable;

/**
 * A fact's column that points at a dimension.
 *
 * @param at the measure that says which version; else the current one
 * @param via the link that leads from the fact's hub to the dimension's
 * @param end the link's column that holds the dimension's hub, where several do
 */
@RecordBuilder
public record DimensionKey(
        Name name,
        @Shorthand Name dimension,
        @Nullable Name at,
        @Nullable Name via,
        @Nullable Name end,
        String description)
        implements Named, DimensionKeyBuilder.With {
    public static final DimensionKey BLANK = new DimensionKey(Name.EMPTY, Name.EMPTY, null, null, null, "");
}
