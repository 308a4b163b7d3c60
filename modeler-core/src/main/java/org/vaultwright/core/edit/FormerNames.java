package org.vaultwright.core.edit;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.Hub;
import org.vaultwright.core.model.KeyName;
import org.vaultwright.core.model.Link;
import org.vaultwright.core.model.value.Name;

/**
 * The names under which a database may hold a table or a column.
 *
 * @param formerly oldest first
 */
record FormerNames(Name name, List<Name> formerly) {
    /** Of each column of a card that can be renamed with its values. */
    static List<FormerNames> ofColumns(Card card) {
        List<FormerNames> all = new ArrayList<>();
        changed(card, column -> {
            all.add(column);
            return column.formerly();
        });
        return all;
    }

    /** The card with other former names for those columns. */
    static Card changed(Card card, Function<FormerNames, List<Name>> change) {
        UnaryOperator<KeyName> ofKey =
                key -> new KeyName(key.name(), change.apply(new FormerNames(key.name(), key.formerly())));
        Card changed = ColumnChange.withAttributes(
                card, each -> each.withFormerly(change.apply(new FormerNames(each.name(), each.formerly()))));
        if (changed instanceof Link link) {
            return link.withDependentKeys(ListCopies.each(link.dependentKeys(), ofKey))
                    .withEnds(ListCopies.each(
                            link.ends(),
                            end -> new Link.End(
                                    end.name(), end.hub(), change.apply(new FormerNames(end.name(), end.formerly())))));
        }
        return changed instanceof Hub hub ? hub.withBusinessKeys(ListCopies.each(hub.businessKeys(), ofKey)) : changed;
    }

    /**
     * A name that was never saved was never loaded, so only saved names are kept.
     *
     * @param saved its kind as last saved
     * @param present its kind now, since a new one may have taken the name that a saved one gave up
     */
    List<Name> formerlyWhenRenamed(Name to, List<FormerNames> saved, List<FormerNames> present) {
        boolean isSuccessor = present.stream().anyMatch(other -> other.wasLast(name));
        Optional<FormerNames> origin = saved.contains(this) && !isSuccessor
                ? Optional.of(this)
                : saved.stream().filter(old -> wasLast(old.name())).findFirst();
        return ListCopies.without(
                origin.map(old -> ListCopies.plus(old.formerly(), old.name())).orElse(formerly), to::equals);
    }

    private boolean wasLast(Name earlier) {
        return !formerly.isEmpty() && formerly.get(formerly.size() - 1).equals(earlier);
    }
}
