package org.vaultwright.core.model;

import static org.vaultwright.core.model.CardKind.SATELLITE;
import static org.vaultwright.core.model.CardKind.SOURCE_QUERY;
import static org.vaultwright.core.model.ReferenceRole.RULE;
import static org.vaultwright.core.model.ReferenceRole.VALUES;
import static org.vaultwright.core.model.Refers.WhenGone.TAKES_ITS_ITEM;

import io.soabase.recordbuilder.core.RecordBuilder;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

/** A satellite or a source query, as one SCD2 table reads it. An empty indicator means its name. */
@RecordBuilder
public record Scd2Input(
        @Refers(
                to = {SATELLITE, SOURCE_QUERY},
                whenGone = TAKES_ITS_ITEM,
                wire = VALUES)
        Name name,

        String description,
        String indicator,
        @Nullable Name functionalTimestamp,
        @Nullable Name system,
        @Refers(to = SATELLITE, wire = RULE) @Nullable Name deletedBy)
        implements Named, Scd2InputBuilder.With {
    public static final Scd2Input BLANK = new Scd2Input(Name.EMPTY, "", "", null, null, null);
}
