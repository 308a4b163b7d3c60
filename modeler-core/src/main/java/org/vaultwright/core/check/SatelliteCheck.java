package org.vaultwright.core.check;

import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.value.EnumSpelling;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.LinkTable;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.SatelliteTable;

/** A satellite has the settings of its kind, and a source that can supply that kind. */
final class SatelliteCheck implements Check<ResolvedVault> {
    @Override
    public void examine(ResolvedVault vault, Consumer<Finding> found) {
        for (SatelliteTable satellite : vault.all(SatelliteTable.class)) {
            settings(satellite, found);
            satellite.sources().forEach(source -> source(satellite, vault.source(source), found));
        }
    }

    private static void settings(SatelliteTable satellite, Consumer<Finding> found) {
        Satellite card = satellite.card();
        Satellite.Kind kind = card.kind();
        boolean describes = kind == Satellite.Kind.STANDARD || kind == Satellite.Kind.MULTI_ACTIVE;
        BiConsumer<String, Boolean> refuse = (setting, misplaced) -> {
            if (misplaced) {
                found.accept(Finding.error(
                        "DV030",
                        satellite.place().at(setting),
                        "%s is of the kind %s, which has no '%s'. Remove that, or change the kind.",
                        card.name(),
                        EnumSpelling.of(kind),
                        setting));
            }
        };
        refuse.accept("attributes", !describes && !card.attributes().isEmpty());
        refuse.accept(
                "activeKeys",
                kind != Satellite.Kind.MULTI_ACTIVE && !card.activeKeys().isEmpty());
        refuse.accept("rows", kind != Satellite.Kind.MULTI_ACTIVE && card.rows() != null);
        refuse.accept(
                "drivingKey",
                kind != Satellite.Kind.EFFECTIVITY && !card.drivingKey().isEmpty());
        if (kind == Satellite.Kind.MULTI_ACTIVE && card.attributes().isEmpty()) {
            found.accept(Finding.error(
                    "DV031",
                    satellite.place().at("attributes"),
                    "The multi-active satellite %s has no attributes to tell its rows apart. Add some.",
                    card.name()));
        }
        if (kind == Satellite.Kind.EFFECTIVITY && !(satellite.parent() instanceof LinkTable)) {
            found.accept(Finding.error(
                    "DV032",
                    satellite.place().at("parent"),
                    "The effectivity satellite %s must be on a link. For a hub, use the kind status.",
                    card.name()));
        }
        if (satellite.parent() instanceof LinkTable link
                && link.dependentKeys().isEmpty()
                && !card.drivingKey().isEmpty()
                && card.drivingKey().containsAll(Named.names(link.ends()))) {
            found.accept(Finding.error(
                    "DV033",
                    satellite.place().at("drivingKey"),
                    "The driving key of %s is its whole link, so no relationship could end another. Leave out the ends that change.",
                    card.name()));
        }
    }

    private static void source(SatelliteTable satellite, ResolvedSource source, Consumer<Finding> found) {
        Satellite.Kind kind = satellite.kind();
        Place place = satellite.place().at("source");
        boolean seesDeletions = source.isFull() || source.marksDeletions();
        if (kind == Satellite.Kind.STATUS && !seesDeletions) {
            found.accept(Finding.error(
                    "DV034",
                    place,
                    "%s can't tell when a key is deleted. Give %s 'delivery: full' or 'deleted'.",
                    satellite.name(),
                    source.name()));
        }
        if (kind == Satellite.Kind.EFFECTIVITY
                && !seesDeletions
                && satellite.card().drivingKey().isEmpty()) {
            found.accept(Finding.error(
                    "DV035",
                    place,
                    "%s can't tell when a relationship ends. Give it a 'drivingKey', or give %s 'delivery: full' or 'deleted'.",
                    satellite.name(),
                    source.name()));
        }
        if (kind == Satellite.Kind.MULTI_ACTIVE) {
            rows(satellite, source, found);
        }
        boolean takesSets =
                kind == Satellite.Kind.MULTI_ACTIVE && !satellite.takesMembers() && !isAmbiguous(satellite, source);
        if ((takesSets || kind == Satellite.Kind.RECORD_TRACKING) && source.orderBy() != null) {
            found.accept(Finding.error(
                    "DV036",
                    place,
                    "%s takes a key's rows of one load date together, and %s orders them with 'orderBy'. Give it a source without%s.",
                    satellite.name(),
                    source.name(),
                    takesSets ? ", or set 'rows: members' if each row changes one member" : ""));
        }
    }

    private static void rows(SatelliteTable satellite, ResolvedSource source, Consumer<Finding> found) {
        Place place = satellite.place().at("rows");
        if (isAmbiguous(satellite, source)) {
            found.accept(Finding.error(
                    "DV037",
                    place,
                    "%s marks rows deleted, so they may be changes of single members of %s. If so, set 'rows: members' and 'activeKeys'. If a key always comes with its whole set, set 'rows: sets'.",
                    source.name(),
                    satellite.name()));
        } else if (satellite.takesMembers() && satellite.card().activeKeys().isEmpty()) {
            found.accept(Finding.error(
                    "DV038",
                    place,
                    "%s can't tell which member a row changes. Name the attributes that tell them apart in 'activeKeys'.",
                    satellite.name()));
        } else if (satellite.takesMembers() && source.isFull()) {
            found.accept(Finding.error(
                    "DV039",
                    place,
                    "%s is a full delivery, which has each key's whole set. Remove 'rows: members' from %s.",
                    source.name(),
                    satellite.name()));
        }
    }

    private static boolean isAmbiguous(SatelliteTable satellite, ResolvedSource source) {
        return satellite.card().rows() == null && source.marksDeletions() && !source.isFull();
    }
}
