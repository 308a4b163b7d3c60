package org.vaultwright.app.designer.canvas;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javafx.scene.control.TextField;
import javafx.scene.input.Clipboard;
import org.jspecify.annotations.Nullable;
import org.vaultwright.app.designer.gesture.DiagramEdits;
import org.vaultwright.app.designer.gesture.DropOutcome.Edit;
import org.vaultwright.app.designer.gesture.NewCards;
import org.vaultwright.app.designer.session.ProjectSession;
import org.vaultwright.app.designer.theme.Controls;
import org.vaultwright.app.designer.theme.ModalDialog;
import org.vaultwright.app.diagram.AutoLayout;
import org.vaultwright.app.diagram.Box;
import org.vaultwright.app.diagram.CanvasCard;
import org.vaultwright.app.diagram.CanvasPoint;
import org.vaultwright.app.diagram.CardLook;
import org.vaultwright.app.diagram.Drawing;
import org.vaultwright.app.diagram.ModelCards;
import org.vaultwright.app.diagram.PlacedCard;
import org.vaultwright.app.diagram.Wire;
import org.vaultwright.core.file.RefusedEdit;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.Model;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

/** The commands of a canvas. Each is one step to undo. */
public final class CanvasEdits {
    private record Nudge(List<Name> cards) {}

    private final ModelCanvas canvas;

    CanvasEdits(ModelCanvas canvas) {
        this.canvas = canvas;
    }

    /** Adds a card that reads the selected ones, next to them or else in the middle of the view. */
    public void add(CardKind kind) {
        add(kind, Optional.empty(), modelCards().canvasCards(canvas.selected()));
    }

    void add(CardKind kind, Optional<CanvasPoint> at, List<CanvasCard> reading) {
        addAndName(NewCards.card(modelCards(), kind, reading), at);
    }

    /** Brings tables of the models below onto the canvas, and shows one that is on it already. */
    public void link(List<Name> keys, Optional<CanvasPoint> at) {
        Edit edit = NewCards.linked(
                modelCards(),
                keys.stream().flatMap(key -> modelCards().inReach(key).stream()).toList());
        if (edit.added().isEmpty()) {
            keys.forEach(canvas::show);
            canvas.select(keys);
        } else {
            add(edit, at);
        }
    }

    /** Columns are copied as their names, and cards as YAML. */
    public void copy() {
        canvas.selectedColumns()
                .map(chosen -> chosen.columns().stream().map(Name::text).collect(joining(", ")))
                .or(this::copied)
                .ifPresent(Controls::copy);
    }

    /** Only cards can be pasted, so only they are cut. */
    public void cut() {
        copy();
        if (canvas.selectedColumns().isEmpty()) {
            canvas.removals().deleteCards();
        }
    }

    public void paste() {
        paste(Optional.empty());
    }

    void paste(Optional<CanvasPoint> at) {
        paste("Paste", requireNonNullElse(Clipboard.getSystemClipboard().getString(), ""), at);
    }

    public void duplicate() {
        copied().ifPresent(text -> paste("Duplicate", text, Optional.empty()));
    }

    /** The one selected column, or else the card. */
    public void rename() {
        only().ifPresent(placedCard -> open(
                placedCard,
                canvas.selectedColumns().map(chosen -> chosen.columns().get(0))));
    }

    public void fold() {
        fold(
                canvas.selected().isEmpty()
                        ? canvas.drawing().placedCards().stream()
                                .map(PlacedCard::key)
                                .toList()
                        : canvas.selected());
    }

    public void align(DiagramEdits.Alignment alignment) {
        List<PlacedCard> placedCards = canvas.drawing().placedCards(canvas.selected());
        if (placedCards.size() > 1) {
            place("Align", DiagramEdits.aligned(placedCards, alignment));
        }
    }

    /** Lays out all of the model's cards, or those of the subject area. Hidden ones then take the room that is left. */
    public void layOut() {
        layOut(null);
    }

    /** As a part of the step of this edit, if nothing else has been done since. */
    void layOut(@Nullable Edit partOf) {
        List<CardLook> shown =
                canvas.drawing().placedCards().stream().map(PlacedCard::look).toList();
        List<CardLook> looks = canvas.canvasState().looksInArea();
        List<Wire> wires = modelCards().wires();
        CanvasPoint shift = canvas.canvasState().area().isEmpty()
                ? CanvasPoint.ORIGIN
                : canvas.drawing().bounds().map(Box::corner).orElse(CanvasPoint.ORIGIN);
        double shape = canvas.viewport().shape();
        canvas.whileBusy(
                "Laying out…", () -> AutoLayout.beside(looks, wires, AutoLayout.of(shown, wires, shape)), places -> {
                    places.keySet().removeIf(key -> modelCards().canvasCard(key).isEmpty());
                    places.replaceAll((key, spot) -> spot.plus(shift));
                    session()
                            .attempt(() -> session()
                                    .edit(
                                            "Lay out",
                                            partOf,
                                            project -> changed(project, model -> DiagramEdits.placed(model, places))));
                    canvas.fit();
                });
    }

    /** Asks for a name, and makes the selected cards a subject area. */
    public void newSubjectArea() {
        List<Name> keys = canvas.selected();
        TextField field = new TextField();
        field.setAccessibleText("Name of the subject area");
        new ModalDialog("New subject area")
                .text("A named part of this model, to look at without the rest. It starts with the selected cards.")
                .content(field)
                .cancellable()
                .mainAnswer("Create", () -> {
                    Name name = Name.of(field.getText().strip());
                    if (name.equals(Name.EMPTY)
                            || Named.find(modelCards().model().diagram().subjectAreas(), name)
                                    .isPresent()) {
                        throw new RefusedEdit("Give it a name that no other subject area has.");
                    }
                    changeArea(name, cards -> keys.stream());
                    canvas.showArea(Optional.of(name));
                })
                .show(canvas);
    }

    void changeArea(Name area, UnaryOperator<Stream<Name>> change) {
        editModel("Change subject area", model -> DiagramEdits.withArea(model, area, change));
    }

    void deleteArea(Name area) {
        editModel("Delete subject area", model -> DiagramEdits.withoutArea(model, area));
    }

    Optional<PlacedCard> only() {
        return canvas.selected().size() == 1
                ? canvas.drawing().placedCard(canvas.selected().get(0))
                : Optional.empty();
    }

    /** A Linked card opens in its own model. Any other offers its name, or a column's, to be typed over. */
    void open(PlacedCard placedCard, Optional<Name> column) {
        CanvasCard canvasCard = placedCard.canvasCard();
        if (canvasCard.linked()) {
            session().reveal(Place.of(canvasCard.id().file(), canvasCard.card()));
        } else if (canvasCard.kind() == CardKind.SOURCE && column.isPresent()) {
            session()
                    .tell(
                            "A source's columns keep the names that they have in its data. Rename it in the table that reads it.");
        } else {
            canvas.nameEditor().open(placedCard.key(), column);
        }
    }

    void fold(List<Name> keys) {
        editModel("Fold", model -> DiagramEdits.folded(model, keys));
    }

    void place(String label, Map<Name, CanvasPoint> places) {
        editModel(label, model -> DiagramEdits.placed(model, places));
    }

    void nudge(CanvasPoint way) {
        Model moved = DiagramEdits.placed(
                modelCards().model(), DiagramEdits.moved(canvas.drawing().placedCards(canvas.selected()), way));
        session()
                .attempt(() -> session()
                        .edit(
                                "Move",
                                new Nudge(canvas.selected()),
                                project -> project.withModel(modelCards().file(), moved)));
    }

    /** Ends a wire. If that makes a new card, it goes to the spot. */
    void connect(Edit edit, Optional<CanvasPoint> at) {
        if (!edit.added().isEmpty()) {
            addAndName(edit, at);
        } else if (edit(edit.text(), edit.change())) {
            canvas.select(edit.changed());
        }
    }

    void addAndName(Edit edit, Optional<CanvasPoint> at) {
        if (add(edit, at)) {
            canvas.nameEditor().open(edit.added().get(0), Optional.empty());
        }
    }

    /** With no spot, new cards go next to those that they are wired to, or into the middle of the view. */
    boolean add(Edit edit, Optional<CanvasPoint> at) {
        boolean done = session().attempt(() -> session().edit(edit.text(), edit, placing(edit, at)));
        if (done) {
            selectAndShow(edit.added());
        }
        return done;
    }

    /** The edit, and places for the cards that it adds. */
    UnaryOperator<Project> placing(Edit edit, Optional<CanvasPoint> at) {
        return project -> {
            Project changed = edit.change().apply(project);
            ModelCards after = modelCards().in(changed);
            boolean wired = after.wires().stream()
                    .anyMatch(wire -> edit.added().stream().anyMatch(wire::touches));
            CanvasPoint middle = canvas.viewport().visible().centre().plus(-100, -60);
            Model placed = DiagramEdits.settled(
                    after, canvas.canvasState().places(), edit.added(), wired ? at : at.or(() -> Optional.of(middle)));
            return changed.withModel(after.file(), inArea(placed, edit.added()));
        };
    }

    private Optional<String> copied() {
        List<Name> keys = canvas.selected().stream()
                .filter(key -> modelCards().model().card(key).isPresent())
                .toList();
        return keys.isEmpty()
                ? Optional.empty()
                : Optional.of(org.vaultwright.core.edit.CardsAsText.copy(
                        DiagramEdits.placed(
                                modelCards().model(), canvas.canvasState().places()),
                        keys));
    }

    private void paste(String label, String text, Optional<CanvasPoint> at) {
        Path file = modelCards().file();
        session().attempt(() -> {
            Project pinned = session()
                    .project()
                    .withModel(
                            file,
                            DiagramEdits.placed(
                                    modelCards().model(), canvas.canvasState().places()));
            var pasted = org.vaultwright.core.edit.CardsAsText.paste(pinned, file, text);
            Model model = DiagramEdits.placed(
                    inArea(pasted.project().model(file).orElseThrow(), pasted.layoutKeys()),
                    freePlaces(modelCards().in(pasted.project()), pasted.layoutKeys(), at));
            session().edit(label, project -> pasted.project().withModel(file, model));
            selectAndShow(pasted.layoutKeys());
        });
    }

    /** Pasted cards keep their arrangement, as near as there is room to the spot, or to where they were copied. */
    private Map<Name, CanvasPoint> freePlaces(ModelCards after, List<Name> pasted, Optional<CanvasPoint> at) {
        List<CardLook> looks = CardLook.all(after, Set.of()).stream()
                .filter(look -> pasted.contains(look.key()))
                .toList();
        Box seen = canvas.viewport().visible();
        return AutoLayout.movedClear(
                looks,
                Drawing.statedPlaces(after.model()),
                taken(),
                all -> at.orElse(seen.touches(all) ? all.corner() : seen.centre()));
    }

    private List<Box> taken() {
        return canvas.drawing().placedCards().stream().map(PlacedCard::box).toList();
    }

    /** What is added while a subject area is shown joins it. */
    private Model inArea(Model model, List<Name> added) {
        return canvas.canvasState()
                .area()
                .map(area -> DiagramEdits.withArea(model, area.name(), cards -> Stream.concat(cards, added.stream())))
                .orElse(model);
    }

    private void selectAndShow(List<Name> keys) {
        keys.forEach(canvas.canvasState()::unhide);
        canvas.select(keys);
        Drawing.boundsOf(canvas.drawing().placedCards(keys))
                .ifPresent(all -> canvas.look(
                        view -> view.showing(all).visible().contains(all) ? view.showing(all) : view.fitted(all)));
        canvas.requestFocus();
    }

    private void editModel(String label, UnaryOperator<Model> change) {
        edit(label, project -> changed(project, change));
    }

    private Project changed(Project project, UnaryOperator<Model> change) {
        Path file = modelCards().file();
        return project.model(file)
                .map(model -> project.withModel(file, change.apply(model)))
                .orElse(project);
    }

    private boolean edit(String label, UnaryOperator<Project> change) {
        return session().attempt(() -> session().edit(label, change));
    }

    private ProjectSession session() {
        return canvas.session();
    }

    private ModelCards modelCards() {
        return canvas.modelCards();
    }
}
