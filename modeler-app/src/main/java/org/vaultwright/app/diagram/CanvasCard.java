package org.vaultwright.app.diagram;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.Layer;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.ResolvedCard;

/**
 * A card that stands on a canvas, or could.
 *
 * @param id the card in the file that defines it
 * @param linked it belongs to another model, and is only read here
 * @param resolved null while the card is too unfinished to resolve, and for a calendar or a note
 */
public record CanvasCard(
        Card card, CardId id, boolean linked, @Nullable ResolvedCard resolved) {
    public Name key() {
        return id.key();
    }

    public Name name() {
        return card.name();
    }

    public CardKind kind() {
        return card.cardKind();
    }

    public List<Column> columns() {
        return resolved == null ? List.of() : resolved.columns();
    }

    /** Whether it only feeds a model of this layer, which can be shown without it. A used hub or dimension is a part of it. */
    public boolean feeds(Layer layer) {
        return layer == Layer.VAULT ? kind() == CardKind.SOURCE : linked && kind() != CardKind.DIMENSION;
    }
}
