package org.vaultwright.core.model;

import io.soabase.recordbuilder.core.RecordBuilder;
import org.vaultwright.core.model.value.Name;

/** What a vault calls the columns that all its tables have. */
@RecordBuilder
public record StandardColumns(Name loadDate, Name recordSource, Name hashDiff) implements StandardColumnsBuilder.With {
    public static final StandardColumns BLANK =
            new StandardColumns(Name.of("load_ts"), Name.of("record_source"), Name.of("hashdiff"));

    public static final Name RUN_ID = Name.of("run_id");

    /** What a hub or a link of this name calls its hash key, unless it says otherwise. */
    public static Name hashKeyOf(Name table) {
        return table.without("hub_", "lnk_").plus("_hk");
    }
}
