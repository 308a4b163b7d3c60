package org.vaultwright.core.resolved;

import static java.util.function.Predicate.not;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.value.DataType;

/** A key is deleted when it is gone in one of these tables, and in all the others that have held it. */
public record DeletionRule(JoinRoute route, List<Holder> holders) {
    public static final Column IS_DELETED = Column.of(
                    SatelliteTable.IS_DELETED.name(), DataType.BOOLEAN, Column.Role.CALCULATION)
            .describedAs("Whether the source has deleted it.");

    /**
     * A satellite, or an SCD2 table, in which a key is gone once its last version has ended.
     *
     * @param statuses the status and effectivity satellites, any of which can say that a satellite's key is gone
     */
    public record Holder(Table table, List<SatelliteTable> statuses) {
        static Holder itself(SatelliteTable status) {
            return new Holder(status, List.of(status));
        }

        public boolean canTell() {
            return table instanceof Scd2Table scd2
                    ? scd2.timeline().inputs().stream().anyMatch(input -> input.deletedBy() != null)
                    : !statuses.isEmpty();
        }
    }

    /** The rules of a dimension's hub or a fact's grain, and of each other hub from which it takes values. */
    public static List<DeletionRule> all(ResolvedVault vault, HubOrLink own, List<ResolvedPick> picks) {
        List<ResolvedPick> ownPicks =
                picks.stream().filter(picked -> picked.route().isOwnKey()).toList();
        DeletionRule first = of(vault, own, JoinRoute.from(own.hashKey()), ownPicks);
        List<DeletionRule> rules = new ArrayList<>(List.of(first));
        if (own instanceof LinkTable link) {
            // Where the measures' sources don't say which relationships have ended, any other source may.
            List<SatelliteTable> effectivity = vault.active(link).effectivity();
            if (effectivity.stream().noneMatch(first::reads)) {
                effectivity.forEach(each -> rules.add(new DeletionRule(first.route(), List.of(Holder.itself(each)))));
            }
        }
        picks.stream()
                .filter(picked -> !picked.route().isOwnKey())
                .collect(Collectors.groupingBy(
                        picked -> picked.route().names(), LinkedHashMap::new, Collectors.toList()))
                .forEach((names, together) -> TableLists.subjectOf(
                                together.get(0).table())
                        .filter(HubTable.class::isInstance)
                        .ifPresent(
                                hub -> rules.add(of(vault, hub, together.get(0).route(), together))));
        return rules.stream()
                .filter(rule -> rule.holders().stream().anyMatch(Holder::canTell))
                .toList();
    }

    private static DeletionRule of(ResolvedVault vault, HubOrLink parent, JoinRoute route, List<ResolvedPick> picks) {
        List<Table> histories = ResolvedPick.tables(picks).stream()
                .filter(not(HubOrLink.class::isInstance))
                .toList();
        // An external vault doesn't say which satellites share a source.
        boolean statusesDecide = histories.isEmpty()
                ? route.isOwnKey()
                : vault.conventions().external() && histories.stream().allMatch(SatelliteTable.class::isInstance);
        Stream<Holder> holders = statusesDecide
                ? vault.satellitesOf(parent).stream()
                        .filter(satellite -> satellite.kind() == Satellite.Kind.STATUS)
                        .map(Holder::itself)
                : histories.stream()
                        .map(table -> new Holder(
                                table,
                                table instanceof SatelliteTable satellite && satellite.feed() != null
                                        ? vault.statusesOf(
                                                parent,
                                                vault.sourcesOf(satellite)
                                                        .get(0)
                                                        .id())
                                        : List.of()));
        return new DeletionRule(route, holders.toList());
    }

    private boolean reads(Table table) {
        return tables().anyMatch(each -> each.id().equals(table.id()));
    }

    Stream<Table> tables() {
        return holders.stream().flatMap(holder -> Stream.concat(Stream.of(holder.table()), holder.statuses().stream()));
    }

    /** The columns that say whether a key is gone. */
    public Stream<Column.Origin> origins() {
        return holders.stream()
                .filter(Holder::canTell)
                .flatMap(holder -> holder.table() instanceof Scd2Table scd2
                        ? Stream.of(
                                new Column.Origin(scd2.id(), scd2.span().to().name()))
                        : holder.statuses().stream()
                                .map(status -> new Column.Origin(
                                        status.id(), status.payload().get(0).name())));
    }
}
