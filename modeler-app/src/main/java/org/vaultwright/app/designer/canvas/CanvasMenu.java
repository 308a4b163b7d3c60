package org.vaultwright.app.designer.canvas;

import static java.util.function.Predicate.not;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.event.ActionEvent;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.MouseEvent;
import org.vaultwright.app.designer.gesture.ChosenColumns;
import org.vaultwright.app.designer.gesture.ColumnDrop;
import org.vaultwright.app.designer.gesture.DiagramEdits;
import org.vaultwright.app.designer.gesture.DropOutcome;
import org.vaultwright.app.designer.gesture.NewCards;
import org.vaultwright.app.designer.gesture.Rewiring;
import org.vaultwright.app.designer.gesture.SameAsWiring;
import org.vaultwright.app.designer.gesture.Wiring;
import org.vaultwright.app.designer.theme.Controls;
import org.vaultwright.app.designer.theme.Theme;
import org.vaultwright.app.diagram.CanvasCard;
import org.vaultwright.app.diagram.CanvasPoint;
import org.vaultwright.app.diagram.CardRow;
import org.vaultwright.app.diagram.KindLook;
import org.vaultwright.app.diagram.ModelCards;
import org.vaultwright.app.diagram.PlacedCard;
import org.vaultwright.app.diagram.RoutedWire;
import org.vaultwright.app.diagram.Wire;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.Diagram;
import org.vaultwright.core.model.Hub;
import org.vaultwright.core.model.IdentityMap;
import org.vaultwright.core.model.Layer;
import org.vaultwright.core.model.value.Name;

/** The menu of a right click, or of the menu key. */
final class CanvasMenu {
    private final ModelCanvas canvas;
    private final CanvasHost host;
    private final CanvasEdits edits;
    private final ModelCards modelCards;
    private final List<CanvasCard> selected;
    private final List<MenuItem> items = new ArrayList<>();

    private CanvasMenu(ModelCanvas canvas, CanvasHost host) {
        this.canvas = canvas;
        this.host = host;
        edits = canvas.edits();
        modelCards = canvas.modelCards();
        selected = modelCards.canvasCards(canvas.selected());
    }

    static void install(ModelCanvas canvas, Node paper, CanvasHost host) {
        ContextMenu menu = new ContextMenu();
        paper.addEventHandler(MouseEvent.MOUSE_PRESSED, event -> menu.hide());
        paper.setOnContextMenuRequested(event -> {
            CanvasPoint spot = canvas.viewport().toCanvas(event.getX(), event.getY());
            if (!event.isKeyboardTrigger()) {
                selectAt(canvas, spot);
            }
            menu.getItems().setAll(new CanvasMenu(canvas, host).items(spot));
            menu.show(paper, event.getScreenX(), event.getScreenY());
            event.consume();
        });
    }

    /** What is under the pointer is selected, unless it is a part of the selection. */
    private static void selectAt(ModelCanvas canvas, CanvasPoint spot) {
        Optional<RoutedWire> routedWire = canvas.pointer().routedWireAt(spot);
        Optional<PlacedCard> placedCard = canvas.drawing().placedCardAt(spot, 0);
        if (routedWire.isPresent()) {
            canvas.select(routedWire.get().wire());
        } else if (placedCard.isEmpty()) {
            canvas.select(List.of());
        } else if (canvas.selected().size() < 2
                || !canvas.selected().contains(placedCard.get().key())) {
            List<Name> column = placedCard.get().rowAt(spot).flatMap(CardRow::column).stream()
                    .toList();
            if (column.isEmpty()
                    || !canvas.highlights().columnsOf(placedCard.get().key()).containsAll(column)) {
                canvas.selectColumns(placedCard.get().key(), column);
            }
        }
    }

    private List<MenuItem> items(CanvasPoint spot) {
        if (canvas.selectedWire().isPresent()) {
            onWire(canvas.selectedWire().orElseThrow());
        } else if (selected.isEmpty()) {
            onCanvas(spot);
        } else {
            onCards();
            canvas.selectedColumns()
                    .filter(chosen -> !chosen.canvasCard().linked())
                    .ifPresent(this::onColumns);
        }
        return items;
    }

    private void onWire(Wire wire) {
        section(modelCards.canvasCards(List.of(wire.from(), wire.to())).stream()
                .map(end ->
                        Controls.item("Go to " + end.name(), () -> canvas.walk().to(end.key()))));
        section(when(
                new Rewiring(modelCards, wire).deletion() instanceof DropOutcome.Edit,
                "Delete wire",
                canvas.removals()::delete));
    }

    /** The card's own items move into a submenu. */
    private void onColumns(ChosenColumns chosen) {
        CanvasCard canvasCard = chosen.canvasCard();
        Menu card = new Menu(
                canvasCard.name().text(),
                Theme.badge(KindLook.of(canvasCard.kind()), 16),
                items.toArray(MenuItem[]::new));
        card.setMnemonicParsing(false);
        items.forEach(item ->
                item.addEventHandler(ActionEvent.ACTION, event -> canvas.selectColumns(canvasCard.key(), List.of())));
        items.clear();
        boolean single = chosen.columns().size() == 1;
        boolean ofSource = canvasCard.kind() == CardKind.SOURCE;
        section(Stream.concat(
                chosen
                        .newSatellite()
                        .map(edit -> Controls.item(
                                "New satellite from these",
                                () -> canvas.removals().newSatellite(chosen, edit)))
                        .stream(),
                making("New hub with this key", new ColumnDrop(modelCards, canvasCard, chosen.columns()).onCanvas())));
        section(Stream.of(
                        when(single && !ofSource, "Rename", edits::rename),
                        chosen.moved(-1).stream().flatMap(edit -> making("Move up", edit)),
                        chosen.moved(1).stream().flatMap(edit -> making("Move down", edit)),
                        when(
                                single,
                                "Show lineage",
                                () -> canvas.lineageProperty().set(true)),
                        when(true, single ? "Copy name" : "Copy names", edits::copy))
                .flatMap(part -> part));
        section(
                chosen.deletion() instanceof DropOutcome.Edit edit
                        ? when(true, edit.text(), canvas.removals()::delete)
                        : Stream.empty());
        section(Stream.of(card));
    }

    private Stream<MenuItem> making(String text, DropOutcome outcome) {
        return outcome instanceof DropOutcome.Edit edit
                ? when(true, text, () -> edits.connect(edit, Optional.empty()))
                : Stream.empty();
    }

    private void onCanvas(CanvasPoint spot) {
        section(NewCards.palette(modelCards.model().layer()).stream().map(kind -> adding(kind, Optional.of(spot))));
        if (modelCards.model().layer() == Layer.DIMENSIONAL) {
            section(when(
                    true,
                    "Add date dimension",
                    () -> edits.addAndName(NewCards.dateDimension(modelCards), Optional.of(spot))));
        }
        if (modelCards.model().layer() == Layer.VAULT) {
            section(Stream.concat(
                    Stream.of(Controls.item(
                            "Add files as sources…",
                            () -> new SourceDrops(canvas).files(host.chooseSourceFiles(), Optional.of(spot)))),
                    when(
                            !ProposalReview.idleSources(modelCards).isEmpty(),
                            "Propose vault",
                            () -> new ProposalReview(canvas).vault())));
        }
        section(Stream.of(
                Controls.item("Paste", () -> edits.paste(Optional.of(spot))),
                Controls.item("Select all", canvas::selectAll),
                Controls.item("Lay out", edits::layOut),
                Controls.item("Fit", canvas::fit)));
    }

    private void onCards() {
        CanvasCard first = selected.get(0);
        boolean single = selected.size() == 1;
        section(Stream.of(
                        when(
                                selected.stream().anyMatch(canvasCard -> canvasCard.kind() == CardKind.SOURCE),
                                "Propose vault",
                                () -> new ProposalReview(canvas).vault()),
                        when(
                                ProposalReview.canProposeStar(canvas),
                                "Propose star",
                                () -> new ProposalReview(canvas).star()),
                        followers().stream().map(kind -> adding(kind, Optional.empty())),
                        when(
                                single && first.kind() == CardKind.HUB && !first.linked(),
                                "Add same-as link",
                                () -> edits.addAndName(
                                        NewCards.sameAsLink(modelCards, (Hub) first.card()), Optional.empty())),
                        Stream.of(first.card())
                                .filter(card -> single && !first.linked())
                                .flatMap(card -> card instanceof IdentityMap map
                                        ? new SameAsWiring(modelCards).missingLink(map).stream()
                                        : Stream.empty())
                                .flatMap(edit -> making("Make its same-as link", edit)))
                .flatMap(part -> part));
        if (single) {
            section(Stream.of(
                            host.dataActions(first).stream(),
                            when(
                                    first.kind() == CardKind.SOURCE,
                                    "Read columns",
                                    () -> new SourceDrops(canvas).readColumns(first.id())),
                            when(
                                    first.kind() != CardKind.NOTE,
                                    "Show lineage",
                                    () -> canvas.lineageProperty().set(true)))
                    .flatMap(part -> part));
            section(Stream.concat(
                    connections(first),
                    Stream.of(Controls.item(
                            first.linked()
                                    ? "Open in " + first.id().file()
                                    : first.kind() == CardKind.NOTE ? "Write" : "Rename",
                            edits::rename))));
        } else {
            Menu align = new Menu("Align");
            Stream.of(DiagramEdits.Alignment.values())
                    .forEach(each -> align.getItems().add(Controls.item(each.label(), () -> edits.align(each))));
            section(Stream.of(align));
        }
        boolean folded = modelCards.model().diagram().folded().containsAll(canvas.selected());
        boolean own =
                selected.stream().anyMatch(canvasCard -> canvasCard.id().file().equals(modelCards.file()));
        items.addAll(List.of(Controls.item(folded ? "Unfold" : "Fold", edits::fold), areas()));
        section(Stream.of(
                        when(own, "Copy", edits::copy),
                        when(own, "Duplicate", edits::duplicate),
                        when(true, own ? "Delete" : "Remove from this model", canvas.removals()::deleteCards))
                .flatMap(part -> part));
    }

    /** The kinds of card that are usually made next from the selected ones. */
    private List<CardKind> followers() {
        Layer layer = modelCards.model().layer();
        List<CardKind> kinds = switch (selected.get(0).kind()) {
            case SOURCE -> List.of(CardKind.SATELLITE, CardKind.REFERENCE, CardKind.SNAPSHOT);
            case HUB ->
                List.of(
                        CardKind.SATELLITE,
                        CardKind.LINK,
                        CardKind.PIT,
                        CardKind.IDENTITY_MAP,
                        CardKind.SOURCE_QUERY,
                        CardKind.DIMENSION,
                        CardKind.FACT);
            case LINK ->
                List.of(CardKind.SATELLITE, CardKind.PIT, CardKind.BRIDGE, CardKind.IDENTITY_MAP, CardKind.FACT);
            case SATELLITE ->
                List.of(
                        CardKind.SCD2,
                        CardKind.PIT,
                        CardKind.SOURCE_QUERY,
                        CardKind.SQL_TABLE,
                        CardKind.DIMENSION,
                        CardKind.FACT);
            case SOURCE_QUERY, CALENDAR -> List.of(CardKind.SCD2);
            case SCD2 -> List.of(CardKind.IDENTITY_MAP, CardKind.CALENDAR, CardKind.SQL_TABLE, CardKind.DIMENSION);
            case REFERENCE -> List.of(CardKind.SQL_TABLE, CardKind.DIMENSION);
            case SNAPSHOT, IDENTITY_MAP, PIT, BRIDGE, SQL_TABLE -> List.of(CardKind.SQL_TABLE);
            case DIMENSION -> List.of(CardKind.FACT);
            case FACT, NOTE -> List.of();
        };
        return kinds.stream().filter(NewCards.palette(layer)::contains).toList();
    }

    /** What a wire from the card's port could do, for those who use no mouse. */
    private Stream<MenuItem> connections(CanvasCard from) {
        Menu menu = new Menu("Connect to");
        for (PlacedCard other : canvas.drawing().placedCards()) {
            if (Wiring.between(modelCards, from, other.canvasCard()) instanceof DropOutcome.Edit edit) {
                menu.getItems()
                        .add(Controls.item(
                                other.canvasCard().name().text(), () -> edits.connect(edit, Optional.empty())));
            }
        }
        return menu.getItems().isEmpty() ? Stream.empty() : Stream.of(menu);
    }

    private Menu areas() {
        List<Name> keys = canvas.selected();
        Menu menu = new Menu("Subject area");
        for (Diagram.SubjectArea area : modelCards.model().diagram().subjectAreas()) {
            menu.getItems()
                    .add(
                            area.cards().containsAll(keys)
                                    ? Controls.item(
                                            "Remove from " + area.name(),
                                            () -> edits.changeArea(
                                                    area.name(), cards -> cards.filter(not(keys::contains))))
                                    : Controls.item(
                                            "Add to " + area.name(),
                                            () -> edits.changeArea(
                                                    area.name(), cards -> Stream.concat(cards, keys.stream()))));
        }
        menu.getItems().add(Controls.item("New subject area…", edits::newSubjectArea));
        return menu;
    }

    private MenuItem adding(CardKind kind, Optional<CanvasPoint> at) {
        MenuItem item = Controls.item(NewCards.label(kind), () -> edits.add(kind, at, selected));
        item.setGraphic(Theme.badge(KindLook.of(kind), 16));
        return item;
    }

    private static Stream<MenuItem> when(boolean offered, String text, Runnable action) {
        return offered ? Stream.of(Controls.item(text, action)) : Stream.empty();
    }

    private void section(Stream<? extends MenuItem> more) {
        List<? extends MenuItem> part = more.toList();
        if (!part.isEmpty() && !items.isEmpty()) {
            items.add(new SeparatorMenuItem());
        }
        items.addAll(part);
    }
}
