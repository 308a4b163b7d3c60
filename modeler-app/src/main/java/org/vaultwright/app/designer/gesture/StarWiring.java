package org.vaultwright.app.designer.gesture;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.app.designer.gesture.DropOutcome.Edit;
import org.vaultwright.app.designer.gesture.DropOutcome.Refusal;
import org.vaultwright.app.diagram.CanvasCard;
import org.vaultwright.app.diagram.ModelCards;
import org.vaultwright.core.edit.LinkPath;
import org.vaultwright.core.edit.StarProposal;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.Dimension;
import org.vaultwright.core.model.DimensionKey;
import org.vaultwright.core.model.Fact;
import org.vaultwright.core.model.Hub;
import org.vaultwright.core.model.Link;
import org.vaultwright.core.model.PickedColumn;
import org.vaultwright.core.model.Reference;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.Scd2;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.DateDimension;
import org.vaultwright.core.resolved.FactTable;
import org.vaultwright.core.resolved.HubDimension;
import org.vaultwright.core.resolved.ReferenceDimension;
import org.vaultwright.core.resolved.ResolvedPick;

/** Wires on the canvas of an {@code .hdm}. */
record StarWiring(ModelCards modelCards) {
    Optional<DropOutcome> reading(CanvasCard read, Card reader) {
        Card card = read.card();
        DropOutcome outcome = null;
        if (card instanceof Dimension dimension && reader instanceof Fact fact) {
            Name key = CardDrafts.fresh(
                    CardDrafts.subject(dimension.name()) + "_key",
                    name -> Named.find(fact.dimensions(), name).isPresent());
            outcome = Edit.putting(
                    "Point " + fact.name() + " at " + dimension.name(),
                    modelCards,
                    fact.withDimensions(CardDrafts.plus(
                            fact.dimensions(), wayTo(read, fact).withName(key).withDimension(dimension.name()))));
        } else if (card instanceof Reference && reader instanceof Dimension dimension) {
            outcome = dimension.hub() != null || dimension.isOfDays()
                    ? Refusal.of("%s is no dimension of a reference table. Add one that is.", dimension.name())
                    : base(read, dimension.withReference(card.name()), dimension.reference(), dimension.attributes());
        } else if (reader instanceof Dimension dimension && !dimension.isOfHub()) {
            outcome = takesNoColumns(dimension);
        } else if (card instanceof Hub && reader instanceof Dimension dimension) {
            outcome = base(read, dimension.withHub(card.name()), dimension.hub(), dimension.attributes());
        } else if ((card instanceof Hub || card instanceof Link) && reader instanceof Fact fact) {
            outcome = base(read, fact.withGrain(card.name()), fact.grain(), fact.measures());
        } else if ((card instanceof Satellite || card instanceof Scd2)
                && (reader instanceof Dimension || reader instanceof Fact)) {
            outcome = picked(
                    read,
                    read.columns().stream()
                            .filter(column ->
                                    column.role() == Column.Role.ATTRIBUTE || column.role() == Column.Role.CALCULATION)
                            .map(Column::name)
                            .toList(),
                    reader);
        }
        return Optional.ofNullable(outcome);
    }

    /** How a fact would find a dimension's row, as far as that can be told. The check asks for the rest. */
    private DimensionKey wayTo(CanvasCard read, Fact fact) {
        List<ResolvedPick> measures = resolved(fact).map(FactTable::measures).orElse(List.of());
        List<Name> dates = Named.names(measures.stream()
                .filter(measure -> measure.column().type().isTime())
                .toList());
        List<DimensionKey> others = fact.dimensions().stream()
                .filter(key -> key.dimension().equals(read.name()))
                .toList();
        if (read.resolved() instanceof DateDimension) {
            return DimensionKey.BLANK.withAt(dates.stream()
                    .filter(date -> others.stream().noneMatch(key -> date.equals(key.at())))
                    .findFirst()
                    .orElse(null));
        }
        if (read.resolved() instanceof ReferenceDimension dimension) {
            List<Name> keys = Named.names(dimension.businessKeys());
            return DimensionKey.BLANK.withOn(Named.names(measures).containsAll(keys) ? keys : List.of());
        }
        if (!(read.resolved() instanceof HubDimension dimension)) {
            return DimensionKey.BLANK;
        }
        return resolved(fact).stream()
                .flatMap(table -> paths(table, dimension.hub().name()).map(path -> path.asKey(table.grain())))
                .filter(way -> others.stream()
                        .noneMatch(key -> key.via().equals(way.via()) && Objects.equals(key.end(), way.end())))
                .findFirst()
                .orElse(DimensionKey.BLANK)
                .withAt(dimension.keepsHistory() && !dates.isEmpty() ? dates.get(0) : null);
    }

    /** The {@code via} by which a fact reaches the columns about a hub, or about a link on the way to one. */
    private Optional<List<Name>> via(Fact fact, Name subject) {
        return resolved(fact).stream()
                .flatMap(table -> paths(table, subject))
                .findFirst()
                .map(LinkPath::via);
    }

    private Stream<LinkPath> paths(FactTable fact, Name target) {
        return StarProposal.pathsFrom(modelCards.vault().orElseThrow(), fact.grain()).stream()
                .filter(path -> path.hub().name().equals(target)
                        || (!path.staysAt(fact.grain())
                                && path.steps()
                                        .get(path.steps().size() - 1)
                                        .link()
                                        .equals(target)));
    }

    private Optional<FactTable> resolved(Fact fact) {
        return modelCards.canvasCard(fact.layoutKey()).map(CanvasCard::resolved).map(FactTable.class::cast);
    }

    private static Refusal takesNoColumns(Dimension dimension) {
        return Refusal.of(
                "%s has its columns from %s.",
                dimension.name(), dimension.isOfDays() ? "the calendar" : dimension.reference());
    }

    /** Columns of a table, as attributes of a dimension or as measures of a fact. */
    DropOutcome picked(CanvasCard table, List<Name> columns, Card reader) {
        Optional<Name> subject = Wiring.subjectOf(table);
        if (reader instanceof Dimension dimension && !dimension.isOfHub()) {
            return takesNoColumns(dimension);
        } else if (subject.isEmpty()) {
            return Refusal.of("%s is about no hub or link.", table.name());
        } else if (reader instanceof Dimension dimension) {
            if (modelCards
                    .inReach(subject.get())
                    .filter(canvasCard -> canvasCard.kind() == CardKind.HUB)
                    .isEmpty()) {
                return Refusal.of("A dimension is about a hub, and %s is about %s.", table.name(), subject.get());
            }
            return picked(
                    table,
                    columns,
                    dimension.hub(),
                    dimension.attributes(),
                    List.of(),
                    picks -> dimension.withHub(subject.get()).withAttributes(picks));
        } else if (reader instanceof Fact fact) {
            return via(fact, subject.get())
                    .map(via -> picked(table, columns, null, fact.measures(), via, fact::withMeasures))
                    .orElseGet(() -> picked(
                            table,
                            columns,
                            fact.grain(),
                            fact.measures(),
                            List.of(),
                            picks -> fact.withGrain(subject.get()).withMeasures(picks)));
        }
        return Refusal.of("Drop columns on a dimension or a fact.");
    }

    private DropOutcome picked(
            CanvasCard table,
            List<Name> columns,
            @Nullable Name about,
            List<PickedColumn> had,
            List<Name> via,
            Function<List<PickedColumn>, Card> with) {
        List<PickedColumn> picks = new ArrayList<>(had);
        for (Name column : columns) {
            Name from = table.name().plus("." + column);
            if (picks.stream().noneMatch(pick -> pick.from().equals(from))) {
                boolean taken = picks.stream().anyMatch(pick -> column.equals(pick.columnName()));
                picks.add(PickedColumn.BLANK
                        .withFrom(from)
                        .withVia(via)
                        .withName(taken ? Name.of(CardDrafts.subject(table.name()) + "_" + column) : null));
            }
        }
        Card reader = with.apply(List.copyOf(picks));
        return BusinessWiring.mismatch(table, reader, Optional.ofNullable(about))
                .orElseGet(() -> picks.size() == had.size()
                        ? Refusal.of("%s has nothing more to take from there.", reader.name())
                        : Edit.putting("Add columns of " + table.name(), modelCards, reader));
    }

    private DropOutcome base(CanvasCard read, Card wired, @Nullable Name before, List<PickedColumn> picks) {
        if (read.name().equals(before)) {
            return BusinessWiring.already(read.card(), wired);
        }
        return BusinessWiring.mismatch(read, wired, Optional.ofNullable(picks.isEmpty() ? null : before))
                .orElseGet(() -> Edit.putting("Base " + wired.name() + " on " + read.name(), modelCards, wired));
    }
}
