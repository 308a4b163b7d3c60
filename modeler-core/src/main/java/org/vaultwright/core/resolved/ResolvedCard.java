package org.vaultwright.core.resolved;

import java.util.List;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

/** A card whose names have been looked up. */
public interface ResolvedCard extends Named {
    ModelLocation home();

    Card card();

    List<Column> columns();

    /** The tables that must be loaded before it. */
    List<Table> reads();

    @Override
    default Name name() {
        return card().name();
    }

    default CardId id() {
        return CardId.of(home().file(), card());
    }

    default Place place() {
        return Place.of(home().file(), card());
    }
}
