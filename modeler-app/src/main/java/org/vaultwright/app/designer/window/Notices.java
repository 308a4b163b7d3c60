package org.vaultwright.app.designer.window;

import javafx.animation.PauseTransition;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.vaultwright.app.designer.theme.Ui;

/** Short messages at the top of the window. Each goes when it has had time to be read, or is clicked. */
final class Notices extends VBox {
    private static final int MOST = 3;

    Notices() {
        getStyleClass().add("notices");
        setPickOnBounds(false);
    }

    void tell(String message) {
        getChildren().removeIf(shown -> message.equals(shown.getAccessibleText()));
        if (getChildren().size() == MOST) {
            getChildren().remove(0);
        }
        Label notice = Ui.paragraph(message, "notice");
        notice.setAccessibleText(message);
        PauseTransition reading = new PauseTransition(javafx.util.Duration.seconds(5 + message.length() / 15.0));
        reading.setOnFinished(event -> getChildren().remove(notice));
        notice.setOnMouseEntered(event -> reading.pause());
        notice.setOnMouseExited(event -> reading.play());
        notice.setOnMouseClicked(event -> getChildren().remove(notice));
        getChildren().add(notice);
        reading.play();
    }
}
