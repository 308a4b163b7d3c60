package org.vaultwright.app.designer.panel.review;

import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import org.vaultwright.app.designer.theme.Controls;
import org.vaultwright.app.diagram.ThemeColour;
import org.vaultwright.app.text.ChangeWording;
import org.vaultwright.core.model.value.EnumSpelling;
import org.vaultwright.core.plan.ModelChange;

/** One line of a diff: what the next update does, and the change. */
public final class ChangeLine extends HBox {
    public ChangeLine(ModelChange change) {
        Label effect = Controls.label(EnumSpelling.of(change.effect()), "change-effect");
        effect.setStyle("-fx-font-family: 'Inter SemiBold'; -fx-text-fill: "
                + ThemeColour.of(change.effect()).token());
        effect.setMinWidth(64);
        setSpacing(9);
        setAlignment(Pos.CENTER_LEFT);
        getChildren().addAll(effect, Controls.paragraph(ChangeWording.withDownstream(change), "change-text"));
    }
}
