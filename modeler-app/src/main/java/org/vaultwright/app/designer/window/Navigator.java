package org.vaultwright.app.designer.window;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.control.ListView;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SelectionMode;
import javafx.scene.input.KeyCode;
import org.vaultwright.app.designer.canvas.Cargo;
import org.vaultwright.app.designer.canvas.ModelCanvas;
import org.vaultwright.app.designer.panel.run.Updates;
import org.vaultwright.app.designer.session.Selection;
import org.vaultwright.app.designer.session.Session;
import org.vaultwright.app.designer.theme.Ui;
import org.vaultwright.app.diagram.Piece;
import org.vaultwright.core.edit.Removal;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.Layer;
import org.vaultwright.core.model.Name;
import org.vaultwright.core.model.Project;

/** The project tree: its models, what the one in front can link, and its sources, calendars, groups and connections. */
final class Navigator extends ListView<Entry> {
    private final Session session;
    private final ModelTabs tabs;
    private final ModelFiles files;
    private final Updates updates;
    private final Outline outline;

    Navigator(Session session, ModelTabs tabs, ModelFiles files, Updates updates) {
        this.updates = updates;
        this.session = session;
        this.tabs = tabs;
        this.files = files;
        outline = new Outline(session, this::rebuild);
        getStyleClass().add("navigator");
        setAccessibleText("Project");
        getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
        setCellFactory(list -> new EntryCell(this));
        setOnKeyPressed(key -> {
            Entry focused = getFocusModel().getFocusedItem();
            if (key.getCode() == KeyCode.ENTER && focused != null) {
                use(focused);
            }
        });
        session.revisionProperty().addListener((property, before, now) -> rebuild());
        session.activeFileProperty().addListener((property, before, now) -> rebuild());
        session.selectionProperty().addListener((property, before, now) -> {
            if (!isFocused()) {
                markFront();
            }
        });
        rebuild();
    }

    /** What one click does. */
    void open(Entry entry) {
        if (entry instanceof Entry.Heading heading) {
            outline.toggle(heading.section());
        } else if (entry instanceof Entry.ModelFile file) {
            session.activate(Optional.of(file.path()));
            session.project().model(file.path()).ifPresent(model -> session.select(Selection.ofModel(file.path())));
        } else if (entry instanceof Entry.OfCard card) {
            open(card);
        } else if (entry instanceof Entry.OfGroup) {
            session.select(new Selection.OfGroup(Name.of(entry.text())));
        } else if (entry instanceof Entry.OfEnvironment) {
            session.select(new Selection.OfEnvironment(Name.of(entry.text())));
        } else if (entry instanceof Entry.OfConnection) {
            session.select(new Selection.OfConnection(Name.of(entry.text())));
        }
    }

    /** What a double click or Enter does: all that a drag would. */
    void use(Entry entry) {
        if (entry instanceof Entry.OfConnection) {
            open(entry);
            toggleTables(entry);
        } else {
            cargoOf(entry)
                    .ifPresentOrElse(cargo -> tabs.canvas().ifPresent(canvas -> canvas.take(cargo)), () -> open(entry));
        }
    }

    void toggleTables(Entry connection) {
        outline.toggle(Name.of(connection.text()));
    }

    /** A linkable entry takes the other selected ones along. */
    Optional<Cargo> cargoOf(Entry entry) {
        if (entry instanceof Entry.StoredTable table) {
            return Optional.of(new Cargo.StoredTable(table.connection(), table.sql()));
        }
        List<Entry> chosen = getSelectionModel().getSelectedItems().contains(entry)
                ? getSelectionModel().getSelectedItems()
                : List.of(entry);
        List<Name> keys = chosen.stream()
                .flatMap(each -> each instanceof Entry.OfCard card && card.linkable()
                        ? Stream.of(card.id().key())
                        : Stream.empty())
                .toList();
        return keys.isEmpty() ? Optional.empty() : Optional.of(new Cargo.Linked(keys));
    }

    List<MenuItem> actionsOn(Entry entry) {
        SettingsEdits settings = new SettingsEdits(session);
        if (entry instanceof Entry.ModelFile file && Layer.of(file.path()).isPresent()) {
            return List.of(
                    Ui.item("Update this model", () -> updates.of(entry.text())),
                    Ui.item("Rename…", () -> files.rename(file.path())),
                    Ui.item("Delete…", () -> files.delete(file.path())));
        } else if (entry instanceof Entry.OfGroup) {
            return List.of(Ui.item("Update this group", () -> updates.of(entry.text())));
        } else if (entry instanceof Entry.Heading heading) {
            return switch (heading.section()) {
                case PROJECT ->
                    Stream.concat(
                                    Stream.of(Layer.values())
                                            .map(layer ->
                                                    Ui.item("New " + layer.label() + "…", () -> files.create(layer))),
                                    Stream.of(
                                            Ui.item("New group", settings::addGroup),
                                            Ui.item(
                                                    "Project settings",
                                                    () -> session.select(new Selection.OfProject()))))
                            .toList();
                case GROUPS -> List.of(Ui.item("New group", settings::addGroup));
                case CONNECTIONS ->
                    List.of(
                            Ui.item("New connection", settings::addConnection),
                            Ui.item("New environment", settings::addEnvironment));
                case LINKED_VAULT, SOURCES, CALENDARS -> List.of();
            };
        } else if (entry instanceof Entry.OfCard card && card.kind() == CardKind.CALENDAR) {
            return List.of(Ui.item(
                    "Delete from the project",
                    () -> session.attempt(() -> session.edit(
                            "Delete",
                            project -> Removal.cards(
                                    project,
                                    Project.SETTINGS_FILE,
                                    List.of(card.id().key()))))));
        }
        return List.of();
    }

    private void open(Entry.OfCard card) {
        Name key = card.id().key();
        Optional<ModelCanvas> showing = tabs.canvas()
                .filter(canvas -> canvas.board().piece(key).map(Piece::id).equals(Optional.of(card.id())));
        if (showing.isPresent()) {
            showing.get().select(List.of(key));
            showing.get().show(key);
        } else if (!(card.linkable() && card.kind() != CardKind.CALENDAR)) {
            session.reveal(Place.of(card.id().file()).at(card.kind().section()).at(card.text()));
        }
    }

    private void rebuild() {
        List<Entry> entries = outline.entries();
        if (!entries.equals(getItems())) {
            int focused = getFocusModel().getFocusedIndex();
            getItems().setAll(entries);
            markFront();
            getFocusModel().focus(Math.min(focused, entries.size() - 1));
        } else if (!isFocused()) {
            markFront();
        }
    }

    private void markFront() {
        getSelectionModel().clearSelection();
        getItems().stream()
                .filter(entry -> entry instanceof Entry.ModelFile file
                        && session.activeFile().equals(Optional.of(file.path())))
                .findFirst()
                .ifPresent(getSelectionModel()::select);
    }
}
