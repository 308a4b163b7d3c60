package org.vaultwright.app.designer.window;

import static java.util.function.Predicate.not;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.value.ChangeListener;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import org.vaultwright.app.designer.canvas.CanvasEdits;
import org.vaultwright.app.designer.canvas.ModelCanvas;
import org.vaultwright.app.designer.canvas.ProposalReview;
import org.vaultwright.app.designer.canvas.SourceDrops;
import org.vaultwright.app.designer.export.ExportSheet;
import org.vaultwright.app.designer.gesture.DiagramEdits;
import org.vaultwright.app.designer.gesture.NewCards;
import org.vaultwright.app.designer.panel.run.UpdateCommands;
import org.vaultwright.app.designer.session.ProjectSession;
import org.vaultwright.app.designer.session.Selection;
import org.vaultwright.app.designer.theme.Controls;
import org.vaultwright.app.designer.theme.ModalDialog;
import org.vaultwright.app.diagram.KindLook;
import org.vaultwright.app.export.ExportFormat;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.Layer;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.sample.Sample;

/** The menu bar, and with it every shortcut. */
final class Menus {
    /** They act on cards, and so only while a canvas has the focus. */
    static final List<KeyCombination> CANVAS_KEYS = Stream.of(
                    "Shortcut+X", "Shortcut+C", "Shortcut+V", "Shortcut+D", "Shortcut+A", "Delete", "F2")
            .map(KeyCombination::valueOf)
            .toList();

    private static final List<String> PANELS =
            List.of("Problems", "Pipeline", "Run", "Data", "Timeline", "Review", "History");

    private final MainWindow frame;
    private final ProjectView view;
    private final ProjectSession session;
    private final ModelFiles files;
    private final List<Runnable> refreshers = new ArrayList<>();
    private final MenuBar bar = new MenuBar();

    Menus(MainWindow frame, ProjectView view, ModelFiles files) {
        this.frame = frame;
        this.view = view;
        this.files = files;
        session = view.session();
    }

    MenuBar bar() {
        bar.getMenus().addAll(file(), edit(), model(), run(), view(), help());
        bar.setUseSystemMenuBar(true);
        ChangeListener<Object> refresh = (property, before, now) -> refreshers.forEach(Runnable::run);
        Stream.<ObservableValue<?>>of(
                        session.revisionProperty(),
                        session.selectionProperty(),
                        view.panels().runningProperty(),
                        view.tabs().frontProperty())
                .forEach(state -> state.addListener(refresh));
        bar.getMenus().forEach(menu -> menu.setOnShowing(event -> refreshers.forEach(Runnable::run)));
        refreshers.forEach(Runnable::run);
        alias("Shortcut+Y", session::redo);
        alias("Shortcut+F", view.find()::requestFocus);
        Stream.of("Shortcut+Plus", "Shortcut+Add")
                .forEach(keys ->
                        alias(keys, () -> view.canvas().ifPresent(canvas -> canvas.zoomBy(ModelCanvas.ZOOM_STEP))));
        return bar;
    }

    /** What can be done with the selected card's rows, and then every item of the menus. */
    Stream<MenuCommand> commands() {
        refreshers.forEach(Runnable::run);
        Stream<MenuCommand> onCard = view.canvas().stream()
                .flatMap(canvas -> canvas.modelCards().canvasCards(canvas.selected()).stream()
                        .filter(canvasCard -> canvas.selected().size() == 1))
                .flatMap(canvasCard -> MenuCommand.in(canvasCard.name().text(), view.dataActions(canvasCard)));
        return Stream.concat(onCard, MenuCommand.in("", bar.getMenus()));
    }

    private Menu help() {
        HelpDialogs help = new HelpDialogs(view);
        return menu(
                "_Help",
                Stream.of(
                        item("Shortcuts", "F1", () -> help.shortcuts(commands())),
                        item("Legend", "Shift+F1", help::legend)));
    }

    private Menu file() {
        NewProjects projects = new NewProjects(frame);
        Menu samples = menu(
                "Open a sample",
                Stream.of(Sample.values()).map(sample -> item(sample.folder(), "", () -> projects.copyOf(sample))));
        List<Path> others = frame.memory().recent().stream()
                .map(each -> Path.of(each.folder()))
                .filter(not(session.files().root()::equals))
                .toList();
        Menu recent = menu(
                "Open recent", others.stream().map(folder -> item(folder.toString(), "", () -> frame.open(folder))));
        recent.setDisable(others.isEmpty());
        return menu(
                "_File",
                Stream.of(
                        item("New project…", "Shortcut+Shift+N", projects::empty),
                        item("Open a project…", "Shortcut+O", frame::browse),
                        samples,
                        recent,
                        menu(
                                "Import",
                                Stream.of(
                                        item("From Apache Hop…", "", new ImportDialogs(frame)::chooseHop),
                                        item(
                                                "A vault from a database…",
                                                "",
                                                () -> new ImportDialogs(frame).database(session)),
                                        item(
                                                "Files as sources, with a proposed vault…",
                                                "",
                                                () -> new ImportDialogs(frame)
                                                        .sources(session, view.chooseSourceFiles())))),
                        new SeparatorMenuItem(),
                        item("Save", "Shortcut+S", () -> session.save(() -> {})),
                        menu(
                                "Export",
                                Stream.of(ExportFormat.values())
                                        .map(format -> item(
                                                format.label() + "…",
                                                "",
                                                () -> new ExportSheet(session, frame.chooser()::folder, format)
                                                        .show(view)))),
                        onCanvas(
                                "Export as SVG…",
                                "",
                                canvas -> files.exportSvg(canvas, frame.memory().scheme())),
                        onCanvas(
                                "Export as PNG…",
                                "",
                                canvas -> files.exportPng(canvas, frame.memory().scheme())),
                        new SeparatorMenuItem(),
                        item("Close project", "", frame::closeProject),
                        item("Quit", "Shortcut+Q", frame::quit)));
    }

    private Menu edit() {
        MenuItem undo = when(() -> session.undoLabel().isPresent(), item("Undo", "Shortcut+Z", session::undo));
        MenuItem redo = when(() -> session.redoLabel().isPresent(), item("Redo", "Shortcut+Shift+Z", session::redo));
        refreshers.add(() -> {
            undo.setText(session.undoLabel().map(label -> "Undo: " + label).orElse("Undo"));
            redo.setText(session.redoLabel().map(label -> "Redo: " + label).orElse("Redo"));
        });
        return menu(
                "_Edit",
                Stream.of(
                        undo,
                        redo,
                        new SeparatorMenuItem(),
                        onCards(1, "Cut", "Shortcut+X", CanvasEdits::cut),
                        onCards(1, "Copy", "Shortcut+C", CanvasEdits::copy),
                        onCards(0, "Paste", "Shortcut+V", CanvasEdits::paste),
                        onCards(1, "Duplicate", "Shortcut+D", CanvasEdits::duplicate),
                        when(
                                () -> view.canvas()
                                        .filter(canvas -> !canvas.selected().isEmpty()
                                                || canvas.selectedWire().isPresent())
                                        .isPresent(),
                                item(
                                        "Delete",
                                        "Delete",
                                        () -> view.canvas()
                                                .ifPresent(canvas ->
                                                        canvas.removals().delete()))),
                        onCards(1, "Rename", "F2", CanvasEdits::rename),
                        new SeparatorMenuItem(),
                        onCanvas("Select all", "Shortcut+A", ModelCanvas::selectAll),
                        item("Find or run", "Shortcut+K", view.find()::requestFocus)));
    }

    private Menu model() {
        Menu add = new Menu("Add");
        for (CardKind kind : CardKind.values()) {
            MenuItem item = onCards(0, KindLook.of(kind).word(), "", edits -> edits.add(kind));
            refreshers.add(() -> item.setVisible(
                    layer().map(NewCards::palette).orElse(List.of()).contains(kind)));
            add.getItems().add(item);
        }
        SettingsEdits settings = new SettingsEdits(session);
        BooleanSupplier isVault = () -> layer().equals(Optional.of(Layer.VAULT));
        BooleanSupplier isModel = () -> session.activeFile().flatMap(Layer::of).isPresent();
        return menu(
                "_Model",
                Stream.of(
                        menu(
                                "New",
                                Stream.concat(
                                        Stream.of(Layer.values())
                                                .map(layer -> item(layer.label() + "…", "", () -> files.create(layer))),
                                        Stream.of(
                                                new SeparatorMenuItem(),
                                                item("Connection", "", settings::addConnection),
                                                item("Environment", "", settings::addEnvironment),
                                                item("Group", "", settings::addGroup)))),
                        item("Project settings", "Shortcut+Comma", () -> session.select(new Selection.OfProject())),
                        item(
                                "Project settings as text",
                                "",
                                () -> session.activate(Optional.of(Project.SETTINGS_FILE))),
                        when(
                                isModel,
                                item(
                                        "Rename file…",
                                        "",
                                        () -> session.activeFile().ifPresent(files::rename))),
                        when(
                                isModel,
                                item(
                                        "Delete file…",
                                        "",
                                        () -> session.activeFile().ifPresent(files::delete))),
                        new SeparatorMenuItem(),
                        when(() -> layer().isPresent(), add),
                        when(
                                isVault,
                                item(
                                        "Add files as sources…",
                                        "Shortcut+I",
                                        () -> view.canvas()
                                                .ifPresent(canvas -> new SourceDrops(canvas)
                                                        .files(view.chooseSourceFiles(), Optional.empty())))),
                        when(
                                isVault,
                                item(
                                        "Propose vault",
                                        "",
                                        () -> view.canvas().ifPresent(canvas -> new ProposalReview(canvas).vault()))),
                        when(
                                () -> view.canvas()
                                        .filter(ProposalReview::canProposeStar)
                                        .isPresent(),
                                item(
                                        "Propose star",
                                        "",
                                        () -> view.canvas().ifPresent(canvas -> new ProposalReview(canvas).star()))),
                        new SeparatorMenuItem(),
                        onCards(0, "Lay out", "Shortcut+L", CanvasEdits::layOut),
                        menu(
                                "Align",
                                Stream.of(DiagramEdits.Alignment.values())
                                        .map(each -> onCards(2, each.label(), "", edits -> edits.align(each)))),
                        onCards(0, "Fold or unfold", "Shortcut+E", CanvasEdits::fold),
                        onCards(1, "New subject area…", "", CanvasEdits::newSubjectArea)));
    }

    private Menu run() {
        Panels panels = view.panels();
        UpdateCommands updates = panels.updates();
        BooleanSupplier running = panels.runningProperty()::get;
        BooleanSupplier idle = () -> !running.getAsBoolean();
        return menu(
                "_Run",
                Stream.of(
                        item("Check model", "F7", panels::checkModel),
                        item("Review changes", "Shift+F7", panels::reviewChanges),
                        item("Debug", "F8", panels::debug),
                        new SeparatorMenuItem(),
                        when(idle, item("Update", "F9", updates::all)),
                        when(
                                () -> idle.getAsBoolean() && layer().isPresent(),
                                item(
                                        "Update this model",
                                        "Shift+F9",
                                        () -> session.activeFile()
                                                .map(Path::toString)
                                                .ifPresent(updates::of))),
                        when(idle, item("Update and publish", "", updates::publish)),
                        when(idle, item("Update with options…", "", updates::withOptions)),
                        when(idle, item("Rebuild…", "", updates::rebuild)),
                        when(idle, item("Verify", "", updates::verify)),
                        when(idle, item("Count the stored rows", "F5", () -> {
                            panels.counting().count();
                            panels.data().invalidate();
                        })),
                        new SeparatorMenuItem(),
                        when(running, item("Cancel the run", "Shortcut+Period", panels::cancel))));
    }

    private Menu view() {
        return menu(
                "_View",
                Stream.of(
                        onCanvas("Zoom in", "Shortcut+Equals", canvas -> canvas.zoomBy(ModelCanvas.ZOOM_STEP)),
                        onCanvas("Zoom out", "Shortcut+Minus", canvas -> canvas.zoomBy(1 / ModelCanvas.ZOOM_STEP)),
                        onCanvas("Actual size", "Shortcut+0", ModelCanvas::zoomToActualSize),
                        onCanvas("Fit", "Shortcut+1", ModelCanvas::fit),
                        onCanvas(
                                "Show or hide lineage",
                                "Shortcut+Shift+L",
                                canvas -> canvas.lineageProperty()
                                        .set(!canvas.lineageProperty().get())),
                        onCanvas(
                                "Show or hide sources and Linked cards",
                                "Shortcut+Shift+H",
                                canvas -> canvas.feedersShownProperty()
                                        .set(!canvas.feedersShownProperty().get())),
                        new SeparatorMenuItem(),
                        item("Show or hide the tree", "Shortcut+B", view.panes()::toggleTree),
                        item("Show or hide the panels", "Shortcut+J", view.panes()::togglePanels),
                        item("Show or hide the inspector", "Shortcut+Shift+B", view.panes()::toggleInspector),
                        item("Canvas only", "Shortcut+Shift+F", view.panes()::toggleCanvasOnly),
                        new SeparatorMenuItem(),
                        when(
                                () -> session.activeFile().isPresent(),
                                item("Text or canvas", "Shortcut+U", view.tabs()::toggleText)),
                        menu(
                                "Panel",
                                IntStream.range(0, PANELS.size())
                                        .mapToObj(at -> item(
                                                PANELS.get(at),
                                                "Alt+" + (at + 1),
                                                () -> view.panels().show(at)))),
                        item("Next tab", "Shortcut+Page Down", () -> view.tabs().step(1)),
                        item(
                                "Previous tab",
                                "Shortcut+Page Up",
                                () -> view.tabs().step(-1)),
                        onCanvas("Go to the canvas", "F6", ModelCanvas::requestFocus),
                        new SeparatorMenuItem(),
                        item(
                                "Light or dark",
                                "",
                                () -> frame.setScheme(frame.memory().scheme().other()))));
    }

    /** Other keys that people know for a command. */
    private void alias(String keys, Runnable action) {
        KeyCombination combination = KeyCombination.valueOf(keys);
        view.addEventHandler(KeyEvent.KEY_PRESSED, key -> {
            if (combination.match(key)) {
                key.consume();
                action.run();
            }
        });
    }

    private Optional<Layer> layer() {
        return view.canvas().map(canvas -> canvas.modelCards().model().layer());
    }

    private MenuItem onCards(int least, String text, String keys, Consumer<CanvasEdits> action) {
        return when(
                () -> view.canvas()
                        .filter(canvas -> session.selection()
                                        .keysIn(canvas.modelCards().file())
                                        .size()
                                >= least)
                        .isPresent(),
                item(text, keys, () -> view.canvas().map(ModelCanvas::edits).ifPresent(action)));
    }

    private MenuItem onCanvas(String text, String keys, Consumer<ModelCanvas> action) {
        return when(
                () -> view.canvas().isPresent(),
                item(text, keys, () -> view.canvas().ifPresent(action)));
    }

    private MenuItem when(BooleanSupplier possible, MenuItem item) {
        refreshers.add(() -> item.setDisable(!possible.getAsBoolean()));
        return item;
    }

    /** Shortcuts reach a menu even while a sheet covers it. */
    private MenuItem item(String text, String keys, Runnable action) {
        MenuItem item = Controls.item(text, () -> {
            if (view.getScene() != null && !ModalDialog.covers(view.getScene())) {
                // A name that is being typed on a card is kept when its field loses the focus.
                view.canvas().filter(ModelCanvas::isFocusWithin).ifPresent(ModelCanvas::requestFocus);
                action.run();
            }
        });
        item.setAccelerator(keys.isEmpty() ? null : KeyCombination.valueOf(keys));
        return item;
    }

    private static Menu menu(String text, Stream<? extends MenuItem> items) {
        return new Menu(text, null, items.toArray(MenuItem[]::new));
    }
}
