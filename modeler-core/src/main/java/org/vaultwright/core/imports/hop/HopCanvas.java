package org.vaultwright.core.imports.hop;

import static java.util.Comparator.comparingInt;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.math.NumberUtils;
import org.vaultwright.core.edit.NewNames;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.Diagram;
import org.vaultwright.core.model.Dimension;
import org.vaultwright.core.model.Fact;
import org.vaultwright.core.model.Hub;
import org.vaultwright.core.model.Model;
import org.vaultwright.core.model.Note;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.Scd2;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.Point;

/** The cards of one imported model with their places, and Hop's notes. */
final class HopCanvas {
    /** Cards here show their columns, so they are spread further than Hop's. */
    private static final double SPREAD = 1.75;

    private static final int GRID = 20;
    private static final int WIDTH = 300;
    private static final int HEADER = 100;
    private static final int ROW = 22;
    private static final int MOST_ROWS = 13;
    private static final int NOTE_LINE = 32;
    private static final int FARTHEST = 1_000_000;

    private record Spot(HopModel model, Name key, int x, int y, int height) {}

    private final List<HopModel> models;
    private final Map<Name, Card> cards = new LinkedHashMap<>();
    private final List<Spot> spots = new ArrayList<>();

    /** Several models are drawn one below the other. */
    HopCanvas(List<HopModel> models) {
        this.models = models;
    }

    /** A card without a place, which the canvas finds one for. */
    void add(Card card) {
        cards.putIfAbsent(card.layoutKey(), card);
    }

    void add(HopTable table, Card unnamed) {
        Card card = unnamed.renamed(table.name()).describedAs(table.description());
        if (cards.containsKey(card.layoutKey())) {
            leaveOut(table, "another table is stored as " + card.name() + " too");
            return;
        }
        if (!card.name().equals(Name.of(table.label()))) {
            table.remark("It is now called " + card.name() + ".");
        }
        add(card);
        place(table.model(), table.node(), card.layoutKey(), rows(card));
    }

    /** Where a card stands that isn't the model's own. */
    void place(HopModel model, HopNode node, Name key, int rows) {
        if (!node.text("xloc").isEmpty()
                && spots.stream().noneMatch(spot -> spot.key().equals(key))) {
            spots.add(new Spot(model, key, spread(node.text("xloc")), spread(node.text("yloc")), HEADER + rows * ROW));
        }
    }

    /** A note takes the table's place, with its SQL if it has any. */
    void leaveOut(HopTable table, String reason) {
        String sql = table.node().text("sqlQuery", table.node().text("sourceSql"));
        table.remark(
                "Left out: " + reason + ". A note stands in its place" + (sql.isEmpty() ? "." : ", with its SQL."));
        note(
                table.model(),
                table.node(),
                table.name(),
                (table.label() + " was left out: " + reason + ".\n\n" + sql).strip());
        table.node().skipAll();
    }

    Model drawn(Model blank) {
        for (HopModel model : models) {
            for (HopNode note : model.root().items("notes")) {
                note.skip("width", "height", "noteType");
                note(model, note, Name.of("note"), note.text("text"));
            }
        }
        Model model = blank.withCards(List.copyOf(cards.values()))
                .describedAs(models.stream()
                        .map(each -> each.root().text("description"))
                        .filter(not(String::isEmpty))
                        .collect(joining("\n")));
        return model.drawnAs(model.diagram().withLayout(layout()));
    }

    private void note(HopModel model, HopNode node, Name wanted, String text) {
        Note note = new Note(NewNames.claim(wanted, new HashSet<>(Named.names(cards.values()))), text);
        add(note);
        place(
                model,
                node,
                note.layoutKey(),
                text.lines().mapToInt(line -> line.length() / NOTE_LINE + 1).sum());
    }

    /** A card that would cover another moves down. */
    private List<Diagram.Placement> layout() {
        List<Spot> placed = new ArrayList<>();
        for (HopModel model : models) {
            int top = placed.stream().mapToInt(HopCanvas::bottom).max().orElse(0);
            spots.stream()
                    .filter(spot -> spot.model().file().equals(model.file()))
                    .sorted(comparingInt(Spot::y))
                    .forEach(spot -> {
                        int y = placed.stream()
                                .filter(other -> Math.abs(other.x() - spot.x()) < WIDTH)
                                .mapToInt(HopCanvas::bottom)
                                .reduce(top + spot.y(), Math::max);
                        placed.add(new Spot(model, spot.key(), spot.x(), y, spot.height()));
                    });
        }
        return placed.stream()
                .map(spot -> new Diagram.Placement(spot.key(), new Point(spot.x(), spot.y())))
                .toList();
    }

    private static int bottom(Spot spot) {
        return spot.y() + spot.height() / GRID * GRID;
    }

    private static int spread(String coordinate) {
        int bounded = Math.max(-FARTHEST, Math.min(FARTHEST, NumberUtils.toInt(coordinate)));
        return (int) Math.round(bounded * SPREAD / GRID) * GRID;
    }

    /** About how many rows its card shows. */
    static int rows(Card card) {
        int rows = switch (card.cardKind()) {
            case HUB -> ((Hub) card).keyNames().size();
            case SATELLITE ->
                ((Satellite) card).attributes().size()
                        + ((Satellite) card).extras().size();
            case SCD2 -> Math.max(((Scd2) card).mappings().size(), 6);
            case DIMENSION -> ((Dimension) card).attributes().size() + 2;
            case FACT ->
                ((Fact) card).measures().size() + ((Fact) card).dimensions().size() + 1;
            default -> 3;
        };
        return Math.min(rows, MOST_ROWS);
    }
}
