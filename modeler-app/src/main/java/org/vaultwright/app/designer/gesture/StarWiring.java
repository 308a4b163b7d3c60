package org.vaultwright.app.designer.gesture;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.vaultwright.app.designer.gesture.Outcome.Edit;
import org.vaultwright.app.designer.gesture.Outcome.Refusal;
import org.vaultwright.app.diagram.Board;
import org.vaultwright.app.diagram.Piece;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.Dimension;
import org.vaultwright.core.model.DimensionKey;
import org.vaultwright.core.model.Fact;
import org.vaultwright.core.model.Hub;
import org.vaultwright.core.model.Link;
import org.vaultwright.core.model.Name;
import org.vaultwright.core.model.Named;
import org.vaultwright.core.model.Pick;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.Scd2;
import org.vaultwright.core.resolve.Column;

/** Wires on the canvas of an {@code .hdm}. */
record StarWiring(Board board) {
    Optional<Outcome> reading(Piece read, Card reader) {
        Card card = read.card();
        Outcome outcome = null;
        if (card instanceof Dimension dimension && reader instanceof Fact fact) {
            Name key = Drafts.fresh(
                    Drafts.subject(dimension.name()) + "_key",
                    name -> Named.find(fact.dimensions(), name).isPresent());
            outcome = Edit.putting(
                    "Point " + fact.name() + " at " + dimension.name(),
                    board,
                    fact.withDimensions(Drafts.plus(
                            fact.dimensions(), DimensionKey.BLANK.withName(key).withDimension(dimension.name()))));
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

    /** Columns of a table, as attributes of a dimension or as measures of a fact. */
    Outcome picked(Piece table, List<Name> columns, Card reader) {
        Optional<Name> subject = Wiring.subjectOf(table);
        if (subject.isEmpty()) {
            return Refusal.of("%s is about no hub or link.", table.name());
        } else if (reader instanceof Dimension dimension) {
            if (board.inReach(subject.get())
                    .filter(piece -> piece.kind() == CardKind.HUB)
                    .isEmpty()) {
                return Refusal.of("A dimension is about a hub, and %s is about %s.", table.name(), subject.get());
            }
            return picked(
                    table,
                    columns,
                    dimension.hub(),
                    dimension.attributes(),
                    picks -> dimension.withHub(subject.get()).withAttributes(picks));
        } else if (reader instanceof Fact fact) {
            return picked(
                    table,
                    columns,
                    fact.grain(),
                    fact.measures(),
                    picks -> fact.withGrain(subject.get()).withMeasures(picks));
        }
        return Refusal.of("Drop columns on a dimension or a fact.");
    }

    private Outcome picked(
            Piece table, List<Name> columns, @Nullable Name about, List<Pick> had, Function<List<Pick>, Card> with) {
        List<Pick> picks = new ArrayList<>(had);
        for (Name column : columns) {
            Name from = table.name().plus("." + column);
            if (picks.stream().noneMatch(pick -> pick.from().equals(from))) {
                boolean taken = picks.stream().anyMatch(pick -> column.equals(pick.columnName()));
                picks.add(Pick.BLANK
                        .withFrom(from)
                        .withName(taken ? Name.of(Drafts.subject(table.name()) + "_" + column) : null));
            }
        }
        Card reader = with.apply(List.copyOf(picks));
        return BusinessWiring.mismatch(table, reader, Optional.ofNullable(about))
                .orElseGet(() -> picks.size() == had.size()
                        ? Refusal.of("%s has nothing more to take from there.", reader.name())
                        : Edit.putting("Add columns of " + table.name(), board, reader));
    }

    private Outcome base(Piece read, Card wired, @Nullable Name before, List<Pick> picks) {
        if (read.name().equals(before)) {
            return BusinessWiring.already(read.card(), wired);
        }
        return BusinessWiring.mismatch(read, wired, Optional.ofNullable(picks.isEmpty() ? null : before))
                .orElseGet(() -> Edit.putting("Base " + wired.name() + " on " + read.name(), board, wired));
    }
}
