package org.vaultwright.core.check;

import static java.util.function.Predicate.not;

import java.util.List;
import java.util.function.Consumer;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.resolve.DimensionTable;
import org.vaultwright.core.resolve.FactTable;
import org.vaultwright.core.resolve.HubTable;
import org.vaultwright.core.resolve.Picked;
import org.vaultwright.core.resolve.ResolvedDimensional;
import org.vaultwright.core.resolve.ResolvedVault;
import org.vaultwright.core.resolve.SatelliteTable;
import org.vaultwright.core.resolve.Table;

/** Each attribute and measure has exactly one value for a row. */
final class StarCheck implements Check<ResolvedDimensional> {
    @Override
    public void examine(ResolvedDimensional model, Consumer<Finding> found) {
        model.all(DimensionTable.class).forEach(dimension -> dimension(dimension, found));
        for (FactTable fact : model.all(FactTable.class)) {
            picks(fact, fact.measures(), false, found);
            CalculationCheck.examine(fact, fact.card().calculations(), found);
            boolean typesKnown = model.upstream().stream()
                    .allMatch(each -> !(each instanceof ResolvedVault vault) || vault.typesKnown());
            for (FactTable.Pointer pointer : fact.pointers()) {
                Picked at = pointer.at();
                Place place = fact.place()
                        .at("dimensions")
                        .at(pointer.column().name())
                        .at("at");
                if (at != null && typesKnown && !at.column().type().isTime()) {
                    found.accept(Finding.error(
                            "DM015",
                            place,
                            "%s looks a version up at %s, which is %s. Declare it as a timestamp or a date in its source.",
                            fact.name(),
                            at.name(),
                            at.column().type()));
                }
                if (at != null && !pointer.dimension().keepsHistory()) {
                    found.accept(Finding.warning(
                            "DM016",
                            place,
                            "%s is of type 1 and has no versions for %s to choose from. Make it type 2, or remove 'at'.",
                            pointer.dimension().name(),
                            at.name()));
                }
            }
        }
    }

    private static void dimension(DimensionTable dimension, Consumer<Finding> found) {
        Place place = dimension.place();
        if (dimension.card().type() != 1 && dimension.card().type() != 2) {
            found.accept(Finding.error(
                    "DM010",
                    place.at("type"),
                    "%s is of type %d. Choose 1 or 2; for a hybrid, mark attributes of a type 2 as 'current'.",
                    dimension.name(),
                    dimension.card().type()));
        }
        long histories = dimension.reads().stream()
                .filter(not(HubTable.class::isInstance))
                .count();
        if (dimension.scd2().isPresent() && histories > 1) {
            found.accept(Finding.error(
                    "DM011",
                    place.at("attributes"),
                    "%s reads an SCD2 table and other history beside it. Take all its attributes from satellites, or all from one SCD2 table.",
                    dimension.name()));
        }
        if (dimension.keepsHistory()
                && dimension.attributes().stream().noneMatch(Picked::isHistorized)
                && dimension.attributes().size()
                        == dimension.card().attributes().size()) {
            found.accept(Finding.error(
                    "DM012",
                    place.at("attributes"),
                    "%s is of type 2 and has no history to keep. Add an attribute from a satellite or an SCD2 table that is not marked current.",
                    dimension.name()));
        }
        picks(dimension, dimension.attributes(), true, found);
        CalculationCheck.examine(dimension, dimension.card().calculations(), found);
    }

    private static void picks(Table owner, List<Picked> picks, boolean mayBeCurrent, Consumer<Finding> found) {
        for (Picked picked : picks) {
            if (picked.table() instanceof SatelliteTable satellite && satellite.kind() == Satellite.Kind.MULTI_ACTIVE) {
                found.accept(Finding.error(
                        "DM013",
                        picked.place(),
                        "%s is multi-active, so it has no one value for %s.%s. Reduce it to one row a key in the Business Vault.",
                        satellite.name(),
                        owner.name(),
                        picked.name()));
            }
            if (picked.current() && !mayBeCurrent) {
                found.accept(Finding.error(
                        "DM014",
                        picked.place().at("current"),
                        "A measure is always the latest. Remove 'current' from %s.%s.",
                        owner.name(),
                        picked.name()));
            }
        }
    }
}
