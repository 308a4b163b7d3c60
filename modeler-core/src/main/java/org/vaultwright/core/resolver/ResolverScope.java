package org.vaultwright.core.resolver;

import java.util.List;
import java.util.stream.Stream;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.ModelLocation;
import org.vaultwright.core.resolved.NameLookups;
import org.vaultwright.core.resolved.ResolvedCard;
import org.vaultwright.core.resolved.ResolvedConnection;
import org.vaultwright.core.resolved.RunContext;
import org.vaultwright.core.resolved.Table;
import org.vaultwright.core.resolved.TableLists;

/** What the resolver of one model file works with. */
record ResolverScope(
        ModelLocation home,
        Project project,
        RunContext surroundings,
        List<ResolvedConnection> connections,
        NameLookups lookups) {

    Place place(Card card) {
        return Place.of(home.file(), card);
    }

    CardId id(Card card) {
        return CardId.of(home.file(), card);
    }

    String fill(String text, Place place) {
        return new Variables(surroundings.variables()).fill(text, place, lookups::add);
    }

    /** The columns that a look at this card's source or table has found. */
    List<TypedColumn> discovered(Card card) {
        return surroundings.columnsOf(id(card));
    }

    /** The tables listed under {@code linked}, and those of other models that these cards read. */
    List<Table> linked(
            List<Name> listed, List<Table> candidates, List<Card> declared, List<? extends ResolvedCard> cards) {
        List<Table> named =
                lookups.findAll(listed, Place.of(home.file()).at("linked"), "table to link", candidates, declared);
        Stream<Table> read = cards.stream()
                .flatMap(card -> card.reads().stream())
                .filter(table -> !table.home().equals(home));
        return TableLists.distinct(Stream.concat(named.stream(), read));
    }
}
