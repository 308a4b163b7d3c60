package org.vaultwright.core.check;

import java.util.function.Consumer;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.value.ColumnRef;
import org.vaultwright.core.model.value.QualifiedNames;
import org.vaultwright.core.resolved.HubOrLink;
import org.vaultwright.core.resolved.IdentityMapTable;
import org.vaultwright.core.resolved.ResolvedBusiness;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.Scd2Table;
import org.vaultwright.core.resolved.Timeline;

/** The inputs of an SCD2 table describe the same keys, one row at a time, and each has a part in it. */
final class Scd2InputCheck implements Check<ResolvedBusiness> {
    @Override
    public void examine(ResolvedBusiness model, Consumer<Finding> found) {
        for (Scd2Table table : model.all(Scd2Table.class)) {
            Timeline timeline = table.timeline();
            timeline.inputs().forEach(input -> input(table, input, found));
            IdentityMapTable map = timeline.identityMap();
            if (map != null && !map.hub().id().equals(timeline.parent().id())) {
                found.accept(Finding.error(
                        "BV014",
                        table.place().at("identityMap"),
                        "%s describes %s, and %s maps the keys of %s. Choose a map of its own hub.",
                        table.name(),
                        timeline.parent().name(),
                        map.name(),
                        map.hub().name()));
            }
            CalculationCheck.examine(table, table.card().calculations(), found);
        }
        for (IdentityMapTable map : model.all(IdentityMapTable.class)) {
            if (map.master().name().equals(map.duplicate().name())) {
                found.accept(Finding.error(
                        "BV015",
                        map.place().at("duplicate"),
                        "%s has %s as both master and duplicate. Choose the link's other end for one.",
                        map.name(),
                        map.master().name()));
            }
        }
    }

    private static void input(Scd2Table table, Timeline.Input input, Consumer<Finding> found) {
        Place place = table.place().at("inputs").at(input.name());
        HubOrLink parent = table.timeline().parent();
        if (!input.history().parent().id().equals(parent.id())) {
            found.accept(Finding.error(
                    "BV010",
                    place,
                    "%s merges rows about %s with %s, which is about %s. Keep inputs of one hub or link.",
                    table.name(),
                    parent.name(),
                    input.name(),
                    input.history().parent().name()));
        }
        if (input.history() instanceof SatelliteTable satellite && satellite.kind() == Satellite.Kind.MULTI_ACTIVE) {
            found.accept(Finding.error(
                    "BV011",
                    place,
                    "%s is multi-active, so it has no one value to give %s. Reduce it to one row a key in a source query.",
                    input.name(),
                    table.name()));
        }
        boolean mapped = table.card().mappings().stream()
                .flatMap(mapping -> ColumnRef.parse(mapping.from().text()).stream())
                .anyMatch(from -> QualifiedNames.bare(from.table()).equals(input.name()));
        if (!mapped && !table.card().mappings().isEmpty()) {
            found.accept(Finding.warning(
                    "BV013",
                    place,
                    "%s takes no value from its input %s. Map one of its columns, or remove it.",
                    table.name(),
                    input.name()));
        }
    }
}
