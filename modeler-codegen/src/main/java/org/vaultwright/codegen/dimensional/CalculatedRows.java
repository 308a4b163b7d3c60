package org.vaultwright.codegen.dimensional;

import org.vaultwright.codegen.derived.CalculationSteps;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;
import org.vaultwright.core.resolved.CalculatedTable;

/** What dimensions and facts end in: their author's calculations, and then their author's condition. */
final class CalculatedRows {
    private CalculatedRows() {}

    /** Adds steps after {@code rows}, and gives the query for the table's columns. {@code where} may be blank. */
    static String select(With with, Dialect dialect, String rows, CalculatedTable table, String where) {
        return Sql.of("""
                select {columns}
                from {rows}
                {where}
                """)
                .with("columns", dialect.names(table.columns()))
                .with("rows", CalculationSteps.addTo(with, dialect, rows, table.calculations()))
                .with("where", where.isBlank() ? "" : "where " + Sql.bracketed(where))
                .toString();
    }
}
