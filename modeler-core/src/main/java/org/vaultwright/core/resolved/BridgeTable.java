package org.vaultwright.core.resolved;

import java.util.List;
import org.vaultwright.core.model.Bridge;

public record BridgeTable(ModelLocation home, Bridge card, List<Hop> hops) implements Table {
    /**
     * One link of the chain.
     *
     * @param joins none for the first link
     * @param adds the bridge's columns that come from this link, under the link's own names
     */
    public record Hop(ActiveLink active, List<Join> joins, List<Column> adds) {}

    /** An end of this link, and the column that a link before it added. */
    public record Join(Column end, Column earlier) {}

    @Override
    public List<Column> columns() {
        return hops.stream().flatMap(hop -> hop.adds().stream()).toList();
    }

    @Override
    public List<Table> reads() {
        return TableLists.distinct(hops.stream().flatMap(hop -> hop.active().tables()));
    }
}
