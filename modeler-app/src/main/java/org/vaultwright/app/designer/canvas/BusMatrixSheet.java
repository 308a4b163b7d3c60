package org.vaultwright.app.designer.canvas;

import java.util.List;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.vaultwright.app.designer.theme.Controls;
import org.vaultwright.app.designer.theme.ModalDialog;
import org.vaultwright.app.designer.theme.Theme;
import org.vaultwright.app.diagram.BusMatrix;
import org.vaultwright.app.diagram.KindLook;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.Dimension;
import org.vaultwright.core.model.DimensionalModel;
import org.vaultwright.core.model.Fact;
import org.vaultwright.core.model.value.Name;

/** Shows the facts of a canvas by its dimensions. Each name in it leads to its card or its wire. */
final class BusMatrixSheet {
    private static final int MOST_IN_A_SMALL_SHEET = 3;

    private final ModelCanvas canvas;
    private final BusMatrix matrix;
    private final ModalDialog sheet = new ModalDialog("Bus matrix");

    BusMatrixSheet(ModelCanvas canvas, DimensionalModel model) {
        this.canvas = canvas;
        this.matrix = BusMatrix.of(model);
    }

    void show() {
        GridPane grid = Controls.styled(new GridPane(), "bus-matrix");
        grid.add(cell(Stream.empty()), 0, 0);
        matrix.dimensions().forEach(dimension -> grid.addRow(0, heading(dimension)));
        for (Fact fact : matrix.facts()) {
            int row = grid.getRowCount();
            grid.addRow(row, heading(fact));
            matrix.dimensions().forEach(dimension -> grid.addRow(row, keys(fact, dimension)));
        }
        grid.setMaxSize(Region.USE_PREF_SIZE, Region.USE_PREF_SIZE);
        sheet.text("Facts that share a dimension can be compared by it. Each cell names the fact's keys.");
        boolean isSmall = Math.max(matrix.facts().size(), matrix.dimensions().size()) <= MOST_IN_A_SMALL_SHEET;
        (isSmall ? sheet.wide().content(new ScrollPane(grid)) : sheet.filledBy(new ScrollPane(grid)))
                .mainAnswer("Close", () -> {})
                .show(canvas);
    }

    private Node heading(Card card) {
        Button button = leadingTo(card.name(), card, () -> canvas.select(List.of(card.layoutKey())));
        button.setGraphic(Theme.badge(KindLook.of(card.cardKind()), 18));
        return cell(Stream.of(Controls.styled(button, "strong")));
    }

    private Node keys(Fact fact, Dimension dimension) {
        List<Name> keys = BusMatrix.keys(fact, dimension);
        Node cell = cell(keys.stream()
                .map(key -> leadingTo(
                        key,
                        fact,
                        () -> canvas.modelCards().wires().stream()
                                .filter(wire -> wire.to().equals(fact.name()) && key.equals(Name.of(wire.role())))
                                .forEach(canvas::select))));
        return keys.isEmpty() ? cell : Controls.styled(cell, "filled");
    }

    private Button leadingTo(Name text, Card card, Runnable select) {
        return Controls.button(
                text.text(),
                () -> {
                    sheet.close();
                    canvas.show(card.layoutKey());
                    select.run();
                },
                "flat");
    }

    private static Node cell(Stream<? extends Node> content) {
        return Controls.styled(new VBox(content.toArray(Node[]::new)), "matrix-cell");
    }
}
