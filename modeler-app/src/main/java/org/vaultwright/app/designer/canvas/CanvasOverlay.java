package org.vaultwright.app.designer.canvas;

import java.util.List;
import java.util.Optional;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.ProgressIndicator;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.javafx.FontIcon;
import org.kordamp.ikonli.materialdesign2.MaterialDesignA;
import org.kordamp.ikonli.materialdesign2.MaterialDesignF;
import org.kordamp.ikonli.materialdesign2.MaterialDesignM;
import org.kordamp.ikonli.materialdesign2.MaterialDesignP;
import org.kordamp.ikonli.materialdesign2.MaterialDesignS;
import org.vaultwright.app.designer.theme.Controls;
import org.vaultwright.app.designer.theme.Theme;
import org.vaultwright.app.diagram.KindLook;
import org.vaultwright.app.diagram.ModelCards;
import org.vaultwright.core.model.Diagram;
import org.vaultwright.core.model.DimensionalModel;
import org.vaultwright.core.model.Layer;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

/** The controls that float above a canvas, and what an empty one says. */
final class CanvasOverlay extends StackPane {

    private static final String ALL_CARDS = "All cards";

    private final ModelCanvas canvas;
    private final MenuButton areas = Controls.styled(new MenuButton(ALL_CARDS), "flat", "areas");
    private final Button proposal;
    private final Button busMatrix;
    private final VBox welcome;

    CanvasOverlay(ModelCanvas canvas, CanvasHost host) {
        this.canvas = canvas;
        Button zoom = Controls.button("", canvas::zoomToActualSize, "flat", "zoom");
        zoom.textProperty().bind(canvas.viewportProperty().map(view -> Math.round(view.zoom() * 100) + "%"));
        zoom.setAccessibleText("Actual size");
        areas.setAccessibleText("Subject area");
        areas.setMnemonicParsing(false);
        areas.setPopupSide(Side.TOP);
        areas.managedProperty().bind(areas.visibleProperty());
        Button lineage =
                Controls.button("Hide lineage", () -> canvas.lineageProperty().set(false), "flat", "accent");
        lineage.visibleProperty().bind(canvas.lineageProperty());
        lineage.managedProperty().bind(lineage.visibleProperty());
        ToggleButton feeders = Controls.styled(
                new ToggleButton(canvas.modelCards().model().layer() == Layer.VAULT ? "Sources" : "Linked"), "feeders");
        feeders.selectedProperty().bindBidirectional(canvas.feedersShownProperty());
        feeders.setTooltip(new Tooltip("Show or hide these cards"));
        feeders.setFocusTraversable(false);
        busMatrix = Controls.button(
                "Bus matrix",
                () -> new BusMatrixSheet(
                                canvas, (DimensionalModel) canvas.modelCards().model())
                        .show(),
                "flat",
                "matrix");
        busMatrix.managedProperty().bind(busMatrix.visibleProperty());
        HBox bar = Controls.styled(
                new HBox(
                        Controls.iconButton(
                                MaterialDesignM.MINUS, "Zoom out", () -> canvas.zoomBy(1 / ModelCanvas.ZOOM_STEP)),
                        zoom,
                        Controls.iconButton(
                                MaterialDesignP.PLUS, "Zoom in", () -> canvas.zoomBy(ModelCanvas.ZOOM_STEP)),
                        Controls.iconButton(MaterialDesignF.FIT_TO_SCREEN_OUTLINE, "Fit", canvas::fit),
                        Controls.iconButton(
                                MaterialDesignS.SITEMAP_OUTLINE,
                                "Lay out",
                                () -> canvas.edits().layOut()),
                        feeders,
                        busMatrix,
                        areas,
                        lineage),
                "canvas-bar");
        bar.setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
        setAlignment(bar, Pos.BOTTOM_LEFT);
        proposal = Controls.button(
                "Propose vault",
                () -> new ProposalReview(canvas).vault(ProposalReview.idleSources(canvas.modelCards())),
                "proposal");
        proposal.setGraphic(new FontIcon(MaterialDesignA.AUTO_FIX));
        setAlignment(proposal, Pos.TOP_RIGHT);
        welcome = welcome(canvas, host);
        Region receiver = Controls.styled(new Region(), "receiver");
        receiver.setMouseTransparent(true);
        setMargin(receiver, new Insets(-12));
        getChildren().addAll(receiver, welcome, bar, proposal);
        setPadding(new Insets(12));
        setPickOnBounds(false);
    }

    /** Shows that work is going on, until the result is run. */
    Runnable busy(String doing) {
        Label label = Controls.label(doing, "busy");
        label.setGraphic(new ProgressIndicator());
        label.setMouseTransparent(true);
        setAlignment(label, Pos.TOP_LEFT);
        getChildren().add(label);
        return () -> getChildren().remove(label);
    }

    boolean isBusy() {
        return getChildren().stream().anyMatch(child -> child.getStyleClass().contains("busy"));
    }

    void refresh() {
        ModelCards modelCards = canvas.modelCards();
        welcome.setVisible(modelCards.canvasCards().isEmpty());
        busMatrix.setVisible(modelCards.isStar());
        proposal.setVisible(!ProposalReview.idleSources(modelCards).isEmpty());
        List<Name> names = Named.names(modelCards.model().diagram().subjectAreas());
        Optional<Name> shown = canvas.canvasState().area().map(Diagram.SubjectArea::name);
        areas.setVisible(!names.isEmpty());
        areas.setText(shown.map(Name::text).orElse(ALL_CARDS));
        areas.getItems().setAll(List.of(Controls.item(ALL_CARDS, () -> canvas.showArea(Optional.empty()))));
        names.forEach(name ->
                areas.getItems().add(Controls.item(name.text(), () -> canvas.showArea(Optional.of(name)))));
        shown.ifPresent(name -> areas.getItems()
                .addAll(
                        new SeparatorMenuItem(),
                        Controls.item(
                                "Delete this subject area", () -> canvas.edits().deleteArea(name))));
    }

    private static VBox welcome(ModelCanvas canvas, CanvasHost host) {
        Layer layer = canvas.modelCards().model().layer();
        List<String> words = switch (layer) {
            case VAULT ->
                List.of(
                        "Drop your data here",
                        "CSV, Parquet, JSON or xlsx files, or a table from a connection on the left. Then let Propose vault draft the hubs, links and satellites.");
            case BUSINESS ->
                List.of(
                        "Drag satellites in from the linked vault",
                        "Then select those of one hub, right-click, and add an SCD2 table to merge their histories.");
            case DIMENSIONAL ->
                List.of(
                        "Drag a link in from the linked vault",
                        "Then right-click it, and let Propose star draft its fact and dimensions.");
        };
        List<Node> parts = List.of(
                Theme.badge(KindLook.of(layer), 40),
                Controls.label(words.get(0), "sheet-title"),
                Controls.paragraph(words.get(1), "muted"));
        parts.forEach(part -> part.setMouseTransparent(true));
        VBox box = Controls.styled(new VBox(), "canvas-welcome");
        box.getChildren().addAll(parts);
        if (layer == Layer.VAULT) {
            box.getChildren()
                    .add(Controls.button(
                            "Choose files…",
                            () -> new SourceDrops(canvas).files(host.chooseSourceFiles(), Optional.empty())));
        }
        box.setPickOnBounds(false);
        return box;
    }
}
