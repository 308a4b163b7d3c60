package org.vaultwright.app.designer.window;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;
import org.vaultwright.app.designer.canvas.CanvasHost;
import org.vaultwright.app.designer.canvas.ModelCanvas;
import org.vaultwright.app.designer.session.ProjectSession;
import org.vaultwright.app.designer.session.Selection;
import org.vaultwright.app.designer.theme.Controls;
import org.vaultwright.app.diagram.ColourScheme;
import org.vaultwright.app.diagram.ModelCards;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.Layer;
import org.vaultwright.core.model.project.Project;

/** A tab for each open file: its canvas, or its text. */
final class ModelTabs extends StackPane {
    private final class FileTab extends Tab {
        private final Path file;
        private @Nullable ModelCanvas canvas;
        private @Nullable TextView text;

        FileTab(Path file) {
            this.file = file;
        }

        /** A file that doesn't parse turns into text, and stays so while it is being mended. */
        void fill() {
            if (text == null && session.project().model(file).isEmpty()) {
                text = new TextView(session, file, ModelTabs.this::toggleText);
            }
            if (text != null) {
                text.refresh();
                setContent(text);
            } else if (canvas == null) {
                canvas = new ModelCanvas(
                        session, ModelCards.of(session.resolved(), file).orElseThrow(), scheme, host);
            }
            if (text == null && canvas != null) {
                setContent(canvas);
                canvas.catchUp();
            }
        }
    }

    private final ProjectSession session;
    private final CanvasHost host;
    private final TabPane pane = new TabPane();
    private final ObjectProperty<Optional<Node>> front = new SimpleObjectProperty<>(Optional.empty());
    private ColourScheme scheme;

    ModelTabs(ProjectSession session, CanvasHost host, ColourScheme scheme) {
        this.session = session;
        this.host = host;
        this.scheme = scheme;
        Label none = Controls.label("Open a model from the list on the left, or start one with Model › New.", "muted");
        none.visibleProperty().bind(front.map(Optional::isEmpty));
        pane.setTabClosingPolicy(TabPane.TabClosingPolicy.ALL_TABS);
        pane.setOnMouseReleased(
                event -> front.get().filter(content -> pane.isFocused()).ifPresent(Node::requestFocus));
        pane.setTabDragPolicy(TabPane.TabDragPolicy.REORDER);
        getChildren().addAll(pane, none);
        getStyleClass().add("model-tabs");
        setMinSize(300, 120);
        pane.getSelectionModel()
                .selectedItemProperty()
                .addListener(
                        (property, before, now) -> session.activate(selected().map(tab -> tab.file)));
        session.activeFileProperty().addListener((property, before, now) -> bringToFront(now));
        session.revisionProperty().addListener((property, before, now) -> followFiles());
        session.savedProperty().addListener((property, before, now) -> retitle());
        session.onReveal(this::reveal);
    }

    /** The models layer by layer, after the settings file if that doesn't parse. */
    static List<Path> filesOf(ProjectSession session) {
        return session.files().paths().stream()
                .filter(path -> Layer.of(path).isPresent()
                        || session.project().unreadable().contains(path))
                .sorted(comparing(path -> Layer.of(path).map(Layer::ordinal).orElse(-1)))
                .toList();
    }

    /** A file that doesn't parse is in front, unless another was asked for. */
    void restore(List<Path> open, Optional<Path> active) {
        List<Path> known = session.files().paths();
        open.stream().filter(known::contains).forEach(this::tabOf);
        Optional<Path> broken =
                session.project().unreadable().stream().filter(known::contains).findFirst();
        broken.or(() -> active.filter(known::contains)).ifPresent(file -> session.activate(Optional.of(file)));
    }

    DesignerPreferences.Recent remembered() {
        return new DesignerPreferences.Recent(
                session.files().root().toString(),
                tabs().map(tab -> tab.file.toString()).toList(),
                session.activeFile().map(Path::toString).orElse(""));
    }

    /** The canvas in front. */
    Optional<ModelCanvas> canvas() {
        return front.get().filter(ModelCanvas.class::isInstance).map(ModelCanvas.class::cast);
    }

    ObservableValue<Optional<Node>> frontProperty() {
        return front;
    }

    void setScheme(ColourScheme chosen) {
        scheme = chosen;
        tabs().flatMap(tab -> Stream.ofNullable(tab.canvas)).forEach(canvas -> canvas.setScheme(chosen));
    }

    void step(int way) {
        if (!pane.getTabs().isEmpty()) {
            pane.getSelectionModel()
                    .select(Math.floorMod(
                            pane.getSelectionModel().getSelectedIndex() + way,
                            pane.getTabs().size()));
        }
    }

    void toggleText() {
        selected().ifPresent(tab -> {
            if (tab.text == null) {
                tab.text = new TextView(session, tab.file, this::toggleText);
            } else if (session.project().model(tab.file).isPresent()) {
                Selection atCaret = tab.text.selectionAtCaret();
                tab.text = null;
                session.select(atCaret);
            }
            show(tab);
            canvas().ifPresent(canvas -> canvas.selected().stream().findFirst().ifPresent(canvas::show));
            tab.getContent().requestFocus();
        });
    }

    private void bringToFront(Optional<Path> file) {
        file.map(this::tabOf)
                .ifPresentOrElse(
                        tab -> {
                            pane.getSelectionModel().select(tab);
                            show(tab);
                        },
                        () -> front.set(Optional.empty()));
    }

    private void show(FileTab tab) {
        tab.fill();
        front.set(Optional.of(tab.getContent()));
    }

    private void followFiles() {
        List<Path> known = session.files().paths();
        pane.getTabs().removeAll(tabs().filter(tab -> !known.contains(tab.file)).toList());
        selected()
                .filter(tab ->
                        tab.text != null || session.project().model(tab.file).isEmpty())
                .ifPresent(this::show);
        retitle();
    }

    private void retitle() {
        List<Path> edited = session.files().changedSince(session.saved());
        tabs().forEach(tab -> tab.setText(tab.file + (edited.contains(tab.file) ? "  ●" : "")));
    }

    private void reveal(Place place) {
        selected()
                .filter(tab -> tab.file.equals(place.file()) && tab.text != null)
                .ifPresent(tab -> requireNonNull(tab.text).reveal(place));
        canvas().filter(canvas -> canvas.modelCards().file().equals(place.file())
                        || place.file().equals(Project.SETTINGS_FILE))
                .ifPresent(canvas -> place.card().ifPresent(canvas::show));
    }

    private FileTab tabOf(Path file) {
        return tabs().filter(tab -> tab.file.equals(file)).findFirst().orElseGet(() -> {
            FileTab tab = new FileTab(file);
            pane.getTabs().add(tab);
            retitle();
            return tab;
        });
    }

    private Optional<FileTab> selected() {
        return Optional.ofNullable(pane.getSelectionModel().getSelectedItem()).map(FileTab.class::cast);
    }

    private Stream<FileTab> tabs() {
        return pane.getTabs().stream().map(FileTab.class::cast);
    }
}
