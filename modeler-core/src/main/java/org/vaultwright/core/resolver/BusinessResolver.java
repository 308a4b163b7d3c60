package org.vaultwright.core.resolver;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.BusinessModel;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.IdentityMap;
import org.vaultwright.core.model.Pit;
import org.vaultwright.core.model.SourceQuery;
import org.vaultwright.core.model.TableCard;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.HubOrLink;
import org.vaultwright.core.resolved.HubTable;
import org.vaultwright.core.resolved.IdentityMapTable;
import org.vaultwright.core.resolved.LinkTable;
import org.vaultwright.core.resolved.NameLookups;
import org.vaultwright.core.resolved.PitTable;
import org.vaultwright.core.resolved.RefTarget;
import org.vaultwright.core.resolved.ResolvedBusiness;
import org.vaultwright.core.resolved.ResolvedCard;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedSourceQuery;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.Table;
import org.vaultwright.core.resolved.TableLists;
import org.vaultwright.core.resolved.UserSql;

/** Resolves an {@code .hbv} against its vault. */
final class BusinessResolver {
    private final ResolverScope scope;
    private final NameLookups lookups;
    private final BusinessModel model;
    private final ResolvedVault vault;
    private final List<HubOrLink> parents;
    private final List<SatelliteTable> satellites;

    private final List<ResolvedModel> upstream;
    /** The tables of the Business Vaults that it uses. */
    private final List<Table> used;

    BusinessResolver(ResolverScope scope, BusinessModel model, List<ResolvedModel> vaults, List<ResolvedModel> used) {
        this.upstream = ResolvedModel.withUpstream(
                Stream.concat(vaults.stream(), used.stream()).toList());
        this.used = used.stream()
                .filter(ResolvedBusiness.class::isInstance)
                .<Table>flatMap(other -> other.tables().stream())
                .toList();
        this.scope = scope;
        this.lookups = scope.lookups();
        this.model = model;
        this.vault = ResolvedVault.together(vaults);
        this.parents = vault.all(HubOrLink.class);
        this.satellites = vault.all(SatelliteTable.class);
    }

    ResolvedBusiness resolve() {
        List<ResolvedSourceQuery> queries = model.sourceQueries().stream()
                .flatMap(query -> query(query).stream())
                .toList();
        List<IdentityMapTable> maps = model.identityMaps().stream()
                .flatMap(map -> identityMap(map).stream())
                .toList();
        List<Table> tables = new ArrayList<>(maps);
        List<IdentityMapTable> usedMaps = TableLists.ofType(IdentityMapTable.class, used);
        Scd2Resolver scd2 = new Scd2Resolver(
                scope,
                model,
                vault,
                queries,
                Stream.concat(maps.stream(), usedMaps.stream()).toList());
        model.scd2().forEach(card -> scd2.resolve(card).ifPresent(tables::add));
        model.pits().forEach(card -> pit(card).ifPresent(tables::add));
        model.bridges()
                .forEach(
                        card -> new BridgeResolver(scope, vault, card).resolve().ifPresent(tables::add));

        List<Card> declared = Stream.<Card>concat(
                        model.cards().stream().filter(TableCard.class::isInstance), vault.model().satellites().stream())
                .toList();
        tables.addAll(new SqlTableResolver(scope, model.sqlTables(), relations(tables), declared).resolve());
        List<ResolvedCard> cards =
                Stream.<ResolvedCard>concat(queries.stream(), tables.stream()).toList();
        List<Table> linked = scope.linked(
                model.linked(),
                Stream.<Table>concat(vault.tables().stream(), used.stream()).toList(),
                List.copyOf(vault.model().satellites()),
                cards);
        return new ResolvedBusiness(
                scope.home(),
                model,
                vault,
                upstream,
                queries,
                List.copyOf(tables),
                TableLists.distinct(Stream.concat(linked.stream(), usedMaps.stream())),
                lookups.tests(scope.home().file(), model, relations(tables), declared));
    }

    private List<RefTarget> relations(List<Table> own) {
        return RefTarget.allOf(Stream.of(own, vault.tables(), used)
                .<Table>flatMap(List::stream)
                .toList());
    }

    private Optional<ResolvedSourceQuery> query(SourceQuery card) {
        Place place = scope.place(card);
        Optional<UserSql> sql = lookups.sql(
                card.sql(),
                place.at("sql"),
                RefTarget.allOf(vault.tables()),
                vault.model().satellites());
        List<Column> payload = card.columns().stream().map(Column::attribute).toList();
        return lookups.referred(card, "parent", place, parents)
                .map(parent -> new ResolvedSourceQuery(
                        scope.home(), card, parent, sql.orElseGet(() -> new UserSql("", List.of())), payload));
    }

    private Optional<IdentityMapTable> identityMap(IdentityMap card) {
        Place place = scope.place(card);
        Optional<HubTable> hub = lookups.referred(card, "hub", place, vault.all(HubTable.class));
        Optional<LinkTable> link = lookups.referred(card, "link", place, vault.all(LinkTable.class));
        if (hub.isEmpty() || link.isEmpty()) {
            return Optional.empty();
        }
        List<LinkTable.End> ends = link.get().endsOn(hub.get());
        if (ends.size() < 2) {
            lookups.add(Finding.error(
                    "BV001",
                    place.at("link"),
                    "%s needs a same-as link, and %s doesn't have two ends on %s. Choose a link that does.",
                    card.name(),
                    card.link(),
                    card.hub()));
            return Optional.empty();
        }
        Optional<LinkTable.End> master = lookups.find(card.master(), place.at("master"), "end on " + card.hub(), ends);
        Optional<LinkTable.End> duplicate =
                lookups.find(card.duplicate(), place.at("duplicate"), "end on " + card.hub(), ends);
        Optional<IdentityMapTable.Since> since = since(card.since(), link.get(), place.at("since"));
        if (master.isEmpty() || duplicate.isEmpty() || since.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(new IdentityMapTable(
                scope.home(),
                card,
                hub.get(),
                vault.active(link.get()),
                master.get().column(),
                duplicate.get().column(),
                since.get()));
    }

    private Optional<IdentityMapTable.Since> since(Name setting, LinkTable link, Place place) {
        if (setting.equals(IdentityMap.ALWAYS)) {
            return Optional.of(new IdentityMapTable.Always());
        }
        if (setting.equals(IdentityMap.LOAD_DATE)) {
            return Optional.of(new IdentityMapTable.LinkLoadDate());
        }
        Map<Name, IdentityMapTable.Since> columns = new LinkedHashMap<>();
        for (SatelliteTable satellite : vault.satellitesOf(link)) {
            satellite.columns().stream()
                    .filter(column -> vault.mayBeTime(column.type()))
                    .forEach(column -> columns.put(
                            satellite.name().plus("." + column.name()),
                            new IdentityMapTable.SatelliteColumn(satellite, column)));
        }
        if (!columns.containsKey(setting)) {
            lookups.unknown(
                    setting,
                    place,
                    "date or timestamp in a satellite of " + link.name(),
                    Stream.concat(Stream.of(IdentityMap.ALWAYS, IdentityMap.LOAD_DATE), columns.keySet().stream())
                            .toList());
        }
        return Optional.ofNullable(columns.get(setting));
    }

    private Optional<PitTable> pit(Pit card) {
        Place place = scope.place(card);
        List<PitTable.Pointer> pointers = lookups
                .findAll(
                        card.satellites(),
                        place.at("satellites"),
                        "satellite",
                        satellites,
                        vault.model().satellites())
                .stream()
                .map(satellite -> new PitTable.Pointer(
                        satellite,
                        satellite
                                .loadDate()
                                .carried(
                                        satellite.id(),
                                        satellite.name().plus(card.pointerSuffix()),
                                        Column.Role.ATTRIBUTE),
                        card.hashPointers()
                                ? satellite
                                        .hashKey()
                                        .carried(
                                                satellite.id(), satellite.name().plus("_hk"), Column.Role.FOREIGN_HASH)
                                : null))
                .toList();
        return lookups.referred(card, "parent", place, parents)
                .map(parent -> new PitTable(scope.home(), card, parent, pointers));
    }
}
