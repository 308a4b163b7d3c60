package org.vaultwright.app.designer.window;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.control.MenuItem;
import org.vaultwright.app.designer.session.ConfirmedDeletion;
import org.vaultwright.app.designer.session.ProjectSession;
import org.vaultwright.app.designer.session.Selection;
import org.vaultwright.app.designer.theme.Controls;
import org.vaultwright.core.edit.CardRemoval;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.Layer;
import org.vaultwright.core.model.value.Name;

/** The menu of each line of the project tree. */
record TreeEntryMenu(ProjectSession session, ProjectTree tree, ModelFiles files, Panels panels) {
    List<MenuItem> on(TreeEntry entry) {
        Name name = Name.of(entry.text());
        if (entry instanceof TreeEntry.Heading heading) {
            return additions(heading.section());
        } else if (entry instanceof TreeEntry.ModelFile file
                && Layer.of(file.path()).isPresent()) {
            return List.of(
                    Controls.item("Update this model", () -> panels.updates().of(entry.text())),
                    Controls.item("Rename…", () -> files.rename(file.path())),
                    Controls.item("Delete…", () -> files.delete(file.path())));
        } else if (entry instanceof TreeEntry.OfCard card) {
            return onCard(card);
        } else if (entry instanceof TreeEntry.OfGroup) {
            return List.of(
                    Controls.item("Update this group", () -> panels.updates().of(entry.text())), settings(entry));
        } else if (entry instanceof TreeEntry.OfEnvironment) {
            return List.of(
                    Controls.item(
                            "Use this environment",
                            () -> session.environmentProperty().set(Optional.of(name))),
                    settings(entry));
        } else if (entry instanceof TreeEntry.OfConnection connection) {
            return connection.open()
                    ? List.of(
                            refresh(name), Controls.item("Hide its tables", () -> tree.toggle(entry)), settings(entry))
                    : List.of(Controls.item("Show its tables", () -> tree.toggle(entry)), settings(entry));
        } else if (entry instanceof TreeEntry.Schema schema) {
            return List.of(toCanvas("Add its tables as sources", entry), refresh(schema.connection()));
        } else if (entry instanceof TreeEntry.StoredTable stored) {
            return List.of(
                    Controls.item("View data", () -> {
                        tree.open(entry);
                        panels.data().showRows();
                    }),
                    Controls.item(stored.open() ? "Hide its columns" : "Show its columns", () -> tree.toggle(entry)),
                    toCanvas("Add as a source", entry),
                    Controls.item(
                            "Copy name", () -> Controls.copy(stored.table().sql())),
                    refresh(stored.connection()));
        }
        return entry instanceof TreeEntry.StoredColumn
                ? List.of(Controls.item("Copy name", () -> Controls.copy(entry.text())))
                : List.of();
    }

    private List<MenuItem> additions(TreeEntry.Section section) {
        SettingsEdits settings = new SettingsEdits(session);
        return switch (section) {
            case PROJECT ->
                Stream.concat(
                                Stream.of(Layer.values())
                                        .map(layer ->
                                                Controls.item("New " + layer.label() + "…", () -> files.create(layer))),
                                Stream.of(
                                        Controls.item("New group", settings::addGroup),
                                        Controls.item(
                                                "Project settings", () -> session.select(new Selection.OfProject()))))
                        .toList();
            case GROUPS -> List.of(Controls.item("New group", settings::addGroup));
            case CONNECTIONS ->
                List.of(
                        Controls.item("New connection", settings::addConnection),
                        Controls.item("New environment", settings::addEnvironment));
            case LINKED_VAULT, SOURCES, CALENDARS -> List.of();
        };
    }

    private List<MenuItem> onCard(TreeEntry.OfCard card) {
        List<MenuItem> items = new ArrayList<>();
        if (card.linkable()) {
            items.add(toCanvas("Put on the canvas", card));
        }
        items.add(Controls.item(
                card.kind() == CardKind.CALENDAR
                        ? "Settings"
                        : "Show in " + card.id().file(),
                () -> session.reveal(card.place())));
        items.addAll(panels.actionsOn(card.id(), card.kind()));
        if (card.kind() == CardKind.CALENDAR || card.kind() == CardKind.SOURCE) {
            items.add(Controls.item("Delete from the project", () -> {
                session.select(Selection.of(card.id()));
                new ConfirmedDeletion(session, tree)
                        .delete(
                                card.text(),
                                () -> session.edit(
                                        "Delete",
                                        project -> CardRemoval.cards(
                                                project,
                                                card.id().file(),
                                                List.of(card.id().key()))),
                                () -> {});
            }));
        }
        return items;
    }

    private MenuItem toCanvas(String text, TreeEntry entry) {
        return Controls.item(text, () -> tree.payloadOf(entry).ifPresent(tree::giveToCanvas));
    }

    private MenuItem settings(TreeEntry entry) {
        return Controls.item("Settings", () -> tree.open(entry));
    }

    private MenuItem refresh(Name connection) {
        return Controls.item("Refresh", () -> {
            session.catalogs().refresh(connection);
            panels.data().invalidate();
        });
    }
}
