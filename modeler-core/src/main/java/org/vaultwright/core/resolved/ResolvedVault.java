package org.vaultwright.core.resolved;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.VaultModel;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

/**
 * A Data Vault.
 *
 * @param linked the hubs and links of the vaults that it uses, with the feeds that it has for them
 * @param readers its tables by the names of the sources that they read
 * @param typesKnown false while some columns are taken for text only because their database hasn't been looked at
 */
public record ResolvedVault(
        ModelLocation home,
        VaultModel model,
        VaultConventions conventions,
        List<ResolvedSource> sources,
        List<VaultTable> tables,
        Map<Name, List<VaultTable>> readers,
        List<ResolvedModel> upstream,
        List<Table> linked,
        List<ResolvedCardTest> tests,
        boolean typesKnown)
        implements ResolvedModel {
    /** Several vaults as the one that a later layer sees. It has the first one's home and conventions. */
    public static ResolvedVault together(List<ResolvedModel> models) {
        List<ResolvedVault> vaults =
                models.stream().map(ResolvedVault.class::cast).toList();
        ResolvedVault first = vaults.get(0);
        List<VaultTable> tables =
                vaults.stream().flatMap(vault -> vault.tables.stream()).toList();
        return vaults.size() == 1
                ? first
                : new ResolvedVault(
                        first.home,
                        first.model.withCards(vaults.stream()
                                .flatMap(vault -> vault.model.cards().stream())
                                .toList()),
                        first.conventions,
                        vaults.stream().flatMap(vault -> vault.sources.stream()).toList(),
                        tables,
                        bySource(tables),
                        List.of(),
                        List.of(),
                        List.of(),
                        vaults.stream().allMatch(ResolvedVault::typesKnown));
    }

    public static Map<Name, List<VaultTable>> bySource(List<VaultTable> tables) {
        Map<Name, List<VaultTable>> readers = new HashMap<>();
        for (VaultTable table : tables) {
            table.sources()
                    .forEach(source -> readers.computeIfAbsent(source, name -> new ArrayList<>())
                            .add(table));
        }
        return readers;
    }

    /** The sources of a table. Those of vaults that are seen {@link #together} may share their names. */
    public List<ResolvedSource> sourcesOf(VaultTable table) {
        return table.sources().stream()
                .flatMap(name -> sources.stream()
                        .filter(source ->
                                source.name().equals(name) && source.home().equals(table.home())))
                .toList();
    }

    /** The hubs and links of other vaults to which these tables of its own add their keys, each after what it reads. */
    public List<VaultTable> sharedWith(List<VaultTable> own) {
        return upstream.isEmpty()
                ? List.of()
                : TableLists.ofType(VaultTable.class, TableLists.withUpstream(own)).stream()
                        .filter(table -> !table.home().equals(home))
                        .toList();
    }

    /** The source that a table or a feed of this vault names. */
    public ResolvedSource source(Name name) {
        return Named.find(sources, name).orElseThrow();
    }

    /** The source that holds this one's earlier deliveries. */
    public Optional<ResolvedSource> historyOf(ResolvedSource source) {
        return Named.find(sources, source.card().history());
    }

    public List<VaultTable> readersOf(ResolvedSource source) {
        return List.copyOf(readers.getOrDefault(source.name(), List.of()));
    }

    /** The source's columns, derived ones included, that fill a business key or any other key of a table. */
    public Set<Name> keyColumnsOf(ResolvedSource source) {
        return Stream.concat(
                        Stream.of(source),
                        sources.stream()
                                .filter(main -> source.name().equals(main.card().history())))
                .flatMap(each -> ownKeyColumns(each).stream())
                .collect(toSet());
    }

    /** Its readers, and the hubs and links of other vaults to which they add their keys. */
    public List<VaultTable> fedBy(ResolvedSource source) {
        List<VaultTable> readers = readersOf(source);
        return Stream.concat(sharedWith(readers).stream(), readers.stream()).toList();
    }

    /** Its own tables of a kind, and those of other vaults that it adds keys to. */
    public <T> List<T> ownAndShared(Class<T> kind) {
        return TableLists.ofType(
                kind,
                Stream.concat(sharedWith(tables).stream(), tables.stream()).toList());
    }

    private Set<Name> ownKeyColumns(ResolvedSource source) {
        return fedBy(source).stream()
                .flatMap(table -> table.columns().stream())
                .filter(column -> column.role() == Column.Role.KEY)
                .flatMap(source::columnsFilling)
                .collect(toSet());
    }

    /** Whether a column of this type is a date or a timestamp, or may still turn out to be. */
    public boolean mayBeTime(DataType type) {
        return type.isTime() || (!typesKnown && type.equals(DataType.TEXT));
    }

    public List<SatelliteTable> satellitesOf(HubOrLink parent) {
        return all(SatelliteTable.class).stream()
                .filter(satellite -> satellite.parent().id().equals(parent.id()))
                .toList();
    }

    /** The status and effectivity satellites that say which of a parent's keys are gone from a source. */
    public List<SatelliteTable> statusesOf(HubOrLink parent, CardId source) {
        return satellitesOf(parent).stream()
                .filter(each -> each.tracksPresence()
                        && sourcesOf(each).stream().anyMatch(own -> own.id().equals(source)))
                .toList();
    }

    /** The link with the satellites that say which of its relationships are active. */
    public ActiveLink active(LinkTable link) {
        return new ActiveLink(
                link,
                satellitesOf(link).stream()
                        .filter(each -> each.kind() == Satellite.Kind.EFFECTIVITY)
                        .toList());
    }

    @Override
    public List<ResolvedCard> cards() {
        return Stream.<ResolvedCard>concat(sources.stream(), tables.stream()).toList();
    }
}
