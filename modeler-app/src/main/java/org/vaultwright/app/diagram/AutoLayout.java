package org.vaultwright.app.diagram;

import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.elk.alg.layered.LayeredLayoutProvider;
import org.eclipse.elk.alg.layered.options.LayeredOptions;
import org.eclipse.elk.alg.layered.options.NodePlacementStrategy;
import org.eclipse.elk.core.data.LayoutMetaDataService;
import org.eclipse.elk.core.options.Direction;
import org.eclipse.elk.core.options.EdgeRouting;
import org.eclipse.elk.core.util.NullElkProgressMonitor;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.util.ElkGraphUtil;
import org.vaultwright.core.model.Name;

/** Finds places for cards: in layers from left to right with ELK, or next to the cards that already stand. */
public final class AutoLayout {
    private static final double COLUMN_GAP = 80;

    /** Leaves room for the footer that a run adds. */
    private static final double ROW_GAP = CardLook.FOOTER + 20;

    private AutoLayout() {}

    /** A place for every card, whatever places they had. */
    public static Map<Name, Spot> of(List<CardLook> looks, List<Wire> wires) {
        // ELK can't copy its options' defaults until its registry has been loaded.
        LayoutMetaDataService.getInstance();
        ElkNode graph = ElkGraphUtil.createGraph();
        graph.setProperty(LayeredOptions.DIRECTION, Direction.RIGHT);
        graph.setProperty(LayeredOptions.EDGE_ROUTING, EdgeRouting.POLYLINE);
        graph.setProperty(LayeredOptions.NODE_PLACEMENT_STRATEGY, NodePlacementStrategy.SIMPLE);
        graph.setProperty(LayeredOptions.SPACING_NODE_NODE, ROW_GAP);
        graph.setProperty(LayeredOptions.SPACING_EDGE_NODE, ROW_GAP / 2 + 4);
        graph.setProperty(LayeredOptions.SPACING_COMPONENT_COMPONENT, COLUMN_GAP);
        graph.setProperty(LayeredOptions.SPACING_NODE_NODE_BETWEEN_LAYERS, COLUMN_GAP);
        graph.setProperty(LayeredOptions.THOROUGHNESS, looks.size() > 100 ? 1 : 7);
        Map<Name, ElkNode> nodes = new LinkedHashMap<>();
        for (CardLook look : looks) {
            ElkNode node = ElkGraphUtil.createNode(graph);
            node.setDimensions(look.width(), look.height());
            nodes.put(look.key(), node);
        }
        for (Wire wire : wires) {
            ElkNode from = nodes.get(wire.from());
            ElkNode to = nodes.get(wire.to());
            if (from != null && to != null) {
                ElkGraphUtil.createSimpleEdge(from, to);
            }
        }
        new LayeredLayoutProvider().layout(graph, new NullElkProgressMonitor());
        Map<Name, Spot> places = new LinkedHashMap<>();
        nodes.forEach((key, node) -> places.put(key, new Spot(node.getX() + 30, node.getY() + 30).snapped()));
        return places;
    }

    /** Whether so few cards have a place that {@link #completed} lays the others out afresh, which takes a while. */
    public static boolean startsAfresh(List<CardLook> looks, Map<Name, Spot> given) {
        long unplaced =
                looks.stream().filter(look -> !given.containsKey(look.key())).count();
        return unplaced > 1 && unplaced * 2 > looks.size();
    }

    /** The given places, and for every other card one at which it covers none. */
    public static Map<Name, Spot> completed(List<CardLook> looks, List<Wire> wires, Map<Name, Spot> given) {
        return placed(looks, wires, given, startsAfresh(looks, given) ? of(looks, wires) : Map.of());
    }

    /** The given places, and for every other card one next to those that it is wired to. */
    public static Map<Name, Spot> beside(List<CardLook> looks, List<Wire> wires, Map<Name, Spot> given) {
        return placed(looks, wires, given, Map.of());
    }

    private static Map<Name, Spot> placed(
            List<CardLook> looks, List<Wire> wires, Map<Name, Spot> given, Map<Name, Spot> fresh) {
        Map<Name, Box> taken = new LinkedHashMap<>();
        for (CardLook look : looks) {
            Optional.ofNullable(given.get(look.key())).ifPresent(corner -> taken.put(look.key(), look.boxAt(corner)));
        }
        for (CardLook look : looks) {
            if (!taken.containsKey(look.key())) {
                Spot wish = Optional.ofNullable(fresh.get(look.key()))
                        .orElseGet(() -> besideNeighbours(look, wires, taken));
                taken.put(look.key(), clearOf(taken.values(), look.boxAt(wish.snapped())));
            }
        }
        Map<Name, Spot> places = new LinkedHashMap<>();
        taken.forEach((key, box) -> places.put(key, box.corner()));
        return places;
    }

    /** The box, moved down until it covers none of the others. */
    public static Box clearOf(Collection<Box> others, Box wish) {
        Box box = wish;
        for (Box other :
                others.stream().sorted(Comparator.comparingDouble(Box::y)).toList()) {
            if (other.grown(Spot.GRID).touches(box)) {
                box = box.at(new Spot(box.x(), other.bottom() + ROW_GAP).snapped());
            }
        }
        return box;
    }

    private static Spot besideNeighbours(CardLook look, List<Wire> wires, Map<Name, Box> taken) {
        Optional<Box> read = around(
                wires.stream().filter(wire -> wire.to().equals(look.key())).map(Wire::from), taken);
        Optional<Box> readers = around(
                wires.stream().filter(wire -> wire.from().equals(look.key())).map(Wire::to), taken);
        return read.map(box -> new Spot(box.right() + COLUMN_GAP, box.y()))
                .or(() -> readers.map(box -> new Spot(box.x() - COLUMN_GAP - look.width(), box.y())))
                .or(() -> around(taken.keySet().stream(), taken).map(box -> new Spot(box.x(), box.bottom() + ROW_GAP)))
                .orElse(new Spot(40, 40));
    }

    private static Optional<Box> around(Stream<Name> keys, Map<Name, Box> taken) {
        return keys.flatMap(key -> Stream.ofNullable(taken.get(key))).reduce(Box::union);
    }
}
