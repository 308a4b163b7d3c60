package org.vaultwright.app.designer.window;

import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import org.vaultwright.app.designer.session.Session;

/** What stands to the right of the canvas and below it. */
record Sides(Region inspector, Region panels) {
    static Sides of(Session session) {
        return new Sides(new Pane(), new Pane());
    }
}
