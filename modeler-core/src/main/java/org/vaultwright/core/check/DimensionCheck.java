package org.vaultwright.core.check;

import static java.util.function.Predicate.not;

import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.Dimension;
import org.vaultwright.core.resolved.DimensionTable;
import org.vaultwright.core.resolved.HubDimension;
import org.vaultwright.core.resolved.HubTable;
import org.vaultwright.core.resolved.ResolvedDimensional;
import org.vaultwright.core.resolved.ResolvedPick;

/** A dimension has the settings of its kind, and each attribute has exactly one value for a row. */
final class DimensionCheck implements Check<ResolvedDimensional> {
    @Override
    public void examine(ResolvedDimensional model, Consumer<Finding> found) {
        for (DimensionTable dimension : model.all(DimensionTable.class)) {
            settings(dimension, found);
            values(dimension, found);
            CalculationCheck.examine(dimension, dimension.card().calculations(), found);
            if (dimension instanceof HubDimension ofHub) {
                histories(ofHub, found);
                FactCheck.oneValueEach(ofHub, ofHub.attributes(), found);
            }
        }
    }

    private static void settings(DimensionTable dimension, Consumer<Finding> found) {
        Dimension card = dimension.card();
        BiConsumer<String, Boolean> refuse = (setting, misplaced) -> {
            if (misplaced) {
                found.accept(Finding.error(
                        "DM017",
                        dimension.place().at(setting),
                        "%s is %s, which has no '%s'. Remove that.",
                        card.name(),
                        kindOf(card),
                        setting));
            }
        };
        refuse.accept("hub", !card.isOfHub() && card.hub() != null);
        refuse.accept("type", !card.isOfHub() && card.type() != 1);
        refuse.accept("settleDays", !card.isOfHub() && card.settleDays() != Dimension.BLANK.settleDays());
        refuse.accept("reference", card.isOfDays() && card.reference() != null);
        refuse.accept("attributes", card.isOfDays() && !card.attributes().isEmpty());
        refuse.accept("from", !card.isOfDays() && card.from() != null);
        refuse.accept("to", !card.isOfDays() && card.to() != null);
        refuse.accept("fiscalYearStart", !card.isOfDays() && card.fiscalYearStart() != 1);
        for (int index = 0; index < card.attributes().size(); index++) {
            if (!card.attributes().get(index).via().isEmpty()) {
                found.accept(Finding.error(
                        "DM017",
                        dimension.place().at("attributes").at(index).at("via"),
                        "Only a fact follows paths. Remove 'via' from %s.%s, and give the fact a dimension for it.",
                        card.name(),
                        card.attributes().get(index).columnName()));
            }
        }
    }

    static String kindOf(Dimension card) {
        return card.isOfDays()
                ? "a date dimension"
                : "a dimension of a " + (card.isOfHub() ? "hub" : "reference table");
    }

    private static void values(DimensionTable dimension, Consumer<Finding> found) {
        Dimension card = dimension.card();
        Place place = dimension.place();
        if (card.isOfHub() && card.type() != 1 && card.type() != 2) {
            found.accept(Finding.error(
                    "DM010",
                    place.at("type"),
                    "%s is of type %d. Choose 1 or 2; for a hybrid, mark attributes of a type 2 as 'current'.",
                    card.name(),
                    card.type()));
        }
        BiConsumer<String, String> outOfRange = (setting, range) -> found.accept(
                Finding.error("DM018", place.at(setting), "The '%s' of %s must be %s.", setting, card.name(), range));
        if (card.settleDays() < 0) {
            outOfRange.accept("settleDays", "0 or more");
        }
        if (card.fiscalYearStart() < 1 || card.fiscalYearStart() > 12) {
            outOfRange.accept("fiscalYearStart", "a month, from 1 to 12");
        }
        if (card.from() != null && card.to() != null && card.to().isBefore(card.from())) {
            outOfRange.accept("to", "on or after its 'from', " + card.from());
        }
    }

    private static void histories(HubDimension dimension, Consumer<Finding> found) {
        Place place = dimension.place().at("attributes");
        long histories = ResolvedPick.tables(dimension.attributes()).stream()
                .filter(not(HubTable.class::isInstance))
                .count();
        if (dimension.scd2().isPresent() && histories > 1) {
            found.accept(Finding.error(
                    "DM011",
                    place,
                    "%s reads an SCD2 table and other history beside it. Take all its attributes from satellites, or all from one SCD2 table.",
                    dimension.name()));
        }
        if (dimension.keepsHistory()
                && dimension.historized().isEmpty()
                && dimension.attributes().size()
                        == dimension.card().attributes().size()) {
            found.accept(Finding.error(
                    "DM012",
                    place,
                    "%s is of type 2 and has no history to keep. Add an attribute from a satellite or an SCD2 table that is not marked current.",
                    dimension.name()));
        }
    }
}
