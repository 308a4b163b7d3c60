package org.vaultwright.core.edit;

import static org.vaultwright.core.edit.ListCopies.each;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.BusinessModel;
import org.vaultwright.core.model.Model;
import org.vaultwright.core.model.Scd2;
import org.vaultwright.core.model.Scd2Input;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

/**
 * Keeps each SCD2 input on the same functional timestamp when that column is renamed. A setting that several inputs
 * inherit stays for the others, and the renamed input gets its own.
 *
 * @param upstream the model that holds the renamed column's table and those that it reads, as they were before
 */
record TimestampChange(ColumnChange change, List<Model> upstream, BusinessModel model) {
    BusinessModel apply() {
        BusinessModel.Defaults defaults = model.defaults();
        boolean movesDefault = moves(defaults.functionalTimestamp(), model.scd2());
        return model.withScd2(each(model.scd2(), table -> table(table, movesDefault)))
                .withDefaults(movesDefault ? new BusinessModel.Defaults(change.to(), defaults.validity()) : defaults);
    }

    private Scd2 table(Scd2 table, boolean movesDefault) {
        boolean movesOwn = moves(table.functionalTimestamp(), List.of(table));
        boolean takesDefault = !has(change.table(), table.functionalTimestamp())
                && change.from().equals(model.defaults().functionalTimestamp());
        boolean isLeftBehind =
                change.from().equals(table.functionalTimestamp()) ? !movesOwn : takesDefault && !movesDefault;
        return table.withFunctionalTimestamp(movesOwn ? change.to() : table.functionalTimestamp())
                .withInputs(ListCopies.named(
                        table.inputs(),
                        change.table(),
                        input -> input.withFunctionalTimestamp(
                                input.functionalTimestamp() == null && isLeftBehind
                                        ? change.to()
                                        : change.setting(input.functionalTimestamp()))));
    }

    /** Whether a shared setting can take the new name: the renamed input is in its reach, and no other would notice. */
    private boolean moves(@Nullable Name setting, List<Scd2> reach) {
        List<Scd2Input> inputs =
                reach.stream().flatMap(table -> table.inputs().stream()).toList();
        return change.from().equals(setting)
                && Named.find(inputs, change.table()).isPresent()
                && inputs.stream()
                        .filter(input -> !input.name().equals(change.table()) && input.functionalTimestamp() == null)
                        .noneMatch(input -> has(input.name(), change.from()) || has(input.name(), change.to()));
    }

    private boolean has(Name input, @Nullable Name column) {
        return column != null
                && Stream.concat(Stream.of(model), upstream.stream())
                        .flatMap(each -> each.card(input).stream())
                        .anyMatch(card -> ColumnChange.columnsOf(card).contains(column));
    }
}
