package org.vaultwright.app.diagram;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.CardReference;
import org.vaultwright.core.model.DimensionKey;
import org.vaultwright.core.model.Hub;
import org.vaultwright.core.model.IdentityMap;
import org.vaultwright.core.model.Link;
import org.vaultwright.core.model.Pit;
import org.vaultwright.core.model.ReferenceRole;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

/**
 * One card reading another, both by their layout keys.
 *
 * @param setting the keys that lead from the reader to the setting which states it
 * @param role what tells it from other wires between the two: a link's end, a fact's key, or a feed's columns
 */
public record Wire(Name from, Name to, ReferenceRole kind, List<String> setting, String role) {

    /** The wires into a card. Without a role, one wire stands for all that the card takes from the other. */
    public static List<Wire> into(Card card) {
        List<Wire> wires = new ArrayList<>();
        for (CardReference reference : CardReference.allIn(card)) {
            if (reference.declaration().wire().length == 0
                    || reference.layoutKey().equals(card.layoutKey())
                    || isImplied(card, reference)) {
                continue;
            }
            Wire wire = of(card, reference);
            if (wire.setting().size() > 1
                    || wires.stream().noneMatch(other -> other.from().equals(wire.from()))) {
                wires.add(wire);
            }
        }
        return List.copyOf(wires);
    }

    /** An identity map's hub follows from its link, and a PIT's parent from its satellites. */
    private static boolean isImplied(Card card, CardReference reference) {
        return card instanceof IdentityMap map
                ? reference.setting().equals("hub") && map.link() != null
                : card instanceof Pit pit
                        && reference.setting().equals("parent")
                        && !pit.satellites().isEmpty();
    }

    private static Wire of(Card card, CardReference reference) {
        ReferenceRole kind = reference.declaration().wire()[0];
        BiFunction<List<String>, String, Wire> wire =
                (setting, role) -> new Wire(reference.layoutKey(), card.layoutKey(), kind, setting, role);
        Optional<List<Name>> fed = columnsFed(card, reference.owner());
        if (fed.isPresent()) {
            return wire.apply(
                    List.of(reference.setting(), String.valueOf(reference.position())),
                    fed.get().stream().map(Name::text).collect(joining(", ")));
        }
        boolean isColumn = reference.owner() instanceof Link.End
                || (reference.owner() instanceof DimensionKey && kind == ReferenceRole.VALUES);
        String column = isColumn ? ((Named) reference.owner()).name().text() : "";
        return wire.apply(isColumn ? List.of(reference.setting(), column) : List.of(reference.setting()), column);
    }

    private static Optional<List<Name>> columnsFed(Card card, Record item) {
        if (item instanceof Hub.Feed feed) {
            return Optional.of(feed.keys().isEmpty() ? ((Hub) card).keyNames() : feed.keys());
        }
        return item instanceof Link.Feed feed
                ? Optional.of(feed.keys().stream()
                        .flatMap(key -> key.columns().stream())
                        .toList())
                : Optional.empty();
    }

    public String meaning() {
        return kind.meaning() + (role.isEmpty() ? "" : ", as " + role);
    }

    /** Whether they are the same but for their roles. */
    public boolean isStatedLike(Wire other) {
        return from.equals(other.from) && to.equals(other.to) && setting.equals(other.setting);
    }

    public boolean touches(Name card) {
        return from.equals(card) || to.equals(card);
    }

    /** The card at the end that isn't this one's. */
    public Name otherThan(Name card) {
        return from.equals(card) ? to : from;
    }

    Wire startingAt(Name card) {
        return new Wire(card, to, kind, setting, role);
    }
}
