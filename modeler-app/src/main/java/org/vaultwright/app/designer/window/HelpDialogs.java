package org.vaultwright.app.designer.window;

import static java.util.stream.Collectors.groupingBy;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.GridPane;
import javafx.scene.shape.Line;
import org.vaultwright.app.designer.theme.Controls;
import org.vaultwright.app.designer.theme.ModalDialog;
import org.vaultwright.app.designer.theme.Theme;
import org.vaultwright.app.diagram.DrawingPainter;
import org.vaultwright.app.diagram.KindLook;
import org.vaultwright.app.diagram.ThemeColour;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.ReferenceRole;

/** The sheets of the Help menu. */
record HelpDialogs(Node near) {
    private record Gesture(String how, String what) {}

    private static final String SHORTCUT =
            KeyCombination.valueOf("Shortcut+A").getDisplayText().replace("A", "");
    private static final List<Gesture> ON_THE_CANVAS = List.of(
            new Gesture("Wheel; Space and drag", "Pan"),
            new Gesture(SHORTCUT + "wheel; pinch", "Zoom at the pointer"),
            new Gesture("Shift+click; " + SHORTCUT + "click", "Select a range of columns; one more column or card"),
            new Gesture("Drag the dot on a card's edge", "Draw a wire"),
            new Gesture("Drag a wire", "Take its nearer end to another card"),
            new Gesture("Drag columns", "Give them to another card, or move them in their own"),
            new Gesture("Arrow; Shift+arrow", "Move the selected cards by 10; by 50"),
            new Gesture("Alt+arrow", "Select the next card in that direction"),
            new Gesture("N; C; W", "Select the next card; column; wire. With Shift, the one before"),
            new Gesture("Enter", "Rename, or follow the selected wire"),
            new Gesture("Escape", "Give up a gesture, or select nothing"));

    void shortcuts(Stream<MenuCommand> commands) {
        GridPane grid = Controls.styled(new GridPane(), "reference");
        heading(grid, "On the canvas");
        ON_THE_CANVAS.forEach(gesture -> line(grid, Controls.label(gesture.how(), "strong"), gesture.what()));
        commands.filter(command -> command.keys().isPresent())
                .collect(groupingBy(MenuCommand::path, LinkedHashMap::new, Collectors.toList()))
                .forEach((menu, items) -> {
                    heading(grid, menu);
                    items.forEach(command -> line(
                            grid,
                            Controls.label(command.keys().orElseThrow(), "strong"),
                            command.item().getText()));
                });
        show("Shortcuts", grid);
    }

    void legend() {
        GridPane grid = Controls.styled(new GridPane(), "reference");
        heading(grid, "Wires");
        for (ReferenceRole kind : ReferenceRole.values()) {
            Line sample = new Line(0, 0, 90, 0);
            Arrays.stream(DrawingPainter.dashOf(kind).pattern()).forEach(sample.getStrokeDashArray()::add);
            ThemeColour ink = kind == ReferenceRole.FEED
                    ? ThemeColour.SOURCE
                    : kind == ReferenceRole.VALUES ? ThemeColour.SATELLITE : ThemeColour.WIRE;
            sample.setStyle("-fx-stroke-width: 1.6; -fx-stroke-line-cap: butt; -fx-stroke: " + ink.token());
            sample.setOpacity(kind == ReferenceRole.POINTER ? 0.55 : 1);
            line(grid, sample, kind.meaning());
        }
        heading(grid, "Marks");
        line(
                grid,
                Controls.label("Dashed border", "strong"),
                "A Linked card: a table of the model below, which is read-only here");
        line(grid, Controls.label("Red or amber badge", "strong"), "How many findings the card has");
        line(grid, Controls.label("Chips", "strong"), "The inputs of an SCD2 table's column, in rank order");
        line(
                grid,
                Controls.label("Footer", "strong"),
                "The rows that its table holds, and those that the last update added");
        heading(grid, "Cards");
        for (CardKind kind : CardKind.values()) {
            Label name = Controls.label(KindLook.of(kind).word(), "strong");
            name.setGraphic(Theme.badge(KindLook.of(kind), 16));
            line(grid, name, purpose(kind));
        }
        show("Legend", grid);
    }

    private static String purpose(CardKind kind) {
        return switch (kind) {
            case SOURCE -> "Files, a table or a query, whose rows feed the vault";
            case HUB -> "The business keys of one kind of thing";
            case LINK -> "Which keys of hubs belong together";
            case SATELLITE -> "What one source has said about those keys, version by version";
            case REFERENCE -> "The latest values for each key, to look up";
            case SNAPSHOT -> "A source's history, kept without a hub";
            case SOURCE_QUERY -> "SQL that an SCD2 table reads like a satellite";
            case IDENTITY_MAP -> "Which keys mean the same thing";
            case SCD2 -> "One history, merged from several satellites";
            case PIT -> "Which row of each satellite was the latest on each date";
            case BRIDGE -> "Several links, joined ahead of time";
            case SQL_TABLE -> "A view or a table from your own query";
            case DIMENSION -> "What reports group by";
            case FACT -> "What reports count and add up";
            case CALENDAR -> "When each source system counts";
            case NOTE -> "Text for whoever reads the canvas";
        };
    }

    private void show(String title, GridPane grid) {
        new ModalDialog(title)
                .wide()
                .list(Stream.of(grid))
                .mainAnswer("Close", () -> {})
                .show(near);
    }

    private static void heading(GridPane grid, String text) {
        grid.add(Controls.label(text.toUpperCase(Locale.ROOT), "heading"), 0, grid.getRowCount(), 2, 1);
    }

    private static void line(GridPane grid, Node sign, String meaning) {
        grid.addRow(grid.getRowCount(), sign, Controls.label(meaning));
    }
}
