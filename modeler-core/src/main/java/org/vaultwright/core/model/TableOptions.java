package org.vaultwright.core.model;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The settings that every table has. */
@RecordBuilder
public record TableOptions(
        @Nullable Name formerly,
        List<Name> clusterBy,
        @Keyed List<EngineSql> afterCreate) implements TableOptionsBuilder.With {
    public static final TableOptions BLANK = new TableOptions(null, List.of(), List.of());

    /** Statements for the engine of this name. */
    public record EngineSql(Name name, @Shorthand List<String> statements) implements Named {
        public static final EngineSql BLANK = new EngineSql(Name.EMPTY, List.of());
    }
}
