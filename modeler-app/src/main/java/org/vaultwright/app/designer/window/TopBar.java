package org.vaultwright.app.designer.window;

import static java.util.function.Predicate.not;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuButton;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;
import org.kordamp.ikonli.materialdesign2.MaterialDesignD;
import org.kordamp.ikonli.materialdesign2.MaterialDesignP;
import org.kordamp.ikonli.materialdesign2.MaterialDesignS;
import org.vaultwright.app.designer.session.ProjectSession;
import org.vaultwright.app.designer.session.Selection;
import org.vaultwright.app.designer.theme.Controls;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

/** The project's name, the menus, the commands that run it, the environment and the search field. */
final class TopBar extends HBox {
    static final double HEIGHT = 48;

    private static final double ROOM_FOR_THE_BRAND = 1400;
    private static final double ROOM_FOR_THE_PROJECT = 1150;
    private static final String OWN_CONNECTIONS = "Default environment";

    TopBar(ProjectSession session, MenuBar menus, Panels panels, WindowLayout panes, CommandPalette find) {
        Button project = Controls.button(
                nameOf(session), () -> session.select(new Selection.OfProject()), "flat", "project-name");
        project.setMinWidth(40);
        project.setAccessibleHelp("Shows the project's settings");
        session.revisionProperty().addListener((property, before, now) -> project.setText(nameOf(session)));
        Label product = Controls.label("Vaultwright", "strong", "brand");
        product.setMinWidth(USE_PREF_SIZE);
        product.visibleProperty().bind(widthProperty().greaterThan(ROOM_FOR_THE_BRAND));
        project.visibleProperty().bind(widthProperty().greaterThan(ROOM_FOR_THE_PROJECT));
        Stream.of(product, project).forEach(name -> name.managedProperty().bind(name.visibleProperty()));
        HBox toggles = new HBox(
                toggle(MaterialDesignD.DOCK_LEFT, "the tree", panes.treeShownProperty(), panes::toggleTree),
                toggle(MaterialDesignD.DOCK_BOTTOM, "the panels", panes.panelsOpenProperty(), panes::togglePanels),
                toggle(
                        MaterialDesignD.DOCK_RIGHT,
                        "the inspector",
                        panes.inspectorShownProperty(),
                        panes::toggleInspector));
        toggles.setAlignment(Pos.CENTER);
        Button check = Controls.button("Check model", panels::checkModel);
        check.setId("check");
        Button debug = Controls.button("Debug", panels::debug);
        debug.setId("debug");
        menus.setMinWidth(USE_PREF_SIZE);
        getChildren()
                .addAll(
                        product,
                        project,
                        menus,
                        Controls.spacer(),
                        check,
                        debug,
                        update(panels),
                        environments(session),
                        Controls.spacer(),
                        find,
                        toggles);
        getStyleClass().add("top-bar");
        setMinHeight(HEIGHT);
    }

    static String nameOf(ProjectSession session) {
        String name = session.project().settings().name();
        return name.isBlank() ? String.valueOf(session.files().root().getFileName()) : name;
    }

    private static Button toggle(Ikon icon, String pane, ObservableValue<Boolean> shown, Runnable action) {
        Button button = Controls.iconButton(icon, "Show or hide " + pane, action);
        button.setId("toggle-" + pane.substring("the ".length()));
        button.opacityProperty().bind(shown.map(on -> on ? 1 : 0.45));
        return button;
    }

    /** While a run is under way, it is the button that cancels it. */
    private static Button update(Panels panels) {
        ReadOnlyBooleanProperty running = panels.runningProperty();
        Button button = Controls.button(
                "",
                () -> {
                    if (running.get()) {
                        panels.cancel();
                    } else {
                        panels.updates().all();
                    }
                },
                "accent");
        button.setId("update");
        button.textProperty().bind(running.map(on -> on ? "Cancel" : "Update"));
        button.graphicProperty()
                .bind(running.map(on -> new FontIcon(on ? MaterialDesignS.STOP : MaterialDesignP.PLAY)));
        return button;
    }

    private static MenuButton environments(ProjectSession session) {
        MenuButton button = Controls.styled(new MenuButton(), "environment");
        button.setMnemonicParsing(false);
        button.setAccessibleHelp("The environment whose connections are used");
        ObjectProperty<Optional<Name>> chosen = session.environmentProperty();
        Runnable refresh = () -> {
            List<Name> names = Named.names(session.project().settings().environments());
            if (chosen.get().filter(not(names::contains)).isPresent()) {
                session.tell("The project has no environment " + chosen.get().orElseThrow()
                        + ", so its own connections are in use.");
                Platform.runLater(() -> chosen.set(Optional.empty()));
            }
            button.setText(chosen.get().map(Name::text).orElse(OWN_CONNECTIONS));
            button.pseudoClassStateChanged(
                    PseudoClass.getPseudoClass("elsewhere"), chosen.get().isPresent());
            button.getItems().setAll(List.of(Controls.item(OWN_CONNECTIONS, () -> chosen.set(Optional.empty()))));
            names.forEach(name ->
                    button.getItems().add(Controls.item(name.text(), () -> chosen.set(Optional.of(name)))));
            button.getItems()
                    .addAll(
                            new SeparatorMenuItem(),
                            Controls.item("New environment", new SettingsEdits(session)::addEnvironment));
        };
        session.revisionProperty().addListener((property, before, now) -> refresh.run());
        refresh.run();
        return button;
    }
}
