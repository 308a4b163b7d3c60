package org.vaultwright.core.resolved;

import java.nio.file.Path;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.value.Name;

/** A card of one model file, by its layout key. For a table that is its name. */
public record CardId(Path file, Name key) {
    public static CardId of(Path file, Card card) {
        return new CardId(file, card.layoutKey());
    }
}
