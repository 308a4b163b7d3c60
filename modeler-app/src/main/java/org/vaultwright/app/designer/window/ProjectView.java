package org.vaultwright.app.designer.window;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.canvas.Canvas;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SplitPane;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.vaultwright.app.designer.canvas.CanvasHost;
import org.vaultwright.app.designer.canvas.ModelCanvas;
import org.vaultwright.app.designer.inspector.Inspector;
import org.vaultwright.app.designer.inspector.live.WhatIf;
import org.vaultwright.app.designer.panel.Panels;
import org.vaultwright.app.designer.session.DiskWatch;
import org.vaultwright.app.designer.session.Recovery;
import org.vaultwright.app.designer.session.Session;
import org.vaultwright.app.designer.session.SourceWatch;
import org.vaultwright.app.designer.theme.Ui;
import org.vaultwright.app.diagram.Piece;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.TableCard;
import org.vaultwright.core.resolve.CardId;

/** The window's content while a project is open. */
final class ProjectView extends BorderPane implements CanvasHost {
    private final Frame frame;
    private final Session session;
    private final Recovery recovery;
    private final ModelTabs tabs;

    private final Panels panels;

    private final SplitPane middle;
    private final SplitPane columns;
    private final FindField find;
    private final StringProperty title = new SimpleStringProperty("");

    ProjectView(Frame frame, Session session, Optional<Path> model) {
        this.frame = frame;
        this.session = session;
        recovery = new Recovery(session, frame.memory().home());
        tabs = new ModelTabs(session, this, frame.memory().scheme());
        WhatIf whatIf = new WhatIf(session);
        Inspector inspector = new Inspector(session, whatIf, this::chooseSourceFiles);
        panels = new Panels(session, whatIf);
        find = new FindField(session, tabs);
        ModelFiles files = new ModelFiles(session, tabs, frame.chooser());
        Navigator navigator = new Navigator(session, tabs, files, panels.updates());
        VBox.setVgrow(navigator, Priority.ALWAYS);
        VBox left = Ui.styled(new VBox(navigator, new Palette(tabs)), "side-bar");
        left.setMinWidth(170);
        middle = new SplitPane(tabs, panels);
        middle.setOrientation(Orientation.VERTICAL);
        columns = new SplitPane(left, middle, inspector);
        Stream.of(left, inspector, panels).forEach(side -> SplitPane.setResizableWithParent(side, false));
        setCenter(columns);
        setTop(new TopBar(session, new Menus(frame, this, files).bar(), panels, find));
        addEventHandler(KeyEvent.KEY_PRESSED, this::keepCanvasKeysToIt);

        Optional<Memory.Recent> before = frame.memory().recent(session.files().root());
        before.ifPresentOrElse(
                recent -> tabs.restore(
                        recent.tabs().stream().map(Path::of).toList(),
                        model.or(() -> Optional.of(Path.of(recent.active())))),
                () -> tabs.restore(ModelTabs.filesOf(session), model));
        frame.memory().remember(tabs.remembered());
        session.dirtyProperty().addListener((property, was, dirty) -> retitle());
        session.revisionProperty().addListener((property, was, now) -> retitle());
        retitle();
    }

    /** To be called once it is in the window. */
    void start() {
        Memory.Panes panes = frame.memory().panes();
        double width = getScene().getWidth();
        double height = getScene().getHeight() - TopBar.HEIGHT;
        columns.setDividerPositions(Math.min(panes.left() / width, 0.3), Math.max(1 - panes.right() / width, 0.5));
        middle.setDividerPositions(panes.bottom() > 0 ? Math.max(1 - panes.bottom() / height, 0.25) : 0.68);
        panels.tabs().select(panes.panel());
        Questions questions = new Questions(session, this);
        recovery.start(questions::recover);
        DiskWatch.start(session, questions::conflict);
        SourceWatch.start(session);
        // A tab's content joins the scene, and can take the focus, only once the tab pane has its skin.
        applyCss();
        tabs.frontProperty().getValue().ifPresent(Node::requestFocus);
    }

    /** Asks about unsaved edits, and unless the user stays, ends the session. */
    void close(Runnable then) {
        if (panels.runningProperty().get()) {
            new Questions(session, this).stopRun(panels, () -> close(then));
            return;
        }
        // A field keeps what was typed when it loses the focus.
        requestFocus();
        new Questions(session, this).beforeClosing(() -> {
            frame.memory().remember(tabs.remembered());
            frame.memory()
                    .remember(new Memory.Panes(
                            columns.getDividerPositions()[0] * columns.getWidth(),
                            (1 - columns.getDividerPositions()[1]) * columns.getWidth(),
                            (1 - middle.getDividerPositions()[0]) * middle.getHeight(),
                            panels.tabs().getSelectedIndex()));
            setDisable(true);
            recovery.end(() -> {
                session.close();
                then.run();
            });
        });
    }

    Session session() {
        return session;
    }

    ModelTabs tabs() {
        return tabs;
    }

    Panels panels() {
        return panels;
    }

    FindField find() {
        return find;
    }

    Optional<ModelCanvas> canvas() {
        return tabs.canvas();
    }

    ObservableValue<String> title() {
        return title;
    }

    @Override
    public List<MenuItem> dataActions(Piece piece) {
        CardId id = piece.id();
        List<MenuItem> items = new ArrayList<>();
        if (piece.card() instanceof TableCard) {
            items.add(Ui.item("Show build pipeline", () -> panels.showPipeline(id)));
            items.add(Ui.item("Update this table", () -> panels.updates().of(id)));
        } else if (piece.kind() == CardKind.SOURCE) {
            items.add(Ui.item("Update from this source", () -> panels.updates().of(id)));
        }
        if (!items.isEmpty()) {
            items.add(Ui.item("View data", () -> panels.viewData(id)));
        }
        if (piece.kind() == CardKind.SCD2) {
            items.add(Ui.item("Show timeline", () -> panels.showTimeline(id)));
        }
        return items;
    }

    @Override
    public List<Path> chooseSourceFiles() {
        return frame.chooser().dataFiles(session.files().root());
    }

    private void retitle() {
        title.set(TopBar.nameOf(session) + (session.dirtyProperty().get() ? " •" : "") + " – Vaultwright");
    }

    /** Delete in a list of the inspector must not reach the menu, which would delete the selected card. */
    private void keepCanvasKeysToIt(KeyEvent key) {
        boolean onCanvas = key.getTarget() instanceof Canvas;
        if (!onCanvas && Menus.CANVAS_KEYS.stream().anyMatch(keys -> keys.match(key))) {
            key.consume();
        }
    }
}
