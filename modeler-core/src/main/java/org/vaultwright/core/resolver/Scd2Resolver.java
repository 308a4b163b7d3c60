package org.vaultwright.core.resolver;

import static java.util.Comparator.comparing;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.BusinessModel;
import org.vaultwright.core.model.CalendarWindow;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.Mapping;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.Scd2;
import org.vaultwright.core.model.Scd2Input;
import org.vaultwright.core.model.SourceCalendar;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.CalculatedColumn;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.HubOrLink;
import org.vaultwright.core.resolved.HubTable;
import org.vaultwright.core.resolved.IdentityMapTable;
import org.vaultwright.core.resolved.NameLookups;
import org.vaultwright.core.resolved.ResolvedSourceQuery;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.Scd2Source;
import org.vaultwright.core.resolved.Scd2Table;
import org.vaultwright.core.resolved.Timeline;
import org.vaultwright.core.resolved.ValidityColumns;

/** Resolves SCD2 tables: their inputs, when each input's rows take effect, and their targets. */
final class Scd2Resolver {
    private final ResolverScope scope;
    private final NameLookups lookups;
    private final BusinessModel model;
    private final ResolvedVault vault;
    private final List<IdentityMapTable> maps;
    private final List<Scd2Source> histories;
    private final List<Card> declared;

    Scd2Resolver(
            ResolverScope scope,
            BusinessModel model,
            ResolvedVault vault,
            List<ResolvedSourceQuery> queries,
            List<IdentityMapTable> maps) {
        this.scope = scope;
        this.lookups = scope.lookups();
        this.model = model;
        this.vault = vault;
        this.maps = maps;
        this.histories = Stream.<Scd2Source>concat(vault.all(SatelliteTable.class).stream(), queries.stream())
                .toList();
        this.declared = Stream.<Card>concat(vault.model().satellites().stream(), model.sourceQueries().stream())
                .toList();
    }

    Optional<Scd2Table> resolve(Scd2 card) {
        Place place = scope.place(card);
        SourceCalendar calendar = lookups.findIfSet(
                        scope.project().hasSettings() ? card.calendar() : null,
                        place.at("calendar"),
                        "calendar",
                        scope.project().settings().calendars(),
                        List.of())
                .orElse(null);
        IdentityMapTable map = lookups.findIfSet(
                        card.identityMap(), place.at("identityMap"), "identity map", maps, model.identityMaps())
                .orElse(null);
        if (card.inputs().isEmpty()) {
            lookups.missing(place.at("inputs"), "input");
        }
        List<Timeline.Input> inputs = card.inputs().stream()
                .flatMap(input -> input(card, input, calendar).stream())
                .toList();
        if (inputs.isEmpty()) {
            return Optional.empty();
        }
        HubOrLink parent = inputs.get(0).history().parent();
        List<Column> businessKeys = card.businessKeys() && parent instanceof HubTable hub
                ? hub.businessKeys().stream().map(key -> key.carried(hub.id())).toList()
                : List.of();
        Timeline timeline = new Timeline(parent, inputs, targets(card, inputs), map);
        ValidityColumns span =
                ValidityColumns.of(card.validity().orElse(model.defaults().validity()));
        return Optional.of(new Scd2Table(
                scope.home(), card, timeline, calendar, businessKeys, CalculatedColumn.all(card.calculations()), span));
    }

    private Optional<Timeline.Input> input(Scd2 card, Scd2Input input, @Nullable SourceCalendar calendar) {
        Place place = scope.place(card).at("inputs").at(input.name());
        return lookups.find(input.name(), place, "satellite or source query", histories, declared)
                .map(history -> {
                    Effective effective = effective(card, input, history, place);
                    List<SatelliteTable> statuses = vault.satellitesOf(history.parent()).stream()
                            .filter(each -> each.kind() == Satellite.Kind.STATUS)
                            .toList();
                    SatelliteTable deletedBy = lookups.findIfSet(
                                    input.deletedBy(),
                                    place.at("deletedBy"),
                                    "status satellite of " + history.parent().name(),
                                    statuses,
                                    List.of())
                            .orElse(null);
                    Name system = input.system();
                    List<CalendarWindow> windows =
                            system == null || calendar == null ? List.of() : calendar.windowsOf(system);
                    if (system != null && calendar != null && windows.isEmpty()) {
                        lookups.unknown(
                                system,
                                place.at("system"),
                                "system in the calendar " + calendar.name(),
                                calendar.systems());
                    }
                    String indicator =
                            input.indicator().isEmpty() ? history.name().text() : input.indicator();
                    return new Timeline.Input(
                            history,
                            indicator,
                            effective.column(),
                            effective.origin(),
                            windows.isEmpty() ? null : system,
                            windows,
                            deletedBy);
                });
    }

    private record Effective(Column column, Timeline.TimestampOrigin origin) {}

    private Effective effective(Scd2 card, Scd2Input input, Scd2Source history, Place place) {
        List<Column> columns = history.columns();
        return lookups.findIfSet(
                        input.functionalTimestamp(),
                        place.at("functionalTimestamp"),
                        "column of " + history.name(),
                        columns,
                        List.of())
                .map(column -> new Effective(column, Timeline.TimestampOrigin.INPUT))
                .or(() -> Named.find(columns, card.functionalTimestamp())
                        .map(column -> new Effective(column, Timeline.TimestampOrigin.TABLE)))
                .or(() -> Named.find(columns, model.defaults().functionalTimestamp())
                        .map(column -> new Effective(column, Timeline.TimestampOrigin.MODEL)))
                .orElseGet(() -> new Effective(history.loadDate(), Timeline.TimestampOrigin.LOAD_DATE));
    }

    private record Mapped(Mapping mapping, Timeline.Candidate candidate) {}

    private List<Timeline.Target> targets(Scd2 card, List<Timeline.Input> inputs) {
        Place place = scope.place(card);
        if (card.mappings().isEmpty() && card.inputs().size() == 1) {
            Timeline.Input only = inputs.get(0);
            return only.history().payload().stream()
                    .map(column ->
                            Timeline.Target.of(column.carried(only.history().id()), only, column, place))
                    .toList();
        }
        return NameLookups.each(
                        card.mappings(),
                        place.at("mappings"),
                        (mapping, at) ->
                                candidate(card, mapping, at, inputs).map(candidate -> new Mapped(mapping, candidate)))
                .stream()
                .collect(groupingBy(mapped -> mapped.mapping().target(), LinkedHashMap::new, toList()))
                .values()
                .stream()
                .map(Scd2Resolver::target)
                .toList();
    }

    private Optional<Timeline.Candidate> candidate(
            Scd2 card, Mapping mapping, Place place, List<Timeline.Input> inputs) {
        if (mapping.target().equals(Name.EMPTY)) {
            lookups.missing(place.at("target"), "target in one of its mappings");
            return Optional.empty();
        }
        return lookups.column(
                        mapping.from(),
                        place.at("from"),
                        "input's column",
                        inputs,
                        input -> input.history().columns(),
                        card.inputs())
                .map(found ->
                        new Timeline.Candidate(found.owner(), found.column(), mapping.rank(), mapping.nulls(), place));
    }

    /** Where no type holds all the candidates, the first one's stands in, and the check refuses the target. */
    private static Timeline.Target target(List<Mapped> mappings) {
        List<Timeline.Candidate> candidates = mappings.stream()
                .map(Mapped::candidate)
                .sorted(comparing(Timeline.Candidate::rank, Comparator.nullsLast(Comparator.naturalOrder())))
                .toList();
        DataType type = candidates.stream()
                .map(candidate -> candidate.column().type())
                .reduce((one, other) -> one.widenedFor(other).orElse(one))
                .orElseThrow();
        String description = Stream.concat(
                        mappings.stream().map(mapped -> mapped.mapping().description()),
                        candidates.stream().map(candidate -> candidate.column().description()))
                .filter(not(String::isEmpty))
                .findFirst()
                .orElse("");
        List<Column.Origin> origins = candidates.stream()
                .map(candidate -> new Column.Origin(
                        candidate.input().history().id(), candidate.column().name()))
                .toList();
        return new Timeline.Target(
                new Column(
                        mappings.get(0).mapping().target(),
                        type,
                        Column.Role.ATTRIBUTE,
                        description,
                        origins,
                        List.of()),
                candidates);
    }
}
