package org.vaultwright.core.check;

import java.util.List;
import java.util.function.Consumer;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.Calculation;
import org.vaultwright.core.resolve.Table;

/** A calculation has an expression. */
final class CalculationCheck {
    private CalculationCheck() {}

    static void examine(Table table, List<Calculation> calculations, Consumer<Finding> found) {
        calculations.stream()
                .filter(calculation -> calculation.sql().isBlank())
                .forEach(calculation -> found.accept(Finding.error(
                        "MO017",
                        table.place().at("calculations").at(calculation.name()),
                        "The calculation %s.%s has no expression. Set 'sql'.",
                        table.name(),
                        calculation.name())));
    }
}
