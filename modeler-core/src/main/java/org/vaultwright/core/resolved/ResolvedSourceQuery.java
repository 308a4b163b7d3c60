package org.vaultwright.core.resolved;

import java.util.List;
import java.util.stream.Stream;
import org.vaultwright.core.model.SourceQuery;

/** A source query. It runs on the connection of its parent's vault. */
public record ResolvedSourceQuery(
        ModelLocation home, SourceQuery card, HubOrLink parent, UserSql sql, List<Column> payload)
        implements Scd2Source {
    @Override
    public List<Column> columns() {
        return ColumnList.of(parent.hashKey().carried(parent.id()), loadDate())
                .and(payload)
                .list();
    }

    @Override
    public List<Table> reads() {
        return TableLists.distinct(Stream.concat(Stream.of(parent), sql.tables().stream()));
    }
}
