package org.vaultwright.core.check;

import java.util.function.Consumer;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.Pit;
import org.vaultwright.core.resolved.PitTable;
import org.vaultwright.core.resolved.ResolvedBusiness;

/** A PIT table points into its parent's satellites, over a range that has dates. */
final class PitCheck implements Check<ResolvedBusiness> {
    @Override
    public void examine(ResolvedBusiness model, Consumer<Finding> found) {
        for (PitTable pit : model.all(PitTable.class)) {
            Pit card = pit.card();
            Place satellites = pit.place().at("satellites");
            if (card.satellites().isEmpty()) {
                found.accept(Finding.error(
                        "BV050", satellites, "%s has no satellite to point into. Set 'satellites'.", card.name()));
            }
            pit.pointers().stream()
                    .map(PitTable.Pointer::satellite)
                    .filter(satellite ->
                            !satellite.parent().id().equals(pit.parent().id()))
                    .forEach(satellite -> found.accept(Finding.error(
                            "BV051",
                            satellites.at(card.satellites().indexOf(satellite.name())),
                            "%s is on %s, and %s is a satellite of %s. List only its parent's satellites.",
                            card.name(),
                            pit.parent().name(),
                            satellite.name(),
                            satellite.parent().name())));
            if (card.horizonDays() < 0) {
                found.accept(Finding.error(
                        "BV052",
                        pit.place().at("horizonDays"),
                        "%s can't take snapshots of the future. Make 'horizonDays' 0 or more.",
                        card.name()));
            }
            if (card.start() != null && card.end() != null && card.end().isBefore(card.start())) {
                found.accept(Finding.error(
                        "BV053",
                        pit.place().at("end"),
                        "%s ends on %s, before it starts on %s. Correct one of the dates.",
                        card.name(),
                        card.end(),
                        card.start()));
            }
        }
    }
}
