package org.vaultwright.core.model;

import static org.vaultwright.core.model.CardKind.SATELLITE;
import static org.vaultwright.core.model.CardKind.SOURCE_QUERY;
import static org.vaultwright.core.model.Refers.Form.COLUMN;
import static org.vaultwright.core.model.Refers.WhenGone.TAKES_ITS_ITEM;

import io.soabase.recordbuilder.core.RecordBuilder;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.value.Name;

/** One input's column as a candidate for a target. {@code from} is {@code input.column}. */
@RecordBuilder
public record Mapping(
        Name target,

        @Refers(
                to = {SATELLITE, SOURCE_QUERY},
                as = COLUMN,
                whenGone = TAKES_ITS_ITEM)
        Name from,

        @Nullable Integer rank,
        Nulls nulls,
        String description)
        implements MappingBuilder.With {
    public static final Mapping BLANK = new Mapping(Name.EMPTY, Name.EMPTY, null, Nulls.INHERIT, "");

    public enum Nulls {
        INHERIT,
        APPLY
    }
}
