package org.vaultwright.app.diagram;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.Bridge;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.ColumnRef;
import org.vaultwright.core.model.Dimension;
import org.vaultwright.core.model.Fact;
import org.vaultwright.core.model.Hub;
import org.vaultwright.core.model.IdentityMap;
import org.vaultwright.core.model.Link;
import org.vaultwright.core.model.Name;
import org.vaultwright.core.model.Pick;
import org.vaultwright.core.model.Pit;
import org.vaultwright.core.model.Reference;
import org.vaultwright.core.model.Refs;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.Scd2;
import org.vaultwright.core.model.Snapshot;
import org.vaultwright.core.model.SourceQuery;
import org.vaultwright.core.model.SqlTable;

/** One card reading another, both by their layout keys. */
public record Wire(Name from, Name to, Kind kind) {
    public enum Kind {
        /** Rows of a source. */
        FEED,
        /** The keys that a table is about. */
        KEY,
        /** Pointers to rows, as a PIT table has. */
        POINTER,
        /** Values that a table takes over. */
        VALUES,
        /** A calendar or an identity map that a table has opted into. */
        RULE
    }

    /** The wires into a card. They go by the names that it states, so an unfinished card has them too. */
    public static List<Wire> into(Card card) {
        Wires wires = new Wires(card.layoutKey());
        if (card instanceof Hub hub) {
            hub.feeds().forEach(feed -> wires.fedBy(feed.source()));
        } else if (card instanceof Link link) {
            link.ends().forEach(end -> wires.add(end.hub(), Kind.KEY));
            link.feeds().forEach(feed -> wires.fedBy(feed.source()));
        } else if (card instanceof Satellite satellite) {
            wires.add(satellite.parent(), Kind.KEY).fedBy(satellite.source());
        } else if (card instanceof Reference reference) {
            wires.fedBy(reference.source());
        } else if (card instanceof Snapshot snapshot) {
            wires.fedBy(snapshot.source());
        } else if (card instanceof SourceQuery query) {
            wires.add(query.parent(), Kind.KEY).reading(query.sql());
        } else if (card instanceof IdentityMap map) {
            wires.add(map.link() == null ? map.hub() : map.link(), Kind.KEY);
        } else if (card instanceof Scd2 scd2) {
            scd2.inputs().forEach(input -> wires.add(input.name(), Kind.VALUES).add(input.deletedBy(), Kind.RULE));
            wires.add(scd2.identityMap(), Kind.RULE).add(keyOf(CardKind.CALENDAR, scd2.calendar()), Kind.RULE);
        } else if (card instanceof Pit pit) {
            pit.satellites().forEach(satellite -> wires.add(satellite, Kind.POINTER));
            wires.add(pit.satellites().isEmpty() ? pit.parent() : null, Kind.KEY);
        } else if (card instanceof Bridge bridge) {
            bridge.links().forEach(hop -> wires.add(hop.link(), Kind.KEY));
        } else if (card instanceof SqlTable table) {
            wires.reading(table.sql());
        } else if (card instanceof Dimension dimension) {
            wires.add(dimension.hub(), Kind.KEY).picking(dimension.attributes());
        } else if (card instanceof Fact fact) {
            wires.add(fact.grain(), Kind.KEY).picking(fact.measures());
            fact.dimensions().forEach(key -> wires.add(key.dimension(), Kind.VALUES));
        }
        return List.copyOf(wires.found.values());
    }

    private static @Nullable Name keyOf(CardKind kind, @Nullable Name name) {
        return name == null ? null : kind.layoutKey(name);
    }

    private static final class Wires {
        private final Name to;
        private final Map<Name, Wire> found = new LinkedHashMap<>();

        Wires(Name to) {
            this.to = to;
        }

        Wires add(@Nullable Name from, Kind kind) {
            if (from != null && !from.equals(to)) {
                found.putIfAbsent(from, new Wire(from, to, kind));
            }
            return this;
        }

        void fedBy(@Nullable Name source) {
            add(keyOf(CardKind.SOURCE, source), Kind.FEED);
        }

        void reading(String sql) {
            Refs.in(sql).forEach(table -> add(table, Kind.VALUES));
        }

        void picking(List<Pick> picks) {
            picks.forEach(
                    pick -> ColumnRef.parse(pick.from().text()).ifPresent(from -> add(from.table(), Kind.VALUES)));
        }
    }
}
