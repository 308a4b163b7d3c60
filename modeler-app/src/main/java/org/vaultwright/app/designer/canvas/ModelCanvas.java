package org.vaultwright.app.designer.canvas;

import static java.util.function.Predicate.not;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import javafx.beans.InvalidationListener;
import javafx.beans.WeakInvalidationListener;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ChangeListener;
import javafx.beans.value.ObservableValue;
import javafx.beans.value.WeakChangeListener;
import javafx.css.PseudoClass;
import javafx.scene.canvas.Canvas;
import javafx.scene.control.Label;
import javafx.scene.layout.Pane;
import javafx.scene.layout.StackPane;
import javafx.scene.shape.Rectangle;
import org.vaultwright.app.designer.gesture.ChosenColumns;
import org.vaultwright.app.designer.session.BackgroundWork;
import org.vaultwright.app.designer.session.ProjectSession;
import org.vaultwright.app.designer.session.Selection;
import org.vaultwright.app.designer.theme.Controls;
import org.vaultwright.app.diagram.Box;
import org.vaultwright.app.diagram.CanvasHighlights;
import org.vaultwright.app.diagram.CanvasPoint;
import org.vaultwright.app.diagram.ColourScheme;
import org.vaultwright.app.diagram.Drawing;
import org.vaultwright.app.diagram.DrawingPainter;
import org.vaultwright.app.diagram.ModelCards;
import org.vaultwright.app.diagram.PlacedCard;
import org.vaultwright.app.diagram.ThemeColour;
import org.vaultwright.app.diagram.Wire;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.Model;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.ModelChange;

/** The canvas of one model, of any kind. It paints only what is in view, and at most once a frame. */
public final class ModelCanvas extends StackPane {
    public static final double ZOOM_STEP = 1.25;

    private static final double DOT_SPACING = 20;

    private final ProjectSession session;
    private final CanvasState canvasState;
    private final Highlights highlights = new Highlights();
    private final Canvas paper = new Canvas();
    private final Pane paintPane = new PaintPane();
    private final Label tip = Controls.paragraph("", "pointer-tip");
    private final ObjectProperty<Viewport> viewport = new SimpleObjectProperty<>(Viewport.START);
    private final ChangeListener<Number> edited = (property, before, now) -> catchUp();
    private final ChangeListener<Selection> selected = (property, before, now) -> selectionChanged();
    private final ChangeListener<List<Finding>> checked = (property, before, now) -> findingsChanged();
    private final ChangeListener<List<ModelChange>> reviewed = (property, before, now) -> findingsChanged();
    private final InvalidationListener ran = observable -> runsChanged();
    private final Minimap minimap;
    private final CanvasOverlay overlay;
    private final CanvasEdits edits;
    private final NameEditor nameEditor;
    private final MouseGestures pointer;
    private final KeyboardNavigation walk = new KeyboardNavigation(this, paper);
    private CanvasPen pen;
    private boolean fitted;
    /** How the view was last fitted. Until the user moves it, it is fitted so again when its size changes. */
    private Optional<UnaryOperator<Viewport>> fitting = Optional.empty();

    private boolean behind = true;

    public ModelCanvas(ProjectSession session, ModelCards modelCards, ColourScheme scheme, CanvasHost host) {
        this.session = session;
        canvasState = new CanvasState(session, modelCards, this::redrawn);
        pen = new CanvasPen(paper, scheme);
        minimap = new Minimap(viewport, scheme);
        edits = new CanvasEdits(this);
        nameEditor = new NameEditor(this, paintPane);
        pointer = new MouseGestures(this, paper);
        overlay = new CanvasOverlay(this, host);
        CanvasDrops.install(this);
        for (Canvas focus : List.of(paper, walk.twin())) {
            CanvasKeys.install(this, focus);
            CanvasMenu.install(this, focus, host);
        }

        tip.setVisible(false);
        tip.setMouseTransparent(true);
        paper.setFocusTraversable(true);
        paintPane.getChildren().addAll(paper, walk.twin(), tip);
        // Unmanaged, so that a repaint doesn't lay the whole window out.
        paintPane.setManaged(false);
        getChildren().addAll(paintPane, overlay, minimap);
        getStyleClass().add("model-canvas");
        setMinSize(0, 0);
        Rectangle clip = new Rectangle();
        clip.widthProperty().bind(widthProperty());
        clip.heightProperty().bind(heightProperty());
        setClip(clip);

        viewport.addListener((property, before, now) -> {
            fitting = Optional.empty();
            repaint();
        });
        highlights.lineageProperty().addListener((property, before, now) -> selectionChanged());
        session.revisionProperty().addListener(new WeakChangeListener<>(edited));
        session.selectionProperty().addListener(new WeakChangeListener<>(selected));
        session.findingsProperty().addListener(new WeakChangeListener<>(checked));
        session.changesProperty().addListener(new WeakChangeListener<>(reviewed));
        session.runs().addListener(new WeakInvalidationListener(ran));
    }

    public CanvasEdits edits() {
        return edits;
    }

    public CanvasRemovals removals() {
        return new CanvasRemovals(this);
    }

    /** Whether it draws a vault's sources, or another model's Linked cards. */
    public BooleanProperty feedersShownProperty() {
        return canvasState.feedersShownProperty();
    }

    public ModelCards modelCards() {
        return canvasState.modelCards();
    }

    public Drawing drawing() {
        return canvasState.drawing();
    }

    public Viewport viewport() {
        return viewport.get();
    }

    public BooleanProperty lineageProperty() {
        return highlights.lineageProperty();
    }

    /** The selected cards that this canvas shows. */
    public List<Name> selected() {
        return session.selection().keysIn(modelCards().file()).stream()
                .filter(key -> drawing().placedCard(key).isPresent())
                .toList();
    }

    public void select(List<Name> keys) {
        session.select(new Selection.Cards(modelCards().file(), keys));
    }

    public Optional<Wire> selectedWire() {
        return session.selection()
                .wireIn(modelCards().file())
                .filter(wire -> drawing().routedWire(wire).isPresent());
    }

    void select(Wire wire) {
        session.select(new Selection.OfWire(modelCards().file(), wire));
    }

    public Optional<ChosenColumns> selectedColumns() {
        return edits.only()
                .map(placedCard -> new ChosenColumns(
                        modelCards(), placedCard.canvasCard(), highlights.columnsOf(placedCard.key())))
                .filter(chosen -> !chosen.columns().isEmpty());
    }

    /** Selects a card, and these of its columns. */
    public void selectColumns(Name key, List<Name> columns) {
        select(List.of(key));
        highlights.choose(key, columns);
        selectionChanged();
    }

    public void selectAll() {
        select(drawing().placedCards().stream().map(PlacedCard::key).toList());
    }

    /** What is picked out just now. */
    public CanvasHighlights marks() {
        CanvasHighlights resting =
                highlights.marks(selected(), selectedWire(), canvasState.findings(), canvasState.changes());
        return pointer.drag().map(drag -> drag.marks(resting)).orElse(resting);
    }

    /** Does what dropping it would, wherever there is room. */
    public void take(DragPayload payload) {
        CanvasDrops.drop(this, payload, Optional.empty());
    }

    /** Whether it waits for a layout, or for a look at a source. */
    public boolean isBusy() {
        return canvasState.isLayingOut() || overlay.isBusy();
    }

    public void setScheme(ColourScheme scheme) {
        pen = new CanvasPen(paper, scheme);
        minimap.setScheme(scheme);
        repaint();
    }

    public void zoomBy(double factor) {
        look(view -> view.zoomed(view.zoom() * factor));
    }

    public void zoomToActualSize() {
        look(view -> view.zoomed(1));
    }

    public void fit() {
        fit(view -> ZoomToFit.of(view, drawing()));
    }

    private void fit(UnaryOperator<Viewport> way) {
        look(way);
        fitting = Optional.of(way).filter(unused -> !drawing().placedCards().isEmpty());
    }

    /** Brings a card into view, at a size at which it can be read. */
    public void show(Name key) {
        canvasState.unhide(key);
        if (drawing().placedCard(key).isEmpty() && modelCards().canvasCard(key).isPresent()) {
            canvasState.showArea(Optional.empty());
        }
        drawing().placedCard(key).map(PlacedCard::box).ifPresent(box -> {
            fitted = true;
            look(view -> view.zoom() < ZoomToFit.READABLE_ZOOM
                    ? view.zoomed(1).centredOn(box.centre()).showing(box)
                    : view.showing(box));
        });
    }

    public void showArea(Optional<Name> area) {
        canvasState.showArea(area);
        fit();
    }

    /** Follows the session while its tab is in front, and otherwise waits until it is. */
    public void catchUp() {

        behind = !session.activeFile().equals(Optional.of(modelCards().file()));
        if (!behind) {
            Model before = modelCards().model();
            canvasState.refresh();
            followWire();
            // A gesture holds the model as it was at its start, and would write that back.
            if (pointer.drag().isPresent() && !before.equals(modelCards().model())) {
                pointer.cancel();
            }
        }
    }

    /** An edit may give the selected wire another role. If it takes it away, its card is selected. */
    private void followWire() {
        session.selection()
                .wireIn(modelCards().file())
                .filter(not(modelCards().wires()::contains))
                .ifPresent(gone -> modelCards().wires().stream()
                        .filter(gone::isStatedLike)
                        .findFirst()
                        .ifPresentOrElse(this::select, () -> select(List.of(gone.to()))));
    }

    @Override
    public void requestFocus() {
        paper.requestFocus();
    }

    @Override
    protected void layoutChildren() {
        super.layoutChildren();
        paper.setWidth(getWidth());
        paper.setHeight(getHeight());
        paintPane.resize(getWidth(), getHeight());
        if (viewport().width() != getWidth() || viewport().height() != getHeight()) {
            Optional<UnaryOperator<Viewport>> way = fitting;
            look(view -> view.resized(getWidth(), getHeight()));
            // A panel that opens covers some cards, and doesn't make them all too small to read.
            way.filter(again -> again.apply(viewport()).zoom()
                            >= Math.min(viewport().zoom(), ZoomToFit.LEAST_READABLE))
                    .ifPresent(this::look);
            fitting = way;
        }
        fitOnce();
    }

    ProjectSession session() {
        return session;
    }

    CanvasState canvasState() {
        return canvasState;
    }

    Highlights highlights() {
        return highlights;
    }

    NameEditor nameEditor() {
        return nameEditor;
    }

    KeyboardNavigation walk() {
        return walk;
    }

    MouseGestures pointer() {
        return pointer;
    }

    ObservableValue<Viewport> viewportProperty() {
        return viewport;
    }

    void look(UnaryOperator<Viewport> change) {
        viewport.set(change.apply(viewport.get()));
    }

    /** Runs work in the background, and says so meanwhile. */
    <T> void whileBusy(String doing, Callable<T> work, Consumer<T> done) {
        Runnable ended = overlay.busy(doing);
        session.background()
                .run(
                        work,
                        result -> {
                            ended.run();
                            done.accept(result);
                        },
                        failure -> {
                            ended.run();
                            session.tell(BackgroundWork.describe(failure));
                        });
    }

    void repaint() {
        paintPane.requestLayout();
    }

    /** Shows words beside a spot. */
    void showTip(String text, CanvasPoint near, boolean refusal) {
        CanvasPoint pixel = viewport().toPixels(near);
        tip.setText(text);
        tip.pseudoClassStateChanged(PseudoClass.getPseudoClass("refusal"), refusal);
        tip.setVisible(true);
        tip.applyCss();
        tip.autosize();
        double below = pixel.y() + 20;
        tip.relocate(
                Math.max(4, Math.min(pixel.x() + 14, getWidth() - tip.getWidth() - 4)),
                below + tip.getHeight() > getHeight() ? pixel.y() - 12 - tip.getHeight() : below);
    }

    void hideTip() {
        tip.setVisible(false);
    }

    void selectionChanged() {
        highlights.follow(modelCards(), selected());
        walk.describeSelection();
        repaint();
    }

    private void findingsChanged() {
        canvasState.refreshFindings();
        walk.describeSelection();
        repaint();
    }

    private void runsChanged() {
        if (!behind) {
            canvasState.redraw();
        }
    }

    private void redrawn() {
        minimap.show(drawing());
        overlay.refresh();
        selectionChanged();
        fitOnce();
    }

    /** A model is fitted when it is first seen, and an empty one stays as it is. */
    private void fitOnce() {
        if (!fitted && !behind && getWidth() > 0 && getHeight() > 0 && !canvasState.isLayingOut()) {
            fitted = true;
            fit(view -> ZoomToFit.first(view, drawing()));
        }
    }

    private void paint() {
        Viewport view = viewport();
        pen.begin(view, ThemeColour.CANVAS);
        dots(view);
        Optional<Drag> drag = pointer.drag();
        DrawingPainter.paint(
                drag.map(each -> each.drawing(drawing())).orElse(drawing()), marks(), view.visible(), view.zoom(), pen);
        drag.ifPresent(each -> each.paint(pen, view.zoom()));
    }

    private void dots(Viewport view) {
        double step = DOT_SPACING;
        while (step * view.zoom() < DOT_SPACING * 0.8) {
            step *= 2;
        }
        Box seen = view.visible();
        double size = 1.5 / view.zoom();
        for (double x = Math.ceil(seen.x() / step) * step; x < seen.right(); x += step) {
            for (double y = Math.ceil(seen.y() / step) * step; y < seen.bottom(); y += step) {
                pen.fill(new Box(x, y, size, size), 0, ThemeColour.GRID);
            }
        }
    }

    /** Paints in its layout pass, which JavaFX runs once before each frame. */
    private final class PaintPane extends Pane {
        @Override
        protected void layoutChildren() {
            super.layoutChildren();
            paint();
        }
    }
}
