package org.vaultwright.app.diagram;

import static java.util.Comparator.comparing;

import java.util.List;
import org.vaultwright.core.model.Dimension;
import org.vaultwright.core.model.DimensionKey;
import org.vaultwright.core.model.DimensionalModel;
import org.vaultwright.core.model.Fact;
import org.vaultwright.core.model.value.Name;

/** Which facts of a dimensional model share which dimensions. It goes by the cards, so unfinished ones are in it too. */
public record BusMatrix(List<Fact> facts, List<Dimension> dimensions) {
    /** The dimensions that most facts share come first. */
    public static BusMatrix of(DimensionalModel model) {
        return new BusMatrix(
                model.facts(),
                model.dimensions().stream()
                        .sorted(comparing(dimension -> -model.facts().stream()
                                .filter(fact -> !keys(fact, dimension).isEmpty())
                                .count()))
                        .toList());
    }

    /** The columns by which a fact points at a dimension, one for each of its roles. */
    public static List<Name> keys(Fact fact, Dimension dimension) {
        return fact.dimensions().stream()
                .filter(key -> key.dimension().equals(dimension.name()))
                .map(DimensionKey::name)
                .toList();
    }

    public boolean isEmpty() {
        return facts.isEmpty() || dimensions.isEmpty();
    }
}
