package org.vaultwright.core.edit;

import static java.util.function.Predicate.not;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.Dimension;
import org.vaultwright.core.model.Fact;
import org.vaultwright.core.model.Link;
import org.vaultwright.core.model.Mapping;
import org.vaultwright.core.model.PickedColumn;
import org.vaultwright.core.model.Reference;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.Scd2;
import org.vaultwright.core.model.Snapshot;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.SourceQuery;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

/**
 * Drops or reorders the columns in each list of a card that isn't part of a hash key.
 *
 * @param change from the names in one list to those that stay, in their new order
 */
public record ColumnLists(UnaryOperator<List<Name>> change) {
    /** The columns take the place of another in their list: below it if they come from above, and else above it. */
    public static Card moved(Card card, List<Name> columns, Name onto) {
        return new ColumnLists(names -> {
                    if (!names.containsAll(columns) || !names.contains(onto) || columns.contains(onto)) {
                        return names;
                    }
                    List<Name> rest = new ArrayList<>(ListCopies.without(names, columns::contains));
                    boolean fromAbove = names.indexOf(columns.get(0)) < names.indexOf(onto);
                    rest.addAll(
                            rest.indexOf(onto) + (fromAbove ? 1 : 0),
                            ListCopies.without(names, not(columns::contains)));
                    return rest;
                })
                .in(card);
    }

    Card in(Card card) {
        if (card instanceof Source source) {
            return source.withColumns(named(source.columns())).withDerived(named(source.derived()));
        } else if (card instanceof Link link) {
            return link.withAttributes(named(link.attributes()));
        } else if (card instanceof Satellite satellite) {
            return satellite.withAttributes(named(satellite.attributes())).withExtras(named(satellite.extras()));
        } else if (card instanceof Reference reference) {
            return reference.withKeys(named(reference.keys())).withAttributes(named(reference.attributes()));
        } else if (card instanceof Snapshot snapshot) {
            return snapshot.withUniqueKey(named(snapshot.uniqueKey())).withAttributes(named(snapshot.attributes()));
        } else if (card instanceof SourceQuery query) {
            return query.withColumns(named(query.columns()));
        } else if (card instanceof Scd2 table) {
            return table.withMappings(of(table.mappings(), Mapping::target))
                    .withCalculations(named(table.calculations()));
        } else if (card instanceof Dimension dimension) {
            return dimension
                    .withAttributes(of(dimension.attributes(), PickedColumn::columnName))
                    .withCalculations(named(dimension.calculations()));
        } else if (card instanceof Fact fact) {
            return fact.withMeasures(of(fact.measures(), PickedColumn::columnName))
                    .withDimensions(named(fact.dimensions()))
                    .withCalculations(named(fact.calculations()));
        }
        return card;
    }

    private <T extends Named> List<T> named(List<T> items) {
        return of(items, Named::name);
    }

    private <T> List<T> of(List<T> items, Function<T, Name> name) {
        List<Name> before = items.stream().map(name).distinct().toList();
        List<Name> after = change.apply(before);
        return after.equals(before)
                ? items
                : after.stream()
                        .flatMap(each ->
                                items.stream().filter(item -> name.apply(item).equals(each)))
                        .toList();
    }
}
