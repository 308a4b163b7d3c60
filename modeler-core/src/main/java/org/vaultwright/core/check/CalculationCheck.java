package org.vaultwright.core.check;

import java.util.List;
import java.util.function.Consumer;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.Calculation;
import org.vaultwright.core.resolved.Scd2Table;
import org.vaultwright.core.resolved.Table;
import org.vaultwright.core.sql.RowExpression;

/** A calculation has an expression, which gives one value for each row. */
final class CalculationCheck {
    private CalculationCheck() {}

    static void examine(Table table, List<Calculation> calculations, Consumer<Finding> found) {
        for (Calculation calculation : calculations) {
            Place place = table.place().at("calculations").at(calculation.name());
            if (calculation.sql().isBlank()) {
                found.accept(Finding.error(
                        "MO017",
                        place,
                        "The calculation %s.%s has no expression. Set 'sql'.",
                        table.name(),
                        calculation.name()));
            } else if (table instanceof Scd2Table) {
                RowExpression.obstacleIn(calculation.sql())
                        .ifPresent(obstacle -> found.accept(Finding.error(
                                "BV016",
                                place,
                                "The calculation %s.%s %s. An update computes only the keys that changed, so a calculation must follow from its own row alone. An SQL view over %1$s can do this.",
                                table.name(),
                                calculation.name(),
                                obstacle)));
            } else {
                RowExpression.rowGeneratorIn(calculation.sql())
                        .ifPresent(obstacle -> found.accept(Finding.error(
                                "MO023",
                                place,
                                "The calculation %s.%s %s, so rows would be repeated or lost. Make it give one value.",
                                table.name(),
                                calculation.name(),
                                obstacle)));
            }
        }
    }
}
