package org.vaultwright.core.check;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.ResolvedBusiness;
import org.vaultwright.core.resolved.Scd2Table;
import org.vaultwright.core.resolved.Timeline;

/** A functional timestamp is a time, and one that no input has is a slip rather than a fall back to load dates. */
final class FunctionalTimestampCheck implements Check<ResolvedBusiness> {
    @Override
    public void examine(ResolvedBusiness model, Consumer<Finding> found) {
        List<Scd2Table> tables = model.all(Scd2Table.class);
        reach(
                model.model().defaults().functionalTimestamp(),
                tables,
                Place.of(model.file()).at("defaults"),
                "this model's SCD2 tables",
                found);
        for (Scd2Table table : tables) {
            reach(
                    table.card().functionalTimestamp(),
                    List.of(table),
                    table.place(),
                    table.name().text(),
                    found);
            for (Timeline.Input input : table.timeline().inputs()) {
                Column effective = input.effective();
                if (!requireNonNull(model.vault()).mayBeTime(effective.type())) {
                    found.accept(Finding.error(
                            "BV021",
                            table.place().at("inputs").at(input.name()),
                            "%s dates the rows of %s by %s, which is %s. Declare it as a timestamp or a date in its source.",
                            table.name(),
                            input.name(),
                            effective.name(),
                            effective.type()));
                }
            }
        }
    }

    private static void reach(
            @Nullable Name column, List<Scd2Table> tables, Place holder, String whose, Consumer<Finding> found) {
        List<Name> columns = tables.stream()
                .flatMap(table -> table.timeline().inputs().stream())
                .flatMap(input -> input.history().columns().stream())
                .map(Column::name)
                .toList();
        if (column != null && !tables.isEmpty() && !columns.contains(column)) {
            Finding finding = Finding.error(
                    "BV020",
                    holder.at("functionalTimestamp"),
                    "No input of %s has the functional timestamp %s. Name a column that one has, or remove the setting.",
                    whose,
                    column);
            found.accept(finding.suggestingNearest(column, columns));
        }
    }
}
