package org.vaultwright.codegen.vault.correct;

import static java.util.function.Predicate.not;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.vault.VaultTableSql;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.plan.LoadedDelivery;
import org.vaultwright.core.resolved.Feed;
import org.vaultwright.core.resolved.HubOrLink;
import org.vaultwright.core.resolved.HubTable;
import org.vaultwright.core.resolved.LinkTable;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.VaultTable;

/** The satellites and links that refer to a hub or a link, in all the vaults that have it or use it. */
record KeyReferences(ModelPlanning planning, HubOrLink table) {
    /** Whether another vault than the corrected one adds keys to it. */
    boolean isShared() {
        return vaults().count() > 1;
    }

    /** A query for each, with {@code vw_key, vw_load_ts, vw_record_source}. */
    List<String> rows() {
        return vaults().flatMap(vault -> Stream.concat(
                        vault.satellitesOf(table).stream().flatMap(satellite -> rowsOf(satellite, satellite.hashKey())),
                        linksOf(vault.all(LinkTable.class))
                                .flatMap(link ->
                                        link.endsOn((HubTable) table).stream().flatMap(end -> rowsOf(link, end)))))
                .toList();
    }

    /** The conditions that none of them has the key of the row {@code t}. */
    List<String> noneHasKey() {
        return rows().stream()
                .map(rows -> "not exists (select 1 from (%s) r where r.vw_key = t.%s)"
                        .formatted(rows, planning.dialect().name(table.hashKey().name())))
                .toList();
    }

    /** A source that feeds it, and no table beside it, leaves no trace of its keys. It may have delivered any that was there by this run. */
    long lastRunOfUntracedFeeds(ResolvedSource except) {
        return vaults().flatMap(vault -> untracedFeeds(vault).map(feed -> vault.source(feed.source())))
                .filter(source -> !source.id().equals(except.id()))
                .mapToLong(source -> planning.state().deliveriesOf(source.name()).stream()
                        .filter(delivery ->
                                source.home().equals(planning.model().home()))
                        .mapToLong(LoadedDelivery::run)
                        .max()
                        .orElse(planning.state().lastRunId()))
                .max()
                .orElse(0);
    }

    private Stream<? extends Feed> untracedFeeds(ResolvedVault vault) {
        Set<Feed> traced = new HashSet<>();
        vault.satellitesOf(table).forEach(satellite -> traced.add(satellite.feed()));
        linksOf(vault.ownAndShared(LinkTable.class))
                .flatMap(link -> link.feeds().stream())
                .forEach(feed -> traced.addAll(feed.ends()));
        return asSeenBy(vault).stream().flatMap(seen -> seen.feeds().stream()).filter(not(traced::contains));
    }

    private Stream<String> rowsOf(VaultTable child, Named key) {
        Stream<Name> stored = child.home().equals(planning.model().home())
                ? Stream.of(child.name())
                : child.card().names().stream()
                        .filter(name -> planning.state().table(name).isPresent());
        return stored.map(name -> new VaultTableSql(planning, table)
                .of(
                        "select {column} as vw_key, {load_ts} as vw_load_ts, {record_source} as vw_record_source from {child}")
                .with("column", planning.dialect().name(key.name()))
                .with("child", planning.table(name))
                .toString());
    }

    private Stream<LinkTable> linksOf(List<LinkTable> links) {
        return links.stream()
                .filter(link ->
                        table instanceof HubTable hub && !link.endsOn(hub).isEmpty());
    }

    private Stream<ResolvedVault> vaults() {
        return planning.request().project().models().stream()
                .flatMap(model ->
                        model instanceof ResolvedVault vault && asSeenBy(vault).isPresent()
                                ? Stream.of(vault)
                                : Stream.empty());
    }

    private Optional<HubOrLink> asSeenBy(ResolvedVault vault) {
        return vault.ownAndShared(HubOrLink.class).stream()
                .filter(each -> each.id().equals(table.id()))
                .findFirst();
    }
}
