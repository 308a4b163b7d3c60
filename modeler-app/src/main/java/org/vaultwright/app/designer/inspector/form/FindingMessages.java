package org.vaultwright.app.designer.inspector.form;

import java.util.List;
import javafx.scene.layout.VBox;
import org.vaultwright.app.designer.theme.Controls;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.value.EnumSpelling;

/** The messages of some findings, one below the other. Without any it takes no room. */
public final class FindingMessages extends VBox {
    private List<Finding> shown = List.of();

    public FindingMessages() {
        getStyleClass().add("messages");
        // Unmanaged alone, it would keep its last size and take the clicks for the fields that move under it.
        managedProperty().bind(visibleProperty());
        setVisible(false);
    }

    public void show(List<Finding> findings) {
        if (!findings.equals(shown)) {
            shown = findings;
            getChildren()
                    .setAll(findings.stream()
                            .map(finding -> Controls.paragraph(
                                    finding.message(), "message", EnumSpelling.of(finding.severity())))
                            .toList());
            setVisible(!findings.isEmpty());
        }
    }
}
