package org.vaultwright.app.designer.canvas;

import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import org.vaultwright.app.designer.session.BackgroundWork;
import org.vaultwright.app.designer.session.ProjectSession;
import org.vaultwright.app.diagram.AutoLayout;
import org.vaultwright.app.diagram.CanvasPoint;
import org.vaultwright.app.diagram.CardLook;
import org.vaultwright.app.diagram.Drawing;
import org.vaultwright.app.diagram.ModelCards;
import org.vaultwright.app.diagram.Wire;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.Diagram;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.plan.ModelChange;
import org.vaultwright.core.resolved.CardId;

/** What one canvas shows of its model: which cards, where, and with which findings. It follows the session. */
final class CanvasState {
    private final ProjectSession session;
    private final Runnable changed;
    private final Set<Name> whole = new HashSet<>();
    private final BooleanProperty feedersShown = new SimpleBooleanProperty(true);
    private ModelCards modelCards;
    private List<CardLook> looks = List.of();
    private Map<Name, CanvasPoint> places = Map.of();
    private Map<Name, CanvasPoint> laidOut = Map.of();
    private Map<Name, List<Finding>> findings = Map.of();
    private Map<Name, List<ModelChange>> changes = Map.of();
    private Optional<Name> area = Optional.empty();
    private Drawing drawing = Drawing.EMPTY;
    private boolean layingOut;

    CanvasState(ProjectSession session, ModelCards modelCards, Runnable changed) {
        this.session = session;
        this.modelCards = modelCards;
        this.changed = changed;
        feedersShown.set(!modelCards.isStar());
        feedersShown.addListener((property, before, now) -> redraw());
    }

    /** Whether the cards that only feed the model are drawn: a vault's sources, and the Linked cards of the others. */
    BooleanProperty feedersShownProperty() {
        return feedersShown;
    }

    void unhide(Name card) {
        if (modelCards
                .canvasCard(card)
                .filter(canvasCard -> canvasCard.feeds(modelCards.model().layer()))
                .isPresent()) {
            feedersShown.set(true);
        }
    }

    ModelCards modelCards() {
        return modelCards;
    }

    Drawing drawing() {
        return drawing;
    }

    /** Of every card, also of those that the subject area leaves out. */
    Map<Name, CanvasPoint> places() {
        return places;
    }

    Map<Name, List<Finding>> findings() {
        return findings;
    }

    Map<Name, List<ModelChange>> changes() {
        return changes;
    }

    boolean isLayingOut() {
        return layingOut;
    }

    Optional<Diagram.SubjectArea> area() {
        return area.flatMap(name -> Named.find(modelCards.model().diagram().subjectAreas(), name));
    }

    void showArea(Optional<Name> name) {
        area = name;
        redraw();
    }

    void toggleLength(Name card) {
        if (!whole.remove(card)) {
            whole.add(card);
        }
        refresh();
    }

    void refresh() {
        modelCards = ModelCards.of(session.resolved(), modelCards.file()).orElse(modelCards);
        looks = CardLook.all(modelCards, whole);
        Map<Name, CanvasPoint> given = given();
        if (!AutoLayout.startsAfresh(looks, given)) {
            settle(AutoLayout.beside(looks, modelCards.wires(), given));
        } else if (!layingOut) {
            layOut(given);
        }
        refreshFindings();
        redraw();
    }

    void refreshFindings() {
        Map<CardId, List<Finding>> all = new HashMap<>();
        for (Finding finding : session.findings()) {
            finding.place()
                    .card()
                    .ifPresent(key -> all.computeIfAbsent(
                                    new CardId(finding.place().file(), key), id -> new ArrayList<>())
                            .add(finding));
        }
        Map<Name, List<Finding>> here = new HashMap<>();
        modelCards
                .canvasCards()
                .forEach(canvasCard -> Optional.ofNullable(all.get(canvasCard.id()))
                        .ifPresent(found -> here.put(canvasCard.key(), found)));
        findings = here;
        changes = session.changesProperty().get().stream()
                .filter(change -> change.card()
                        .flatMap(card -> modelCards
                                .canvasCard(card.key())
                                .filter(canvasCard -> canvasCard.id().equals(card)))
                        .isPresent())
                .collect(groupingBy(change -> change.card().orElseThrow().key()));
    }

    List<CardLook> looksInArea() {
        Optional<Set<Name>> members = area().map(chosen -> Set.copyOf(chosen.cards()));
        return looks.stream()
                .filter(look -> members.map(keys -> keys.contains(look.key())).orElse(true))
                .toList();
    }

    void redraw() {
        List<CardLook> shown = looksInArea().stream()
                .filter(look -> feedersShown.get()
                        || !look.canvasCard().feeds(modelCards.model().layer()))
                .toList();
        drawing = drawing.redrawn(shown, modelCards.wires(), places, session.runs());
        changed.run();
    }

    /** A card that the file doesn't place stays where it was laid out, also when it is renamed. */
    private Map<Name, CanvasPoint> given() {
        Map<Name, CanvasPoint> given = new HashMap<>(laidOut);
        given.putAll(Drawing.statedPlaces(modelCards.model()));
        List<Name> gone = places.keySet().stream()
                .filter(key -> modelCards.canvasCard(key).isEmpty())
                .toList();
        List<Name> come = looks.stream()
                .map(CardLook::key)
                .filter(not(given::containsKey))
                .toList();
        if (gone.size() == 1 && come.size() == 1) {
            given.put(come.get(0), requireNonNull(places.get(gone.get(0))));
        }
        return given;
    }

    private void settle(Map<Name, CanvasPoint> all) {
        places = all;
        Map<Name, CanvasPoint> unstated = new HashMap<>(all);
        unstated.keySet().removeAll(Drawing.statedPlaces(modelCards.model()).keySet());
        // Earlier ones are kept, so that undoing a card's first move brings it back to where it stood.
        laidOut.forEach(unstated::putIfAbsent);
        laidOut = unstated;
    }

    private void layOut(Map<Name, CanvasPoint> given) {
        List<CardLook> cards = looks;
        List<Wire> wires = modelCards.wires();
        layingOut = true;
        session.background()
                .run(
                        () -> AutoLayout.completed(cards, wires, given, AutoLayout.USUAL_SHAPE),
                        this::laidOut,
                        failure -> {
                            session.tell("The cards could not be laid out. " + BackgroundWork.describe(failure));
                            laidOut(AutoLayout.beside(cards, wires, given));
                        });
    }

    private void laidOut(Map<Name, CanvasPoint> found) {
        layingOut = false;
        settle(found);
        refresh();
    }
}
