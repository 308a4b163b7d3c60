package org.vaultwright.core.resolved;

import java.util.List;
import org.vaultwright.core.model.Materialize;
import org.vaultwright.core.model.SqlTable;

/** An SQL table. Its columns are known only once it has been built. */
public record ResolvedSqlTable(ModelLocation home, SqlTable card, UserSql sql, List<Column> columns) implements Table {
    @Override
    public boolean isView() {
        return card.materialize() == Materialize.VIEW;
    }

    @Override
    public List<Table> reads() {
        return sql.tables();
    }
}
