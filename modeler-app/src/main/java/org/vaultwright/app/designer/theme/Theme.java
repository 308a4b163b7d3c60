package org.vaultwright.app.designer.theme;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import javafx.application.Application;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.layout.StackPane;
import javafx.scene.shape.SVGPath;
import javafx.scene.text.Font;
import org.vaultwright.app.diagram.ColourScheme;
import org.vaultwright.app.diagram.KindLook;
import org.vaultwright.core.model.value.EnumSpelling;

/** The window's font and stylesheets. */
public final class Theme {
    public static final Font REGULAR = inter("Regular");
    public static final Font STRONG = inter("SemiBold");

    static {
        inter("Bold");
        inter("Italic");
    }

    private Theme() {}

    public static void apply(Scene scene, ColourScheme scheme) {
        Application.setUserAgentStylesheet(
                (scheme == ColourScheme.DARK ? new PrimerDark() : new PrimerLight()).getUserAgentStylesheetBSS());
        scene.getStylesheets().setAll(scheme.stylesheet().toExternalForm(), sheet("controls.css"), sheet("window.css"));
    }

    /** A kind's icon on its colour, in a square of this size. */
    public static Node badge(KindLook look, double size) {
        SVGPath icon = new SVGPath();
        icon.setContent(look.icon());
        icon.setScaleX(size * 0.72 / KindLook.ICON_SIZE);
        icon.setScaleY(icon.getScaleX());
        StackPane badge = new StackPane(new Group(icon));
        badge.getStyleClass().addAll("kind-badge", "ink-" + EnumSpelling.of(look.ink()));
        badge.setMinSize(size, size);
        badge.setMaxSize(size, size);
        return badge;
    }

    private static String sheet(String name) {
        return requireNonNull(Theme.class.getResource(name)).toExternalForm();
    }

    private static Font inter(String style) {
        String file = "/com/formdev/flatlaf/fonts/inter/Inter-" + style + ".otf";
        return Font.loadFont(requireNonNull(Theme.class.getResource(file), file).toExternalForm(), 13);
    }
}
