package org.vaultwright.core.resolved;

import java.util.List;
import org.vaultwright.core.model.Hub;

/**
 * A hub.
 *
 * @param precedence its feeds in the order that settles ties. The ends of one link's feed stand
 *     together, and among them the lowest text wins.
 */
public record HubTable(
        ModelLocation home,
        VaultConventions conventions,
        Hub card,
        Column hashKey,
        List<Column> businessKeys,
        List<List<Feed.OfHub>> precedence)
        implements HubOrLink {
    @Override
    public List<Feed.OfHub> feeds() {
        return precedence.stream().flatMap(List::stream).toList();
    }

    @Override
    public List<Column> columns() {
        return ColumnList.of(hashKey)
                .and(businessKeys)
                .and(conventions.loadDate(), conventions.recordSource())
                .and(conventions.runId())
                .list();
    }

    @Override
    public List<Table> reads() {
        return List.of();
    }
}
