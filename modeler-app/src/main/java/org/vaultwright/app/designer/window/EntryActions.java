package org.vaultwright.app.designer.window;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.control.MenuItem;
import org.vaultwright.app.designer.panel.Panels;
import org.vaultwright.app.designer.session.Deletion;
import org.vaultwright.app.designer.session.Selection;
import org.vaultwright.app.designer.session.Session;
import org.vaultwright.app.designer.theme.Ui;
import org.vaultwright.core.edit.Removal;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.Layer;
import org.vaultwright.core.model.Name;

/** The menu of each line of the project tree. */
record EntryActions(Session session, Navigator tree, ModelFiles files, Panels panels) {
    List<MenuItem> on(Entry entry) {
        Name name = Name.of(entry.text());
        if (entry instanceof Entry.Heading heading) {
            return additions(heading.section());
        } else if (entry instanceof Entry.ModelFile file
                && Layer.of(file.path()).isPresent()) {
            return List.of(
                    Ui.item("Update this model", () -> panels.updates().of(entry.text())),
                    Ui.item("Rename…", () -> files.rename(file.path())),
                    Ui.item("Delete…", () -> files.delete(file.path())));
        } else if (entry instanceof Entry.OfCard card) {
            return onCard(card);
        } else if (entry instanceof Entry.OfGroup) {
            return List.of(Ui.item("Update this group", () -> panels.updates().of(entry.text())), settings(entry));
        } else if (entry instanceof Entry.OfEnvironment) {
            return List.of(
                    Ui.item(
                            "Use this environment",
                            () -> session.environmentProperty().set(Optional.of(name))),
                    settings(entry));
        } else if (entry instanceof Entry.OfConnection connection) {
            return connection.open()
                    ? List.of(refresh(name), Ui.item("Hide its tables", () -> tree.toggle(entry)), settings(entry))
                    : List.of(Ui.item("Show its tables", () -> tree.toggle(entry)), settings(entry));
        } else if (entry instanceof Entry.Schema schema) {
            return List.of(toCanvas("Add its tables as sources", entry), refresh(schema.connection()));
        } else if (entry instanceof Entry.StoredTable stored) {
            return List.of(
                    Ui.item("View data", () -> {
                        tree.open(entry);
                        panels.data().showRows();
                    }),
                    Ui.item(stored.open() ? "Hide its columns" : "Show its columns", () -> tree.toggle(entry)),
                    toCanvas("Add as a source", entry),
                    Ui.item("Copy name", () -> Ui.copy(stored.table().sql())),
                    refresh(stored.connection()));
        }
        return entry instanceof Entry.StoredColumn
                ? List.of(Ui.item("Copy name", () -> Ui.copy(entry.text())))
                : List.of();
    }

    private List<MenuItem> additions(Entry.Section section) {
        SettingsEdits settings = new SettingsEdits(session);
        return switch (section) {
            case PROJECT ->
                Stream.concat(
                                Stream.of(Layer.values())
                                        .map(layer -> Ui.item("New " + layer.label() + "…", () -> files.create(layer))),
                                Stream.of(
                                        Ui.item("New group", settings::addGroup),
                                        Ui.item("Project settings", () -> session.select(new Selection.OfProject()))))
                        .toList();
            case GROUPS -> List.of(Ui.item("New group", settings::addGroup));
            case CONNECTIONS ->
                List.of(
                        Ui.item("New connection", settings::addConnection),
                        Ui.item("New environment", settings::addEnvironment));
            case LINKED_VAULT, SOURCES, CALENDARS -> List.of();
        };
    }

    private List<MenuItem> onCard(Entry.OfCard card) {
        List<MenuItem> items = new ArrayList<>();
        if (card.linkable()) {
            items.add(toCanvas("Put on the canvas", card));
        }
        items.add(Ui.item(
                card.kind() == CardKind.CALENDAR
                        ? "Settings"
                        : "Show in " + card.id().file(),
                () -> session.reveal(card.place())));
        items.addAll(panels.actionsOn(card.id(), card.kind()));
        if (card.kind() == CardKind.CALENDAR || card.kind() == CardKind.SOURCE) {
            items.add(Ui.item("Delete from the project", () -> {
                session.select(Selection.of(card.id()));
                new Deletion(session, tree)
                        .delete(
                                card.text(),
                                () -> session.edit(
                                        "Delete",
                                        project -> Removal.cards(
                                                project,
                                                card.id().file(),
                                                List.of(card.id().key()))),
                                () -> {});
            }));
        }
        return items;
    }

    private MenuItem toCanvas(String text, Entry entry) {
        return Ui.item(text, () -> tree.cargoOf(entry).ifPresent(tree::giveToCanvas));
    }

    private MenuItem settings(Entry entry) {
        return Ui.item("Settings", () -> tree.open(entry));
    }

    private MenuItem refresh(Name connection) {
        return Ui.item("Refresh", () -> {
            session.catalogs().refresh(connection);
            panels.data().invalidate();
        });
    }
}
