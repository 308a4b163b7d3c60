package org.vaultwright.app.designer.canvas;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.AccessibleRole;
import javafx.scene.canvas.Canvas;
import org.apache.commons.lang3.StringUtils;
import org.vaultwright.app.designer.gesture.Rewiring;
import org.vaultwright.app.diagram.PlacedCard;
import org.vaultwright.app.diagram.RoutedWire;
import org.vaultwright.app.diagram.Wire;
import org.vaultwright.app.text.Wording;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.value.Name;

/**
 * Steps through cards, columns and wires by keys, and puts what is selected into words. A screen reader speaks when the
 * focus moves, so each step passes it between the paper and a twin that has the same words and takes the same keys.
 */
final class KeyboardNavigation {
    static final String HELP =
            "N selects the next card, C its next column and W its next wire; with Shift, the one before. "
                    + "Enter follows a wire. The menu key lists what can be done.";

    private final ModelCanvas canvas;
    private final Canvas paper;
    private final Canvas twin = new Canvas();
    /** The card whose wires are being walked. */
    private Name origin = Name.EMPTY;

    KeyboardNavigation(ModelCanvas canvas, Canvas paper) {
        this.canvas = canvas;
        this.paper = paper;
        twin.accessibleTextProperty().bind(paper.accessibleTextProperty());
        for (Canvas each : List.of(paper, twin)) {
            each.setAccessibleRole(AccessibleRole.IMAGE_VIEW);
            each.setAccessibleRoleDescription("diagram");
        }
        paper.setAccessibleHelp(HELP);
    }

    Canvas twin() {
        return twin;
    }

    /** In the order of the file: kind by kind. */
    void card(int way) {
        List<Name> all =
                canvas.drawing().placedCards().stream().map(PlacedCard::key).toList();
        next(all, current(), way).ifPresent(this::to);
    }

    void column(int way) {
        current()
                .flatMap(canvas.modelCards()::canvasCard)
                .ifPresent(canvasCard -> next(
                                canvas.modelCards().columnsShown(canvasCard),
                                canvas.selectedColumns()
                                        .map(chosen -> chosen.columns().get(0)),
                                way)
                        .ifPresent(column -> {
                            canvas.selectColumns(canvasCard.key(), List.of(column));
                            speak();
                        }));
    }

    void wire(int way) {
        current()
                .ifPresent(
                        card -> next(wiresOf(card), canvas.selectedWire(), way).ifPresent(wire -> {
                            origin = card;
                            canvas.select(wire);
                            speak();
                        }));
    }

    void along(Wire wire) {
        to(wire.otherThan(origin));
    }

    void to(Name card) {
        canvas.selectColumns(card, List.of());
        canvas.show(card);
        speak();
    }

    void describeSelection() {
        List<PlacedCard> placedCards = canvas.drawing().placedCards(canvas.selected());
        paper.setAccessibleText(canvas.selectedWire()
                .map(this::words)
                .or(() -> canvas.selectedColumns()
                        .map(chosen -> StringUtils.capitalize(chosen.name()) + " of "
                                + chosen.canvasCard().name()))
                .orElseGet(() -> switch (placedCards.size()) {
                    case 0 ->
                        canvas.modelCards().file() + ", "
                                + Wording.count(canvas.drawing().placedCards().size(), "card");
                    case 1 -> words(placedCards.get(0));
                    default ->
                        Wording.listed(placedCards.stream()
                                .map(placedCard -> placedCard.canvasCard().name())
                                .toList());
                }));
    }

    private String words(PlacedCard placedCard) {
        Stream<String> findings = canvas.canvasState().findings().getOrDefault(placedCard.key(), List.of()).stream()
                .map(Finding::message);
        String card = "%s %s, %s, %s."
                .formatted(
                        placedCard.look().word(),
                        placedCard.canvasCard().name(),
                        Wording.count(
                                canvas.modelCards()
                                        .columnsShown(placedCard.canvasCard())
                                        .size(),
                                "column"),
                        Wording.count(wiresOf(placedCard.key()).size(), "wire"));
        return Stream.concat(
                        Stream.of(
                                card,
                                placedCard.look().isNote()
                                        ? placedCard.canvasCard().card().description()
                                        : ""),
                        findings)
                .collect(joining(" "))
                .strip();
    }

    private String words(Wire wire) {
        return StringUtils.capitalize(Rewiring.name(wire)) + ". " + wire.meaning() + ".";
    }

    private Optional<Name> current() {
        return canvas.selectedWire()
                .map(wire -> wire.touches(origin) ? origin : wire.to())
                .or(() -> canvas.selected().stream().findFirst());
    }

    private List<Wire> wiresOf(Name card) {
        return canvas.drawing().routedWires().stream()
                .map(RoutedWire::wire)
                .filter(wire -> wire.touches(card))
                .toList();
    }

    private void speak() {
        (paper.isFocused() ? twin : paper).requestFocus();
    }

    private static <T> Optional<T> next(List<T> all, Optional<T> present, int way) {
        int position = present.map(all::indexOf).orElse(way > 0 ? -1 : 0) + way;
        return all.isEmpty() ? Optional.empty() : Optional.of(all.get(Math.floorMod(position, all.size())));
    }
}
