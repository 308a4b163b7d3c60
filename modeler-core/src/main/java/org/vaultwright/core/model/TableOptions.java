package org.vaultwright.core.model;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import org.vaultwright.core.model.shape.Keyed;
import org.vaultwright.core.model.shape.Shorthand;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

/**
 * The settings that every table has.
 *
 * @param formerly its earlier names, oldest first, since not every database has seen each rename
 */
@RecordBuilder
public record TableOptions(
        List<Name> formerly, List<Name> clusterBy, @Keyed List<EngineSql> afterCreate)
        implements TableOptionsBuilder.With {
    public static final TableOptions BLANK = new TableOptions(List.of(), List.of(), List.of());

    /** Statements for the engine of this name. */
    public record EngineSql(Name name, @Shorthand List<String> statements) implements Named {
        public static final EngineSql BLANK = new EngineSql(Name.EMPTY, List.of());
    }
}
