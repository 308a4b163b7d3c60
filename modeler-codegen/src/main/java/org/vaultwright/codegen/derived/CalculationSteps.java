package org.vaultwright.codegen.derived;

import java.util.List;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;
import org.vaultwright.core.resolved.CalculatedColumn;
import org.vaultwright.core.resolved.Column;

/** The columns that users compute from a finished row. */
public final class CalculationSteps {
    private CalculationSteps() {}

    /** Adds a step for each, so that one may use those before it, and gives the last step's name. */
    public static String addTo(With with, Dialect dialect, String rows, List<CalculatedColumn> calculations) {
        String from = rows;
        for (int index = 0; index < calculations.size(); index++) {
            Column column = calculations.get(index).column();
            from = with.step(
                    "calculated_" + (index + 1),
                    "with " + column.name(),
                    Sql.of("""
                    select r.*, {value} as {name}
                    from {from} r
                    """)
                            .with(
                                    "value",
                                    dialect.cast(
                                            Sql.bracketed(
                                                    calculations.get(index).sql()),
                                            column.type()))
                            .with("name", dialect.name(column.name()))
                            .with("from", from));
        }
        return from;
    }
}
