package org.vaultwright.core.source;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.vaultwright.core.model.Calculation;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.SqlText;
import org.vaultwright.core.model.value.Name;

/** Which columns a source's {@code derived}, {@code where}, {@code deleted} and rules may read. */
public final class SourceExpressions {

    private SourceExpressions() {}

    /** Whether any of them names the column. */
    public static boolean read(Source source, Name column) {
        return source.expressions().anyMatch(sql -> SqlText.names(sql, column));
    }

    /** The delivered columns that a column is computed from, or else the column itself. Some may be mere words of the SQL. */
    public static Set<Name> deliveredBehind(Source source, List<Name> columns) {
        Set<Name> reached = new LinkedHashSet<>(columns);
        for (int index = source.derived().size() - 1; index >= 0; index--) {
            Calculation derived = source.derived().get(index);
            if (reached.remove(derived.name())) {
                reached.addAll(SqlText.columnsIn(derived.sql()));
            }
        }
        return reached;
    }
}
