package org.vaultwright.app.designer.inspector.live;

import static java.util.function.Predicate.not;

import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.vaultwright.app.designer.inspector.form.Editor;
import org.vaultwright.app.designer.theme.Ui;
import org.vaultwright.app.text.Words;
import org.vaultwright.core.explain.Impact;

/** Says how many keys the pending edits would give another history. It is hidden while there are none. */
public final class ImpactBanner extends HBox {
    public ImpactBanner(WhatIf whatIf) {
        ObservableValue<WhatIf.State> state =
                whatIf.stateProperty().when(sceneProperty().map(scene -> true).orElse(false));
        Label headline = Ui.paragraph("", "strong", "impact-count");
        headline.textProperty().bind(state.map(ImpactBanner::headline));
        Label detail = Ui.paragraph("", "muted");
        detail.textProperty()
                .bind(state.map(now -> now instanceof WhatIf.Uncounted uncounted
                        ? uncounted.reason().lines().findFirst().orElse("")
                        : "Nothing is written until you run Update."));
        Button action = Ui.button(
                "",
                () -> {
                    if (state.getValue() instanceof WhatIf.Counting) {
                        whatIf.stop();
                    } else {
                        whatIf.count();
                    }
                },
                "flat",
                "impact-action");
        action.textProperty().bind(state.map(now -> now instanceof WhatIf.Counting ? "Stop" : "Count"));
        action.visibleProperty().bind(state.map(not(WhatIf.Counted.class::isInstance)::test));
        action.managedProperty().bind(action.visibleProperty());
        getChildren().addAll(new VBox(2, headline, detail), Ui.spacer(), action);
        getStyleClass().add("impact");
        styleProperty()
                .bind(state.map(now -> now instanceof WhatIf.Counted ? "" : "-fx-background-color: -color-bg-subtle"));
        visibleProperty().bind(state.map(not(WhatIf.Unedited.class::isInstance)::test));
        managedProperty().bind(visibleProperty());
    }

    public static Editor editor(WhatIf whatIf) {
        return Editor.of(new ImpactBanner(whatIf), () -> {});
    }

    private static String headline(WhatIf.State state) {
        if (state instanceof WhatIf.Counted counted) {
            Impact impact = counted.impact();
            return impact.changedKeys() == 0
                    ? "This edit changes the history of none of %s.".formatted(Words.count(impact.keys(), "key"))
                    : "This edit changes the history of %s of %s."
                            .formatted(Words.number(impact.changedKeys()), Words.count(impact.keys(), "key"));
        }
        return state instanceof WhatIf.Counting
                ? "Counting the keys that this edit changes…"
                : "The effect of this edit isn't known.";
    }
}
