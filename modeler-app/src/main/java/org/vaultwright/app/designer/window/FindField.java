package org.vaultwright.app.designer.window;

import java.util.List;
import java.util.Optional;
import javafx.geometry.Bounds;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.stage.Popup;
import javafx.stage.PopupWindow;
import org.jspecify.annotations.Nullable;
import org.vaultwright.app.designer.canvas.ModelCanvas;
import org.vaultwright.app.designer.gesture.Search;
import org.vaultwright.app.designer.session.Session;
import org.vaultwright.app.designer.theme.Theme;
import org.vaultwright.app.designer.theme.Ui;
import org.vaultwright.app.diagram.KindLook;
import org.vaultwright.app.diagram.Piece;
import org.vaultwright.core.finding.Place;

/** Finds a table or a column in any model, and goes to it. */
final class FindField extends StackPane {
    private static final int MOST_HITS = 12;

    private final Session session;
    private final ModelTabs tabs;
    private final TextField field = new TextField();
    private final ListView<Search.Hit> hits = Ui.styled(new ListView<>(), "hits");
    private final Popup popup = new Popup();

    FindField(Session session, ModelTabs tabs) {
        this.session = session;
        this.tabs = tabs;
        field.setPromptText("Find a table or column");
        field.setAccessibleText("Find a table or column");
        Label keys = Ui.label(KeyCombination.valueOf("Shortcut+K").getDisplayText(), "muted", "fine");
        keys.setMouseTransparent(true);
        keys.visibleProperty().bind(field.textProperty().isEmpty());
        setAlignment(keys, Pos.CENTER_RIGHT);
        setMargin(keys, new Insets(0, 10, 0, 0));
        getChildren().addAll(field, keys);
        getStyleClass().add("find");

        hits.setPlaceholder(Ui.label("Nothing is called that", "muted"));
        hits.setCellFactory(list -> new HitCell());
        hits.setFocusTraversable(false);
        hits.setOnMouseClicked(event -> go());
        popup.getContent().add(hits);
        popup.setAutoHide(true);
        popup.setAnchorLocation(PopupWindow.AnchorLocation.CONTENT_TOP_RIGHT);
        // An open popup sees every key first.
        popup.addEventFilter(KeyEvent.KEY_PRESSED, this::steer);
        field.addEventFilter(KeyEvent.KEY_PRESSED, this::steer);
        field.textProperty().addListener((property, before, text) -> search(text));
    }

    @Override
    public void requestFocus() {
        field.requestFocus();
    }

    private void search(String text) {
        hits.getItems().setAll(text.isBlank() ? List.of() : Search.find(session.resolved(), text, MOST_HITS));
        hits.getSelectionModel().selectFirst();
        hits.setPrefHeight(Math.max(1, hits.getItems().size()) * 30 + 12);
        if (text.isBlank()) {
            popup.hide();
        } else {
            Bounds below = field.localToScreen(field.getLayoutBounds());
            popup.show(field, below.getMaxX(), below.getMaxY() + 4);
        }
    }

    private void steer(KeyEvent key) {
        switch (key.getCode()) {
            case DOWN -> hits.getSelectionModel().selectNext();
            case UP -> hits.getSelectionModel().selectPrevious();
            case ENTER -> go();
            case ESCAPE -> leave();
            default -> {
                return;
            }
        }
        key.consume();
    }

    private void go() {
        Search.Hit hit = hits.getSelectionModel().getSelectedItem();
        if (hit != null) {
            Piece piece = hit.piece();
            session.reveal(Place.of(piece.id().file(), piece.card()));
            Optional.ofNullable(hit.column())
                    .ifPresent(column -> tabs.canvas().ifPresent(canvas -> canvas.showColumn(piece.key(), column)));
            leave();
        }
    }

    private void leave() {
        field.clear();
        tabs.canvas().ifPresent(ModelCanvas::requestFocus);
    }

    private static final class HitCell extends ListCell<Search.Hit> {
        @Override
        protected void updateItem(Search.@Nullable Hit hit, boolean empty) {
            super.updateItem(hit, empty);
            setPrefWidth(0);
            setGraphic(hit == null ? null : line(hit));
        }

        private static HBox line(Search.Hit hit) {
            Piece piece = hit.piece();
            String where = hit.column() == null
                    ? piece.id().file().toString()
                    : piece.name().text();
            HBox line = new HBox(
                    8,
                    Theme.badge(KindLook.of(piece.kind()), 16),
                    new Label(hit.name().text()),
                    Ui.spacer(),
                    Ui.label(where, "muted", "fine"));
            line.setAlignment(Pos.CENTER_LEFT);
            return line;
        }
    }
}
