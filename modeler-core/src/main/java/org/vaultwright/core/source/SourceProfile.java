package org.vaultwright.core.source;

import java.util.List;
import org.vaultwright.core.model.DataType;
import org.vaultwright.core.model.Name;
import org.vaultwright.core.model.Named;

/** What a look at a source's rows shows of it. */
public record SourceProfile(Name source, long rows, List<ColumnProfile> columns) {
    /**
     * One column.
     *
     * @param name as the source spells it
     * @param type the narrowest that reads every value without loss
     */
    public record ColumnProfile(Name name, DataType type, long nulls, long distinct) implements Named {}
}
