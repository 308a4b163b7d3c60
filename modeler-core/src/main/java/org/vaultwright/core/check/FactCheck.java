package org.vaultwright.core.check;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.Dimension;
import org.vaultwright.core.model.DimensionKey;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.FactTable;
import org.vaultwright.core.resolved.ResolvedDimensional;
import org.vaultwright.core.resolved.ResolvedPick;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.Scd2Table;
import org.vaultwright.core.resolved.Table;
import org.vaultwright.core.resolved.UnseenDeletion;

/** Each measure has exactly one value for a row, each key can be found, and deleted rows can be told. */
final class FactCheck implements Check<ResolvedDimensional> {
    @Override
    public void examine(ResolvedDimensional model, Consumer<Finding> found) {
        for (FactTable fact : model.all(FactTable.class)) {
            ResolvedVault vault = model.vault();
            oneValueEach(fact, fact.measures(), found);
            CalculationCheck.examine(fact, fact.card().calculations(), found);
            fact.measures().stream()
                    .filter(ResolvedPick::current)
                    .forEach(measure -> found.accept(Finding.error(
                            "DM014",
                            measure.place().at("current"),
                            "A measure is always the latest. Remove 'current' from %s.%s.",
                            fact.name(),
                            measure.name())));
            fact.pointers().forEach(pointer -> key(fact, pointer, vault, found));
            fact.totals().forEach(total -> total(fact, total, vault, found));
            UnseenDeletion.in(fact, vault)
                    .forEach(unseen -> found.accept(Finding.error(
                            "DM020",
                            unseen.measure().place(),
                            "%s would go on counting the rows that %s deletes. %s, or set 'keepDeleted: true'.",
                            fact.name(),
                            unseen.source(),
                            remedy(unseen))));
        }
    }

    static void oneValueEach(Table owner, List<ResolvedPick> picks, Consumer<Finding> found) {
        for (ResolvedPick picked : picks) {
            if (picked.table() instanceof SatelliteTable satellite && satellite.kind() == Satellite.Kind.MULTI_ACTIVE) {
                found.accept(Finding.error(
                        "DM013",
                        picked.place(),
                        "%s is multi-active, so it has no one value for %s.%s. Reduce it to one row a key in the Business Vault.",
                        satellite.name(),
                        owner.name(),
                        picked.name()));
            }
        }
    }

    private static String remedy(UnseenDeletion unseen) {
        Satellite status = unseen.status();
        List<String> steps = new ArrayList<>();
        if (unseen.isNew()) {
            steps.add("add the status satellite %s to %s, as {parent: %s, source: %s, kind: status}%s"
                    .formatted(
                            status.name(),
                            unseen.holder().home().file(),
                            status.parent(),
                            status.source(),
                            status.keys().equals(Satellite.Keys.BLANK)
                                    ? ""
                                    : " with the 'keys' of " + unseen.holder().name()));
        }
        if (unseen.measure().table() instanceof Scd2Table scd2) {
            steps.add("give the input %s of %s 'deletedBy: %s'"
                    .formatted(unseen.holder().name(), scd2.name(), status.name()));
        }
        return StringUtils.capitalize(String.join(" and ", steps));
    }

    private static void total(FactTable fact, FactTable.Total total, ResolvedVault vault, Consumer<Finding> found) {
        if (total.source().isDated() && !total.source().isFull()) {
            found.accept(Finding.error(
                    "DM021",
                    total.place().at("source"),
                    "%s delivers changes by load date, so no sum of its rows is what %s holds. Reconcile with a source that is read whole: one without a 'loadDate', or with 'delivery: full'.",
                    total.source().name(),
                    fact.name()));
        }
        if (vault.typesKnown() && !total.column().type().isNumber()) {
            found.accept(Finding.error(
                    "DM022",
                    total.place(),
                    "%s.%s is %s, and has no sum to reconcile. Declare it as a number in its source.",
                    fact.name(),
                    total.column().name(),
                    total.column().type()));
        }
    }

    private static void key(FactTable fact, FactTable.Pointer pointer, ResolvedVault vault, Consumer<Finding> found) {
        DimensionKey key =
                Named.find(fact.card().dimensions(), pointer.column().name()).orElseThrow();
        Dimension dimension = pointer.dimension().card();
        Place place = fact.place().at("dimensions").at(key.name());
        BiConsumer<String, Boolean> refuse = (setting, misplaced) -> {
            if (misplaced) {
                found.accept(Finding.error(
                        "DM017",
                        place.at(setting),
                        "%s points at %s, which isn't found by '%s'. Remove that.",
                        key.name(),
                        DimensionCheck.kindOf(dimension),
                        setting));
            }
        };
        refuse.accept("via", !dimension.isOfHub() && !key.via().isEmpty());
        refuse.accept("end", !dimension.isOfHub() && key.end() != null);
        refuse.accept("on", !dimension.isOfReference() && !key.on().isEmpty());
        List<Name> businessKeys = Named.names(pointer.dimension().businessKeys());
        if (dimension.isOfReference() && key.on().size() != businessKeys.size()) {
            found.accept(Finding.error(
                    "DM019",
                    place.at("on"),
                    "%s finds its row of %s by the keys %s. List a measure for each under 'on'.",
                    key.name(),
                    dimension.name(),
                    businessKeys));
        }
        ResolvedPick at = pointer.at();
        if (at != null && vault.typesKnown() && !at.column().type().isTime()) {
            found.accept(Finding.error(
                    "DM015",
                    place.at("at"),
                    "%s looks a %s up at %s, which is %s. %s",
                    fact.name(),
                    dimension.isOfDays() ? "day" : "version",
                    at.name(),
                    at.column().type(),
                    at.from().role() == Column.Role.KEY
                            ? "A key is stored as text, so make it an attribute of a satellite too, and use that."
                            : "Declare it as a timestamp or a date in its source."));
        }
        if (at != null && !dimension.isOfDays() && !pointer.dimension().keepsHistory()) {
            found.accept(Finding.warning(
                    "DM016",
                    place.at("at"),
                    "%s is of type 1 and has no versions for %s to choose from. Make it type 2, or remove 'at'.",
                    dimension.name(),
                    at.name()));
        }
    }
}
