package org.vaultwright.app.designer.window;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.ListView;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SelectionMode;
import javafx.scene.input.KeyCode;
import org.vaultwright.app.designer.canvas.DragPayload;
import org.vaultwright.app.designer.canvas.ModelCanvas;
import org.vaultwright.app.designer.session.ProjectSession;
import org.vaultwright.app.designer.session.Selection;
import org.vaultwright.app.diagram.CanvasCard;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.value.Name;

/** The project tree: its models, what the one in front can link, and its sources, calendars, groups and connections. */
final class ProjectTree extends ListView<TreeEntry> {
    private final ProjectSession session;
    private final ModelTabs tabs;
    private final Panels panels;
    private final TreeEntryMenu actions;
    private final ProjectTreeEntries outline;

    ProjectTree(ProjectSession session, ModelTabs tabs, ModelFiles files, Panels panels) {
        this.panels = panels;
        this.session = session;
        this.tabs = tabs;
        actions = new TreeEntryMenu(session, this, files, panels);
        outline = new ProjectTreeEntries(session, this::rebuild);
        getStyleClass().add("navigator");
        setAccessibleText("Project");
        getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
        setCellFactory(list -> new TreeEntryCell(this));
        setOnKeyPressed(key -> {
            TreeEntry focused = getFocusModel().getFocusedItem();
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
    void open(TreeEntry entry) {
        if (entry instanceof TreeEntry.Heading heading) {
            outline.toggle(heading.section());
        } else if (entry instanceof TreeEntry.ModelFile file) {
            session.activate(Optional.of(file.path()));
            session.project().model(file.path()).ifPresent(model -> session.select(Selection.ofModel(file.path())));
        } else if (entry instanceof TreeEntry.OfCard card) {
            open(card);
        } else if (entry instanceof TreeEntry.OfGroup) {
            session.select(new Selection.OfGroup(Name.of(entry.text())));
        } else if (entry instanceof TreeEntry.OfEnvironment) {
            session.select(new Selection.OfEnvironment(Name.of(entry.text())));
        } else if (entry instanceof TreeEntry.OfConnection) {
            session.select(new Selection.OfConnection(Name.of(entry.text())));
        } else if (entry instanceof TreeEntry.StoredTable stored) {
            panels.data().follow(stored.connection(), stored.table());
        }
    }

    /** What a double click or Enter does: all that a drag would. */
    void use(TreeEntry entry) {
        if (entry instanceof TreeEntry.OfConnection || entry instanceof TreeEntry.Schema) {
            open(entry);
            toggle(entry);
        } else {
            payloadOf(entry).ifPresentOrElse(this::giveToCanvas, () -> open(entry));
        }
    }

    void giveToCanvas(DragPayload payload) {
        tabs.canvas()
                .ifPresentOrElse(canvas -> canvas.take(payload), () -> session.tell("Show a model's canvas first."));
    }

    void toggle(TreeEntry entry) {
        outline.toggle(entry);
    }

    /** A table takes the other selected ones along, and a schema all of its own. */
    Optional<DragPayload> payloadOf(TreeEntry entry) {
        if (entry instanceof TreeEntry.Schema schema) {
            return Optional.of(new DragPayload.StoredTables(schema.connection(), outline.tablesOf(schema)));
        }
        List<TreeEntry> chosen = getSelectionModel().getSelectedItems().contains(entry)
                ? getSelectionModel().getSelectedItems()
                : List.of(entry);
        if (entry instanceof TreeEntry.StoredTable first) {
            return Optional.of(new DragPayload.StoredTables(
                    first.connection(),
                    chosen.stream()
                            .flatMap(each -> each instanceof TreeEntry.StoredTable stored
                                            && stored.connection().equals(first.connection())
                                    ? Stream.of(stored.table())
                                    : Stream.empty())
                            .toList()));
        }
        List<Name> keys = chosen.stream()
                .flatMap(each -> each instanceof TreeEntry.OfCard card && card.linkable()
                        ? Stream.of(card.id().key())
                        : Stream.empty())
                .toList();
        return keys.isEmpty() ? Optional.empty() : Optional.of(new DragPayload.Linked(keys));
    }

    List<MenuItem> actionsOn(TreeEntry entry) {
        return actions.on(entry);
    }

    private void open(TreeEntry.OfCard card) {
        Name key = card.id().key();
        Optional<ModelCanvas> showing = tabs.canvas()
                .filter(canvas ->
                        canvas.modelCards().canvasCard(key).map(CanvasCard::id).equals(Optional.of(card.id())));
        if (showing.isPresent()) {
            showing.get().select(List.of(key));
            showing.get().show(key);
        } else if (!(card.linkable() && card.kind() != CardKind.CALENDAR)) {
            session.reveal(card.place());
        }
    }

    private void rebuild() {
        List<TreeEntry> entries = outline.entries();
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
                .filter(entry -> entry instanceof TreeEntry.ModelFile file
                        && session.activeFile().equals(Optional.of(file.path())))
                .findFirst()
                .ifPresent(getSelectionModel()::select);
    }
}
