package org.vaultwright.core.resolve;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.DataType;
import org.vaultwright.core.model.Dimension;
import org.vaultwright.core.model.DimensionKey;
import org.vaultwright.core.model.DimensionalModel;
import org.vaultwright.core.model.Fact;
import org.vaultwright.core.model.Name;
import org.vaultwright.core.model.Named;
import org.vaultwright.core.model.Pick;
import org.vaultwright.core.model.TableCard;

/** Resolves an {@code .hdm} against the models below it. */
final class DimensionalResolver {
    private final Scope scope;
    private final Lookups lookups;
    private final DimensionalModel model;
    private final List<ResolvedModel> upstream;
    private final ResolvedVault vault;
    private final List<Table> below;
    private final List<Card> unresolved;

    DimensionalResolver(Scope scope, DimensionalModel model, List<ResolvedModel> upstream, ResolvedVault vault) {
        this.scope = scope;
        this.lookups = scope.lookups();
        this.model = model;
        this.upstream = upstream;
        this.vault = vault;
        this.below =
                upstream.stream().<Table>flatMap(each -> each.tables().stream()).toList();
        Set<Name> resolved = Set.copyOf(Named.names(below));
        this.unresolved = upstream.stream()
                .flatMap(each -> each.model().cards().stream())
                .filter(card -> card instanceof TableCard && !resolved.contains(card.name()))
                .toList();
    }

    ResolvedDimensional resolve() {
        List<DimensionTable> dimensions = model.dimensions().stream()
                .flatMap(card -> dimension(card).stream())
                .toList();
        List<Table> tables = new ArrayList<>(dimensions);
        model.facts().forEach(card -> fact(card, dimensions).ifPresent(tables::add));
        List<Relation> relations =
                Relation.allOf(Stream.concat(tables.stream(), below.stream()).toList());
        List<Card> declared = Stream.concat(
                        unresolved.stream(), model.cards().stream().filter(TableCard.class::isInstance))
                .toList();
        return new ResolvedDimensional(
                scope.home(),
                model,
                upstream,
                List.copyOf(tables),
                scope.linked(model.linked(), below, unresolved, tables),
                lookups.tests(scope.home().file(), model, relations, declared));
    }

    private Optional<DimensionTable> dimension(Dimension card) {
        Place place = scope.place(card);
        return lookups.find(card.hub(), place.at("hub"), "hub", vault.all(HubTable.class))
                .map(hub -> {
                    Name name = requireNonNullElse(
                            card.key(), card.name().without("dim_").plus("_key"));
                    Column key = model.surrogateKeys() == DimensionalModel.SurrogateKeys.HASH
                            ? hub.hashKey().carried(hub.id(), name, Column.Role.HASH_KEY)
                            : Column.of(name, DataType.INTEGER, Column.Role.KEY);
                    return new DimensionTable(
                            scope.home(),
                            card,
                            hub,
                            key,
                            picks(card.attributes(), hub, place.at("attributes")),
                            Computed.all(card.calculations()),
                            requireNonNullElse(card.materialize(), model.materialize()));
                });
    }

    private Optional<FactTable> fact(Fact card, List<DimensionTable> dimensions) {
        Place place = scope.place(card);
        return lookups.find(card.grain(), place.at("grain"), "hub or link", vault.all(KeyedTable.class))
                .map(grain -> {
                    List<Picked> measures = picks(card.measures(), grain, place.at("measures"));
                    List<FactTable.Pointer> pointers = card.dimensions().stream()
                            .flatMap(key ->
                                    pointer(
                                            key,
                                            grain,
                                            measures,
                                            dimensions,
                                            place.at("dimensions").at(key.name()))
                                            .stream())
                            .toList();
                    List<SatelliteTable> effectivity =
                            grain instanceof LinkTable link ? vault.active(link).effectivity() : List.of();
                    return new FactTable(
                            scope.home(),
                            card,
                            grain,
                            effectivity,
                            measures,
                            pointers,
                            Computed.all(card.calculations()),
                            requireNonNullElse(card.materialize(), model.materialize()));
                });
    }

    private List<Picked> picks(List<Pick> picks, KeyedTable parent, Place place) {
        List<Table> about =
                below.stream().filter(table -> isAbout(table, parent)).toList();
        return Lookups.each(
                picks,
                place,
                (pick, at) -> lookups.column(
                                pick.from(),
                                at.at("from"),
                                "column of a table about " + parent.name(),
                                about,
                                Table::columns,
                                unresolved)
                        .map(found -> {
                            Column column = found.column()
                                    .carried(
                                            found.owner().id(),
                                            requireNonNullElse(
                                                    pick.name(), found.column().name()),
                                            Column.Role.ATTRIBUTE);
                            return new Picked(
                                    pick.description().isEmpty() ? column : column.describedAs(pick.description()),
                                    found.owner(),
                                    found.column(),
                                    pick.current(),
                                    at);
                        }));
    }

    private static boolean isAbout(Table table, KeyedTable parent) {
        Table subject = table instanceof SatelliteTable satellite
                ? satellite.parent()
                : table instanceof Scd2Table scd2 ? scd2.timeline().parent() : table;
        return subject.id().equals(parent.id());
    }

    private Optional<FactTable.Pointer> pointer(
            DimensionKey key, KeyedTable grain, List<Picked> measures, List<DimensionTable> dimensions, Place place) {
        Picked at = lookups.findIfSet(key.at(), place.at("at"), "measure", measures, List.of())
                .orElse(null);
        return lookups.find(key.dimension(), place.at("dimension"), "dimension", dimensions, model.dimensions())
                .flatMap(dimension -> new RouteResolver(lookups, vault, key, place)
                        .from(grain, dimension.hub())
                        .map(route -> {
                            Column.Role role = dimension.hasSequenceKeys() ? Column.Role.KEY : Column.Role.FOREIGN_HASH;
                            return new FactTable.Pointer(
                                    dimension
                                            .key()
                                            .carried(dimension.id(), key.name(), role)
                                            .describedAs(key.description()),
                                    dimension,
                                    route,
                                    at);
                        }));
    }
}
