package org.vaultwright.app.designer.window;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.ListView;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SelectionMode;
import javafx.scene.input.KeyCode;
import org.vaultwright.app.designer.canvas.Cargo;
import org.vaultwright.app.designer.canvas.ModelCanvas;
import org.vaultwright.app.designer.panel.Panels;
import org.vaultwright.app.designer.session.Selection;
import org.vaultwright.app.designer.session.Session;
import org.vaultwright.app.diagram.Piece;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.Name;

/** The project tree: its models, what the one in front can link, and its sources, calendars, groups and connections. */
final class Navigator extends ListView<Entry> {
    private final Session session;
    private final ModelTabs tabs;
    private final Panels panels;
    private final EntryActions actions;
    private final Outline outline;

    Navigator(Session session, ModelTabs tabs, ModelFiles files, Panels panels) {
        this.panels = panels;
        this.session = session;
        this.tabs = tabs;
        actions = new EntryActions(session, this, files, panels);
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
        // The menu key's request comes to the list, and not to a line.
        setOnContextMenuRequested(event -> {
            List<MenuItem> items = Optional.ofNullable(getFocusModel().getFocusedItem())
                    .map(this::actionsOn)
                    .orElse(List.of());
            if (event.isKeyboardTrigger() && !items.isEmpty()) {
                new ContextMenu(items.toArray(MenuItem[]::new))
                        .show(getScene().getWindow(), event.getScreenX(), event.getScreenY());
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
        } else if (entry instanceof Entry.StoredTable stored) {
            panels.data().follow(stored.connection(), stored.table());
        }
    }

    /** What a double click or Enter does: all that a drag would. */
    void use(Entry entry) {
        if (entry instanceof Entry.OfConnection || entry instanceof Entry.Schema) {
            open(entry);
            toggle(entry);
        } else {
            cargoOf(entry).ifPresentOrElse(this::giveToCanvas, () -> open(entry));
        }
    }

    void giveToCanvas(Cargo cargo) {
        tabs.canvas().ifPresentOrElse(canvas -> canvas.take(cargo), () -> session.tell("Show a model's canvas first."));
    }

    void toggle(Entry entry) {
        outline.toggle(entry);
    }

    /** A table takes the other selected ones along, and a schema all of its own. */
    Optional<Cargo> cargoOf(Entry entry) {
        if (entry instanceof Entry.Schema schema) {
            return Optional.of(new Cargo.StoredTables(schema.connection(), outline.tablesOf(schema)));
        }
        List<Entry> chosen = getSelectionModel().getSelectedItems().contains(entry)
                ? getSelectionModel().getSelectedItems()
                : List.of(entry);
        if (entry instanceof Entry.StoredTable first) {
            return Optional.of(new Cargo.StoredTables(
                    first.connection(),
                    chosen.stream()
                            .flatMap(each -> each instanceof Entry.StoredTable stored
                                            && stored.connection().equals(first.connection())
                                    ? Stream.of(stored.table())
                                    : Stream.empty())
                            .toList()));
        }
        List<Name> keys = chosen.stream()
                .flatMap(each -> each instanceof Entry.OfCard card && card.linkable()
                        ? Stream.of(card.id().key())
                        : Stream.empty())
                .toList();
        return keys.isEmpty() ? Optional.empty() : Optional.of(new Cargo.Linked(keys));
    }

    List<MenuItem> actionsOn(Entry entry) {
        return actions.on(entry);
    }

    private void open(Entry.OfCard card) {
        Name key = card.id().key();
        Optional<ModelCanvas> showing = tabs.canvas()
                .filter(canvas -> canvas.board().piece(key).map(Piece::id).equals(Optional.of(card.id())));
        if (showing.isPresent()) {
            showing.get().select(List.of(key));
            showing.get().show(key);
        } else if (!(card.linkable() && card.kind() != CardKind.CALENDAR)) {
            session.reveal(card.place());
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
