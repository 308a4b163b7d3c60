package org.vaultwright.app.designer.window;

import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.css.PseudoClass;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.MenuItem;
import javafx.scene.control.Tooltip;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.javafx.FontIcon;
import org.kordamp.ikonli.materialdesign2.MaterialDesignA;
import org.kordamp.ikonli.materialdesign2.MaterialDesignC;
import org.kordamp.ikonli.materialdesign2.MaterialDesignD;
import org.kordamp.ikonli.materialdesign2.MaterialDesignE;
import org.kordamp.ikonli.materialdesign2.MaterialDesignF;
import org.kordamp.ikonli.materialdesign2.MaterialDesignK;
import org.kordamp.ikonli.materialdesign2.MaterialDesignP;
import org.kordamp.ikonli.materialdesign2.MaterialDesignT;
import org.vaultwright.app.designer.theme.Controls;
import org.vaultwright.app.designer.theme.Theme;
import org.vaultwright.app.diagram.KindLook;
import org.vaultwright.core.model.Layer;
import org.vaultwright.core.model.value.EnumSpelling;
import org.vaultwright.core.run.browse.ListedColumn;

/** Draws a line of the project tree, and takes its clicks and drags. */
final class TreeEntryCell extends ListCell<TreeEntry> {
    private static final PseudoClass HEADING = PseudoClass.getPseudoClass("heading");
    private static final double INDENT = 8;

    private final ProjectTree navigator;

    TreeEntryCell(ProjectTree navigator) {
        this.navigator = navigator;
        setPrefWidth(0);
        setOnMouseClicked(event -> {
            boolean plain = event.getButton() == MouseButton.PRIMARY
                    && event.isStillSincePress()
                    && !event.isShiftDown()
                    && !event.isShortcutDown();
            if (plain && !isEmpty()) {
                Consumer<TreeEntry> action = event.getClickCount() == 2 ? navigator::use : navigator::open;
                action.accept(getItem());
            }
        });
        setOnMouseEntered(event ->
                setTooltip(isEmpty() || getItem() instanceof TreeEntry.Heading ? null : tooltip(getAccessibleText())));
        setOnDragDetected(event -> Optional.ofNullable(getItem())
                .flatMap(navigator::payloadOf)
                .ifPresent(payload -> payload.dragFrom(this)));
        setOnContextMenuRequested(event -> Optional.ofNullable(getItem())
                .map(this::menuOf)
                .filter(menu -> !menu.getItems().isEmpty())
                .ifPresent(menu -> menu.show(getScene().getWindow(), event.getScreenX(), event.getScreenY())));
    }

    @Override
    protected void updateItem(@Nullable TreeEntry entry, boolean empty) {
        super.updateItem(entry, empty);
        pseudoClassStateChanged(HEADING, entry instanceof TreeEntry.Heading);
        setGraphic(entry == null ? null : line(entry));
        setAccessibleText(entry == null ? null : inFull(entry));
        setTooltip(null);
    }

    private static String inFull(TreeEntry entry) {
        if (entry instanceof TreeEntry.StoredTable stored) {
            return stored.table().schema() + "." + stored.text()
                    + (stored.table().isView() ? " (view)" : "");
        } else if (entry instanceof TreeEntry.StoredColumn stored) {
            ListedColumn column = stored.column();
            return column.name() + " " + Objects.toString(column.type(), "other")
                    + (column.isKey() ? ", primary key" : "")
                    + (column.references().isEmpty() ? "" : ", refers to " + column.references());
        }
        return entry.text();
    }

    private static Tooltip tooltip(String text) {
        Tooltip tooltip = new Tooltip(text);
        tooltip.setWrapText(true);
        tooltip.setMaxWidth(420);
        return tooltip;
    }

    private HBox line(TreeEntry entry) {
        Label label = Controls.label(
                entry.text(),
                entry instanceof TreeEntry.Heading ? "heading" : entry instanceof TreeEntry.Remark ? "muted" : "entry");
        iconOf(entry).ifPresent(label::setGraphic);
        HBox line = new HBox(label, Controls.spacer());
        line.setAlignment(Pos.CENTER_LEFT);
        line.setPadding(new Insets(0, 0, 0, INDENT * depthOf(entry)));
        if (entry instanceof TreeEntry.Heading heading) {
            if (!heading.open()) {
                label.setText(heading.text() + "  ›");
            }
            if (!navigator.actionsOn(entry).isEmpty()) {
                line.getChildren()
                        .add(Controls.iconButton(
                                MaterialDesignP.PLUS,
                                "Add to " + heading.text().toLowerCase(Locale.ROOT),
                                () -> menuOf(entry).show(this, Side.BOTTOM, 0, 0)));
            }
        } else if (entry instanceof TreeEntry.OfConnection connection) {
            line.getChildren().add(opener(entry, connection.open(), "Tables of "));
        } else if (entry instanceof TreeEntry.Schema schema) {
            line.getChildren().add(opener(entry, schema.open(), "Tables of "));
        } else if (entry instanceof TreeEntry.StoredTable table) {
            line.getChildren().add(opener(entry, table.open(), "Columns of "));
        } else if (entry instanceof TreeEntry.StoredColumn stored) {
            Label type = Controls.label(
                    Optional.ofNullable(stored.column().type())
                            .map(known -> EnumSpelling.of(known.kind()))
                            .orElse("other"),
                    "muted",
                    "fine");
            // Where both don't fit, the name has the room.
            label.setMinWidth(USE_PREF_SIZE);
            label.getStyleClass().add("column");
            type.setMinWidth(0);

            line.getChildren().add(type);
        }
        return line;
    }

    private Button opener(TreeEntry entry, boolean open, String parts) {
        return Controls.iconButton(
                open ? MaterialDesignC.CHEVRON_DOWN : MaterialDesignC.CHEVRON_RIGHT,
                parts + entry.text(),
                () -> navigator.toggle(entry));
    }

    private static int depthOf(TreeEntry entry) {
        return entry instanceof TreeEntry.StoredTable
                        || entry instanceof TreeEntry.StoredColumn
                        || entry instanceof TreeEntry.Remark
                ? 2
                : entry instanceof TreeEntry.Schema ? 1 : 0;
    }

    private ContextMenu menuOf(TreeEntry entry) {
        return new ContextMenu(navigator.actionsOn(entry).toArray(MenuItem[]::new));
    }

    private static Optional<Node> iconOf(TreeEntry entry) {
        if (entry instanceof TreeEntry.ModelFile file) {
            return Optional.of(Layer.of(file.path())
                    .filter(layer -> !file.faulty())
                    .map(layer -> Theme.badge(KindLook.of(layer), 16))
                    .orElseGet(() -> Controls.styled(new FontIcon(MaterialDesignA.ALERT_CIRCLE), "faulty")));
        } else if (entry instanceof TreeEntry.OfCard card) {
            return Optional.of(Theme.badge(KindLook.of(card.kind()), 16));
        } else if (entry instanceof TreeEntry.OfGroup) {
            return Optional.of(new FontIcon(MaterialDesignF.FOLDER_PLAY_OUTLINE));
        } else if (entry instanceof TreeEntry.OfConnection) {
            return Optional.of(new FontIcon(MaterialDesignD.DATABASE_OUTLINE));
        } else if (entry instanceof TreeEntry.OfEnvironment) {
            return Optional.of(new FontIcon(MaterialDesignE.EARTH));
        } else if (entry instanceof TreeEntry.Schema) {
            return Optional.of(new FontIcon(MaterialDesignF.FOLDER_OUTLINE));
        } else if (entry instanceof TreeEntry.StoredColumn stored) {
            FontIcon key = Controls.styled(
                    new FontIcon(stored.column().isKey() ? MaterialDesignK.KEY : MaterialDesignA.ARROW_TOP_RIGHT),
                    "key");
            key.setOpacity(
                    stored.column().isKey() || !stored.column().references().isEmpty() ? 1 : 0);
            return Optional.of(key);
        }
        return entry instanceof TreeEntry.StoredTable stored
                ? Optional.of(new FontIcon(stored.table().isView() ? MaterialDesignT.TABLE_EYE : MaterialDesignT.TABLE))
                : Optional.empty();
    }
}
