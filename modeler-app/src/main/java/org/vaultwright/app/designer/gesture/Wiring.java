package org.vaultwright.app.designer.gesture;

import java.util.Optional;
import org.vaultwright.app.designer.gesture.DropOutcome.Refusal;
import org.vaultwright.app.diagram.CanvasCard;
import org.vaultwright.app.diagram.ModelCards;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.Hub;
import org.vaultwright.core.model.Link;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.SourceQuery;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.Scd2Table;

/** A wire drawn from one card to another. Either end may be the one that the user starts from. */
public final class Wiring {
    private Wiring() {}

    public static DropOutcome between(ModelCards modelCards, CanvasCard from, CanvasCard to) {
        if (from.key().equals(to.key())) {
            return Refusal.of("Let go on another card.");
        }
        return reading(modelCards, from, to)
                .or(() -> reading(modelCards, to, from))
                .orElseGet(() -> unrelated(from, to));
    }

    /** Empty if a card of the reader's kind never reads one of the other's. */
    static Optional<DropOutcome> reading(ModelCards modelCards, CanvasCard read, CanvasCard reader) {
        if (reader.linked()) {
            return Optional.empty();
        }
        return switch (modelCards.model().layer()) {
            case VAULT -> new VaultWiring(modelCards).reading(read.card(), reader.card());
            case BUSINESS -> new BusinessWiring(modelCards).reading(read, reader.card());
            case DIMENSIONAL -> new StarWiring(modelCards).reading(read, reader.card());
        };
    }

    /** The hub or link whose keys a card's rows are about. */
    static Optional<Name> subjectOf(CanvasCard canvasCard) {
        Card card = canvasCard.card();
        if (card instanceof Satellite satellite) {
            return Optional.ofNullable(satellite.parent());
        } else if (card instanceof SourceQuery query) {
            return Optional.ofNullable(query.parent());
        } else if (canvasCard.resolved() instanceof Scd2Table table) {
            return Optional.of(table.timeline().parent().name());
        }
        return card instanceof Hub || card instanceof Link ? Optional.of(card.name()) : Optional.empty();
    }

    private static Refusal unrelated(CanvasCard from, CanvasCard to) {
        if (from.linked() && to.linked()) {
            return Refusal.of("Linked cards are read-only here. Double-click one to open its model.");
        }
        CanvasCard own = to.linked() ? from : to;
        return Refusal.of("%s connects to %s.", own.name(), partners(own.kind()));
    }

    private static String partners(CardKind kind) {
        return switch (kind) {
            case SOURCE -> "the tables that it feeds";
            case HUB -> "a hub, a link, a satellite or a source";
            case LINK -> "a hub, a satellite or a source";
            case SATELLITE -> "a hub, a link or a source";
            case REFERENCE, SNAPSHOT -> "a source";
            case SOURCE_QUERY -> "a hub, a link or an SCD2 table";
            case IDENTITY_MAP -> "a hub, a same-as link or an SCD2 table";
            case SCD2 -> "satellites, source queries, an identity map or a calendar";
            case PIT -> "a hub or a link, and its satellites";
            case BRIDGE -> "links";
            case SQL_TABLE -> "tables";
            case DIMENSION -> "a hub, its satellites, an SCD2 table, a reference table or a fact";
            case FACT -> "a hub or a link, satellites, and dimensions";
            case CALENDAR -> "SCD2 tables";
            case NOTE -> "nothing";
        };
    }
}
