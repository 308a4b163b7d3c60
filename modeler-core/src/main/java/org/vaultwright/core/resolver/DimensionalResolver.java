package org.vaultwright.core.resolver;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.Dimension;
import org.vaultwright.core.model.DimensionKey;
import org.vaultwright.core.model.DimensionalModel;
import org.vaultwright.core.model.Fact;
import org.vaultwright.core.model.Materialize;
import org.vaultwright.core.model.PickedColumn;
import org.vaultwright.core.model.Reconciliation;
import org.vaultwright.core.model.TableCard;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.CalculatedColumn;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.ColumnList;
import org.vaultwright.core.resolved.DateDimension;
import org.vaultwright.core.resolved.DeletionRule;
import org.vaultwright.core.resolved.DimensionTable;
import org.vaultwright.core.resolved.FactTable;
import org.vaultwright.core.resolved.HubDimension;
import org.vaultwright.core.resolved.HubOrLink;
import org.vaultwright.core.resolved.HubTable;
import org.vaultwright.core.resolved.JoinRoute;
import org.vaultwright.core.resolved.NameLookups;
import org.vaultwright.core.resolved.RefTarget;
import org.vaultwright.core.resolved.ReferenceDimension;
import org.vaultwright.core.resolved.ReferenceTable;
import org.vaultwright.core.resolved.ResolvedDimensional;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedPick;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.Table;
import org.vaultwright.core.resolved.TableLists;

/** Resolves an {@code .hdm} against the models below it. */
final class DimensionalResolver {
    private final ResolverScope scope;
    private final NameLookups lookups;
    private final DimensionalModel model;
    private final List<ResolvedModel> upstream;
    private final ResolvedVault vault;
    private final List<Table> below;
    private final List<DimensionTable> usedDimensions;
    private final List<Table> described;
    private final List<Card> unresolved;

    DimensionalResolver(
            ResolverScope scope,
            DimensionalModel model,
            List<ResolvedModel> basis,
            ResolvedVault vault,
            List<ResolvedModel> used) {
        this.scope = scope;
        this.lookups = scope.lookups();
        this.model = model;
        this.upstream = ResolvedModel.withUpstream(
                Stream.concat(basis.stream(), used.stream()).toList());
        this.usedDimensions = used.stream()
                .flatMap(other -> other.all(DimensionTable.class).stream())
                .toList();
        this.vault = vault;
        this.below =
                basis.stream().<Table>flatMap(each -> each.tables().stream()).toList();
        this.described = below.stream()
                .filter(table -> TableLists.subjectOf(table).isPresent())
                .toList();
        Set<Name> resolved = Set.copyOf(Named.names(below));
        this.unresolved = basis.stream()
                .flatMap(each -> each.model().cards().stream())
                .filter(card -> card instanceof TableCard && !resolved.contains(card.name()))
                .toList();
    }

    ResolvedDimensional resolve() {
        List<DimensionTable> dimensions = model.dimensions().stream()
                .<DimensionTable>flatMap(card -> dimension(card).stream())
                .toList();
        List<DimensionTable> visible =
                Stream.concat(dimensions.stream(), usedDimensions.stream()).toList();
        List<FactTable> facts = model.facts().stream()
                .flatMap(card -> fact(card, visible).stream())
                .toList();
        List<Table> tables = new ArrayList<>(dimensions);
        tables.removeIf(DateDimension.class::isInstance);
        tables.addAll(facts);
        TableLists.ofType(DateDimension.class, dimensions).forEach(dates -> tables.add(dates.covering(facts)));
        List<Table> others =
                Stream.concat(below.stream(), usedDimensions.stream()).toList();
        List<RefTarget> relations =
                RefTarget.allOf(Stream.concat(tables.stream(), others.stream()).toList());
        List<Card> declared = Stream.concat(
                        unresolved.stream(), model.cards().stream().filter(TableCard.class::isInstance))
                .toList();
        return new ResolvedDimensional(
                scope.home(),
                model,
                vault,
                upstream,
                List.copyOf(tables),
                TableLists.distinct(Stream.concat(
                        scope.linked(model.linked(), others, unresolved, tables).stream(), usedDimensions.stream())),
                lookups.tests(scope.home().file(), model, relations, declared));
    }

    private Optional<? extends DimensionTable> dimension(Dimension card) {
        Place place = scope.place(card);
        Name name = requireNonNullElse(card.key(), card.name().without("dim_").plus("_key"));
        Column number = Column.of(name, DataType.INTEGER, Column.Role.KEY);
        boolean hashed = model.surrogateKeys() == DimensionalModel.SurrogateKeys.HASH;
        List<CalculatedColumn> calculations = CalculatedColumn.all(card.calculations());
        Materialize materialize = requireNonNullElse(card.materialize(), model.materialize());
        if (card.isOfDays()) {
            return Optional.of(new DateDimension(scope.home(), card, number, List.of(), calculations, materialize));
        }
        if (card.isOfReference()) {
            Column key = hashed ? Column.of(name, DataType.TEXT, Column.Role.HASH_KEY) : number;
            return lookups.referred(card, "reference", place, vault.all(ReferenceTable.class))
                    .map(reference -> new ReferenceDimension(
                            scope.home(),
                            card,
                            reference,
                            key,
                            attributes(card, reference, key),
                            calculations,
                            materialize));
        }
        return lookups.referred(card, "hub", place, vault.all(HubTable.class)).map(hub -> {
            List<Table> about = below.stream()
                    .filter(table -> TableLists.subjectOf(table)
                            .filter(subject -> subject.id().equals(hub.id()))
                            .isPresent())
                    .toList();
            List<ResolvedPick> attributes = attributes(card, card.attributes(), hub, about, hub.hashKey());
            // A column that the author has called so stays theirs.
            boolean isTaken = Stream.of(hub.businessKeys(), attributes, card.calculations())
                    .anyMatch(columns -> Named.names(columns).contains(DeletionRule.IS_DELETED.name()));
            return new HubDimension(
                    scope.home(),
                    card,
                    hub,
                    hashed ? hub.hashKey().carried(hub.id(), name, Column.Role.HASH_KEY) : number,
                    attributes,
                    isTaken ? List.of() : DeletionRule.all(vault, hub, attributes),
                    calculations,
                    materialize);
        });
    }

    /** With none listed, they are all of the reference table's. */
    private List<ResolvedPick> attributes(Dimension card, ReferenceTable reference, Column key) {
        List<PickedColumn> picks = card.attributes().isEmpty()
                ? reference.attributes().stream()
                        .map(field ->
                                PickedColumn.BLANK.withFrom(reference.name().plus("." + field.name())))
                        .toList()
                : card.attributes();
        return attributes(card, picks, reference, List.of(reference), key);
    }

    private List<ResolvedPick> attributes(
            Dimension card, List<PickedColumn> picks, Table basis, List<Table> about, Column start) {
        return NameLookups.each(
                picks,
                scope.place(card).at("attributes"),
                (pick, at) -> column(pick, at, "column of a table about " + basis.name(), about)
                        .map(found -> picked(pick, found, JoinRoute.from(start), at)));
    }

    private Optional<FactTable> fact(Fact card, List<DimensionTable> dimensions) {
        Place place = scope.place(card);
        return lookups.referred(card, "grain", place, vault.all(HubOrLink.class))
                .map(grain -> {
                    List<ResolvedPick> measures = NameLookups.each(
                            card.measures(), place.at("measures"), (pick, at) -> measure(pick, grain, at));
                    List<FactTable.Pointer> pointers = card.dimensions().stream()
                            .flatMap(key -> lookups
                                    .referred(key, "dimension", placeOf(card, key), dimensions, model.dimensions())
                                    .flatMap(dimension -> pointer(card, key, dimension, grain, measures))
                                    .stream())
                            .toList();
                    List<CalculatedColumn> calculations = CalculatedColumn.all(card.calculations());
                    return new FactTable(
                            scope.home(),
                            card,
                            grain,
                            measures,
                            pointers,
                            DeletionRule.all(vault, grain, measures),
                            calculations,
                            card.reconcile().stream()
                                    .flatMap(total -> total(card, total, measures, calculations).stream())
                                    .toList(),
                            requireNonNullElse(card.materialize(), model.materialize()));
                });
    }

    private Optional<FactTable.Total> total(
            Fact card, Reconciliation total, List<ResolvedPick> measures, List<CalculatedColumn> calculations) {
        Place place = scope.place(card).at("reconcile").at(total.name());
        List<Column> columns = ColumnList.of()
                .and(ResolvedPick.columns(measures))
                .and(CalculatedColumn.columns(calculations))
                .list();
        if (total.sql().isBlank()) {
            lookups.missing(place.at("sql"), "aggregate that gives the source's total of " + total.name());
        }
        Optional<ResolvedSource> source = lookups.referred(total, "source", place, vault.sources());
        return lookups.find(total.name(), place, "measure or calculation", columns, measureNames(card))
                .flatMap(column -> source.map(found -> new FactTable.Total(column, found, total.sql(), place)));
    }

    /** Those that don't resolve have findings of their own. */
    private static List<Named> measureNames(Fact card) {
        return card.measures().stream().<Named>map(pick -> pick::columnName).toList();
    }

    private Optional<ResolvedPick> measure(PickedColumn pick, HubOrLink grain, Place place) {
        return column(pick, place, "column of a hub, a link, a satellite or an SCD2 table", described)
                .flatMap(found -> new JoinRouteResolver(lookups, vault, grain, pick.columnName(), place)
                        .to(TableLists.subjectOf(found.owner()).orElseThrow(), pick.via(), null)
                        .map(route -> picked(pick, found, route, place)));
    }

    private Optional<NameLookups.Found<Table>> column(PickedColumn pick, Place place, String what, List<Table> owners) {
        return lookups.column(pick.from(), place.at("from"), what, owners, Table::columns, unresolved);
    }

    private static ResolvedPick picked(
            PickedColumn pick, NameLookups.Found<Table> found, JoinRoute route, Place place) {
        Column column = found.column()
                .carried(
                        found.owner().id(),
                        requireNonNullElse(pick.name(), found.column().name()),
                        Column.Role.ATTRIBUTE);
        return new ResolvedPick(
                pick.description().isEmpty() ? column : column.describedAs(pick.description()),
                found.owner(),
                found.column(),
                route,
                pick.current(),
                place);
    }

    private Optional<FactTable.Pointer> pointer(
            Fact card, DimensionKey key, DimensionTable dimension, HubOrLink grain, List<ResolvedPick> measures) {
        Place place = placeOf(card, key);
        List<Named> declared = measureNames(card);
        ResolvedPick at = lookups.findIfSet(key.at(), place.at("at"), "measure", measures, declared)
                .orElse(null);
        List<ResolvedPick> on = lookups.findAll(key.on(), place.at("on"), "measure", measures, declared);
        Column.Role role = dimension.key().isHash() ? Column.Role.FOREIGN_HASH : Column.Role.KEY;
        // The key of a day is computed, and not taken from its dimension.
        Column column = (dimension instanceof DateDimension
                        ? Column.of(key.name(), DataType.INTEGER, role)
                        : dimension.key().carried(dimension.id(), key.name(), role))
                .describedAs(key.description());
        Optional<JoinRoute> route = Optional.of(JoinRoute.from(grain.hashKey()));
        if (dimension instanceof HubDimension ofHub) {
            route = new JoinRouteResolver(lookups, vault, grain, key.name(), place)
                    .to(ofHub.hub(), key.via(), key.end());
        } else if (dimension instanceof DateDimension && key.at() == null) {
            lookups.missing(place.at("at"), "measure that gives the day of " + key.name());
        }
        return route.map(found -> new FactTable.Pointer(column, dimension, found, at, on));
    }

    private Place placeOf(Fact card, DimensionKey key) {
        return scope.place(card).at("dimensions").at(key.name());
    }
}
