package org.vaultwright.core.resolved;

import java.util.List;
import org.vaultwright.core.model.Link;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

/**
 * A link. With attributes it is non-historized, and then all its feeds are its own.
 *
 * @param attributes each comes from the source column of the same name in every feed, where its type may be narrower
 */
public record LinkTable(
        ModelLocation home,
        VaultConventions conventions,
        Link card,
        Column hashKey,
        List<End> ends,
        List<Column> dependentKeys,
        List<LoadedColumn> attributes,
        List<Feed.OfLink> feeds)
        implements HubOrLink {
    public record End(Column column, HubTable hub) implements Named {
        @Override
        public Name name() {
            return column.name();
        }
    }

    public List<End> endsOn(HubTable hub) {
        return ends.stream().filter(end -> end.hub().id().equals(hub.id())).toList();
    }

    @Override
    public List<Column> columns() {
        return ColumnList.of(hashKey)
                .and(ends.stream().map(End::column).toList())
                .and(dependentKeys)
                .and(LoadedColumn.columns(attributes))
                .and(conventions.loadDate(), conventions.recordSource())
                .and(conventions.runId())
                .list();
    }

    @Override
    public List<Table> reads() {
        return TableLists.distinct(ends.stream().map(End::hub));
    }
}
