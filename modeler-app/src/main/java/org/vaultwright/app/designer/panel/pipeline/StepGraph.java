package org.vaultwright.app.designer.panel.pipeline;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.shape.CubicCurve;
import org.vaultwright.app.designer.inspector.editor.Marks;
import org.vaultwright.app.designer.theme.Ui;
import org.vaultwright.app.diagram.Ink;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.Step;

/** One model's steps from left to right: phase by phase, and within a phase each after those that it waits for. */
final class StepGraph extends Pane {
    private static final double WIDTH = 188;
    private static final double HEIGHT = 26;
    private static final double COLUMN = WIDTH + 36;
    private static final double ROW = HEIGHT + 5;
    private static final double LEFT = 16;
    private static final double TOP = 30;

    private final Map<Step.Id, ToggleButton> buttons = new HashMap<>();

    StepGraph(List<Step> steps, Function<Step, Ink> ink, Consumer<Step> chosen) {
        setId("pipeline-graph");
        ToggleGroup group = new ToggleGroup();
        int firstColumn = 0;
        double height = 0;
        Map<Phase, List<Step>> phases = steps.stream().collect(groupingBy(Step::phase, TreeMap::new, toList()));
        for (Map.Entry<Phase, List<Step>> phase : phases.entrySet()) {
            String heading = (firstColumn == 0 ? "" : "→  ") + phase.getKey().name();
            getChildren().add(Marks.text(heading, LEFT + firstColumn * COLUMN, 8, WIDTH, 16, "heading"));
            Map<Step.Id, Integer> depths = new HashMap<>();
            Map<Integer, Integer> filled = new HashMap<>();
            for (Step step : phase.getValue()) {
                int depth = phase.getKey().isParallel()
                        ? step.after().stream()
                                        .mapToInt(id -> depths.getOrDefault(id, -1))
                                        .max()
                                        .orElse(-1)
                                + 1
                        : 0;
                depths.put(step.id(), depth);
                double y = TOP + (filled.merge(depth, 1, Integer::sum) - 1) * ROW;
                ToggleButton button = Marks.placed(
                        button(step, ink.apply(step), chosen), LEFT + (firstColumn + depth) * COLUMN, y, WIDTH, HEIGHT);
                button.setToggleGroup(group);
                buttons.put(step.id(), button);
                getChildren().add(button);
                if (depth > 0) {
                    step.after().stream()
                            .filter(depths::containsKey)
                            .forEach(id -> getChildren().add(0, edge(requireNonNull(buttons.get(id)), button)));
                }
                height = Math.max(height, y + ROW);
            }
            firstColumn += filled.size();
        }
        setMinSize(LEFT + firstColumn * COLUMN, height + 8);
    }

    /** Chooses a step, and gives where its button is. */
    Optional<Bounds> choose(Step step) {
        return Optional.ofNullable(buttons.get(step.id())).map(button -> {
            button.setSelected(true);
            return button.getBoundsInParent();
        });
    }

    private static ToggleButton button(Step step, Ink ink, Consumer<Step> chosen) {
        Region dot = Ui.styled(new Region(), "dot");
        dot.setStyle("-fx-background-color: " + ink.token());
        ToggleButton button = Ui.styled(new ToggleButton(step.title(), dot), "step");
        button.setMnemonicParsing(false);
        button.setOnMouseEntered(entered -> button.setTooltip(new Tooltip(step.title())));
        button.setOnAction(event -> {
            button.setSelected(true);
            chosen.accept(step);
        });
        button.selectedProperty().addListener((property, before, selected) -> {
            if (selected) {
                chosen.accept(step);
            }
        });
        return button;
    }

    private static Node edge(ToggleButton from, ToggleButton to) {
        double startX = from.getLayoutX() + WIDTH;
        double startY = from.getLayoutY() + HEIGHT / 2;
        double endY = to.getLayoutY() + HEIGHT / 2;
        double middle = (startX + to.getLayoutX()) / 2;
        CubicCurve curve =
                Ui.styled(new CubicCurve(startX, startY, middle, startY, middle, endY, to.getLayoutX(), endY), "edge");
        curve.setManaged(false);
        curve.opacityProperty()
                .bind(from.selectedProperty().or(to.selectedProperty()).map(lit -> lit ? 1 : 0.35));
        return curve;
    }
}
