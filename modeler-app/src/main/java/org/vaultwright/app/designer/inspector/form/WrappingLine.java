package org.vaultwright.app.designer.inspector.form;

import java.util.List;
import javafx.geometry.HPos;
import javafx.geometry.Insets;
import javafx.geometry.Orientation;
import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;

/** Its parts stand side by side while each has the width that it asks for, and otherwise the last moves below the others. */
final class WrappingLine extends HBox {
    private static final double LINE_GAP = 2;

    WrappingLine(Node... parts) {
        super(parts);
    }

    @Override
    public Orientation getContentBias() {
        return Orientation.HORIZONTAL;
    }

    @Override
    protected double computeMinWidth(double height) {
        return 0;
    }

    @Override
    protected double computeMinHeight(double width) {
        return computePrefHeight(width);
    }

    @Override
    protected double computePrefHeight(double width) {
        return wraps(width) ? upperHeight() + LINE_GAP + last().prefHeight(width) : super.computePrefHeight(width);
    }

    @Override
    protected void layoutChildren() {
        if (!wraps(getWidth())) {
            super.layoutChildren();
            return;
        }
        double upper = upperHeight();
        double x = 0;
        for (Node part : upperParts()) {
            double width = HBox.getHgrow(part) == Priority.NEVER ? part.prefWidth(-1) : getWidth() - x;
            part.resizeRelocate(x, 0, width, upper);
            x += width;
        }
        boolean fills = HBox.getHgrow(last()) == Priority.ALWAYS;
        layoutInArea(
                last(),
                0,
                upper + LINE_GAP,
                getWidth(),
                getHeight() - upper - LINE_GAP,
                0,
                Insets.EMPTY,
                fills,
                true,
                HPos.RIGHT,
                VPos.CENTER);
    }

    private boolean wraps(double width) {
        return width > 0 && getManagedChildren().size() > 1 && super.computePrefWidth(-1) > width;
    }

    private double upperHeight() {
        return upperParts().stream()
                .mapToDouble(part -> part.prefHeight(-1))
                .max()
                .orElse(0);
    }

    private List<Node> upperParts() {
        List<Node> parts = getManagedChildren();
        return parts.subList(0, parts.size() - 1);
    }

    private Node last() {
        List<Node> parts = getManagedChildren();
        return parts.get(parts.size() - 1);
    }
}
