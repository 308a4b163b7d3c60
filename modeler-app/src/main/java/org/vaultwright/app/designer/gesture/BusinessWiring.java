package org.vaultwright.app.designer.gesture;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.app.designer.gesture.DropOutcome.Edit;
import org.vaultwright.app.designer.gesture.DropOutcome.Refusal;
import org.vaultwright.app.diagram.CanvasCard;
import org.vaultwright.app.diagram.ModelCards;
import org.vaultwright.core.model.Bridge;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.Hub;
import org.vaultwright.core.model.IdentityMap;
import org.vaultwright.core.model.Link;
import org.vaultwright.core.model.Mapping;
import org.vaultwright.core.model.Pit;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.Scd2;
import org.vaultwright.core.model.Scd2Input;
import org.vaultwright.core.model.SourceCalendar;
import org.vaultwright.core.model.SourceQuery;
import org.vaultwright.core.model.SqlTable;
import org.vaultwright.core.model.TableCard;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.RefMarks;
import org.vaultwright.core.resolved.Scd2Table;

/** Wires on the canvas of an {@code .hbv}. */
record BusinessWiring(ModelCards modelCards) {
    Optional<DropOutcome> reading(CanvasCard read, Card reader) {
        Card card = read.card();
        boolean keyed = card instanceof Hub || card instanceof Link;
        DropOutcome outcome = null;
        if (reader instanceof Scd2 table) {
            outcome = intoScd2(read, table);
        } else if (reader instanceof Pit pit && (keyed || card instanceof Satellite)) {
            outcome = intoPit(read, pit);
        } else if (reader instanceof IdentityMap map && keyed) {
            outcome = card instanceof Link link ? sameAs(link, map) : mapOf(card.name(), map);
        } else if (reader instanceof Bridge bridge && card instanceof Link link) {
            outcome = hop(link, bridge);
        } else if (reader instanceof SourceQuery query && (keyed || card instanceof Satellite)) {
            outcome = intoQuery(read, query);
        } else if (reader instanceof SqlTable table && card instanceof TableCard) {
            outcome = table.sql().isBlank() ? read(card, table.withSql(selectAll(card))) : writeRef(card, table);
        }
        return Optional.ofNullable(outcome);
    }

    private @Nullable DropOutcome intoScd2(CanvasCard read, Scd2 table) {
        Card card = read.card();
        Optional<Name> subject = modelCards.canvasCard(table.name()).flatMap(Wiring::subjectOf);
        if (card instanceof SourceCalendar) {
            return card.name().equals(table.calendar())
                    ? already(card, table)
                    : optIn(card, table.withCalendar(card.name()));
        } else if (card instanceof IdentityMap map) {
            if (map.hub() != null && subject.isPresent() && !subject.get().equals(map.hub())) {
                return Refusal.of(
                        "%s is about %s, and %s maps the keys of %s.",
                        table.name(), subject.get(), map.name(), map.hub());
            }
            return card.name().equals(table.identityMap())
                    ? already(card, table)
                    : optIn(card, table.withIdentityMap(card.name()));
        } else if (!(card instanceof Satellite || card instanceof SourceQuery)) {
            return null;
        } else if (Named.find(table.inputs(), card.name()).isPresent()) {
            return already(card, table);
        } else if (card instanceof Satellite satellite && satellite.kind() == Satellite.Kind.MULTI_ACTIVE) {
            return Refusal.of("%s is multi-active. Reduce it to one row a key in a source query.", card.name());
        }
        return mismatch(read, table, subject)
                .orElseGet(() ->
                        Edit.putting("Add " + card.name() + " as an input", modelCards, withInput(table, card.name())));
    }

    /** A table with one input takes all its columns without saying so. Mappings that are added to it must keep them. */
    static List<Mapping> mappingsOf(CanvasCard canvasCard, Scd2 table) {
        if (!table.mappings().isEmpty() || !(canvasCard.resolved() instanceof Scd2Table resolved)) {
            return table.mappings();
        }
        return resolved.timeline().targets().stream()
                .map(target -> Mapping.BLANK
                        .withTarget(target.name())
                        .withFrom(target.candidates().get(0).input().name().plus("." + target.name())))
                .toList();
    }

    static Scd2 withInput(Scd2 table, Name input) {
        return table.withInputs(CardDrafts.plus(table.inputs(), Scd2Input.BLANK.withName(input)));
    }

    private DropOutcome intoPit(CanvasCard read, Pit pit) {
        boolean isSatellite = read.card() instanceof Satellite;
        if (isSatellite ? pit.satellites().contains(read.name()) : read.name().equals(pit.parent())) {
            return already(read.card(), pit);
        }
        Optional<Name> subject = Optional.ofNullable(pit.parent())
                .filter(parent -> isSatellite || !pit.satellites().isEmpty());
        Pit wired = pit.withParent(Wiring.subjectOf(read).orElse(pit.parent()))
                .withSatellites(isSatellite ? CardDrafts.plus(pit.satellites(), read.name()) : List.of());
        return mismatch(read, pit, subject).orElseGet(() -> read(read.card(), wired));
    }

    private DropOutcome sameAs(Link link, IdentityMap map) {
        if (link.name().equals(map.link())) {
            return already(link, map);
        }
        return SameAsWiring.withLink(map, link)
                .<DropOutcome>map(wired -> read(link, wired))
                .orElseGet(
                        () -> Refusal.of("%s is no same-as link: it doesn't have two ends on one hub.", link.name()));
    }

    private DropOutcome mapOf(Name hub, IdentityMap map) {
        if (hub.equals(map.hub())) {
            return Refusal.of("%s maps the keys of %s already.", map.name(), hub);
        }
        return Edit.putting("Map the keys of " + hub, modelCards, new SameAsWiring(modelCards).withHub(map, hub));
    }

    private DropOutcome hop(Link link, Bridge bridge) {
        List<Name> before = bridge.links().stream().map(Bridge.Hop::link).toList();
        Set<Name> reached = modelCards.canvasCards(before).stream()
                .flatMap(canvasCard ->
                        canvasCard.card() instanceof Link earlier ? earlier.ends().stream() : Stream.empty())
                .map(Link.End::hub)
                .collect(toSet());
        if (before.contains(link.name())) {
            return already(link, bridge);
        } else if (!reached.isEmpty() && link.ends().stream().map(Link.End::hub).noneMatch(reached::contains)) {
            return Refusal.of("%s shares no hub with the links of %s.", link.name(), bridge.name());
        }
        return read(link, bridge.withLinks(CardDrafts.plus(bridge.links(), new Bridge.Hop(link.name(), List.of()))));
    }

    private DropOutcome intoQuery(CanvasCard read, SourceQuery query) {
        Card card = read.card();
        if (!(card instanceof Satellite)) {
            return card.name().equals(query.parent())
                    ? already(card, query)
                    : Edit.putting(
                            "Put " + query.name() + " on " + card.name(), modelCards, query.withParent(card.name()));
        } else if (!query.sql().isBlank()) {
            return writeRef(card, query);
        }
        return read(
                card,
                query.withSql(selectAll(card))
                        .withParent(
                                query.parent() == null ? Wiring.subjectOf(read).orElse(null) : query.parent()));
    }

    static Optional<DropOutcome> mismatch(CanvasCard read, Card reader, Optional<Name> subject) {
        return subject.flatMap(expected -> Wiring.subjectOf(read)
                .filter(not(expected::equals))
                .map(actual -> Refusal.of(
                        "%s is about %s, and %s is about %s.", reader.name(), expected, read.name(), actual)));
    }

    private Edit read(Card read, Card wired) {
        return Edit.putting("Add " + read.name() + " to " + wired.name(), modelCards, wired);
    }

    private Edit optIn(Card rule, Scd2 wired) {
        return Edit.putting("Use " + rule.name() + " in " + wired.name(), modelCards, wired);
    }

    static Refusal already(Card read, Card reader) {
        return Refusal.of("%s has %s already.", reader.name(), read.name());
    }

    private static Refusal writeRef(Card read, Card reader) {
        return Refusal.of("Write %s in the SQL of %s.", RefMarks.to(read.name()), reader.name());
    }

    private static String selectAll(Card table) {
        return "select * from " + RefMarks.to(table.name());
    }
}
