package org.vaultwright.app.designer.inspector.form;

import java.util.List;
import javafx.scene.layout.VBox;
import org.vaultwright.app.designer.theme.Ui;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.Spelling;

/** The messages of some findings, one below the other. Without any it takes no room. */
public final class Messages extends VBox {
    private List<Finding> shown = List.of();

    public Messages() {
        getStyleClass().add("messages");
        setManaged(false);
    }

    public void show(List<Finding> findings) {
        if (!findings.equals(shown)) {
            shown = findings;
            getChildren()
                    .setAll(findings.stream()
                            .map(finding -> Ui.paragraph(finding.message(), "message", Spelling.of(finding.severity())))
                            .toList());
            setManaged(!findings.isEmpty());
        }
    }
}
