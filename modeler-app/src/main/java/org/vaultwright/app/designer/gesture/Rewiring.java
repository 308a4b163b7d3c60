package org.vaultwright.app.designer.gesture;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.app.designer.gesture.DropOutcome.Edit;
import org.vaultwright.app.designer.gesture.DropOutcome.Refusal;
import org.vaultwright.app.diagram.CanvasCard;
import org.vaultwright.app.diagram.ModelCards;
import org.vaultwright.app.diagram.Wire;
import org.vaultwright.core.edit.CardRemoval;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.Hub;
import org.vaultwright.core.model.IdentityMap;
import org.vaultwright.core.model.KeyColumns;
import org.vaultwright.core.model.Link;
import org.vaultwright.core.model.ReferenceRole;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

/** Takes a wire away, or one of its ends to another card. */
public final class Rewiring {
    private final ModelCards modelCards;
    private final Wire wire;
    private final CanvasCard read;
    private final CanvasCard reader;
    /** A drag asks about every card, and the cut is the same for all. */
    private @Nullable ModelCards afterCut;

    /** Both cards must be on the canvas. */
    public Rewiring(ModelCards modelCards, Wire wire) {
        this.modelCards = modelCards;
        this.wire = wire;
        read = modelCards.canvasCard(wire.from()).orElseThrow();
        reader = modelCards.canvasCard(wire.to()).orElseThrow();
    }

    public static String name(Wire wire) {
        return "the wire from " + wire.from().without("sources.", "calendars.") + " to " + wire.to();
    }

    public DropOutcome deletion() {
        if (reader.linked()) {
            return Refusal.of(
                    "This wire belongs to %s. Double-click %s to open it there.",
                    reader.id().file(), reader.name());
        } else if (wire.setting().contains("sql")) {
            return Refusal.of("This wire is a ref() in the SQL of %s. Change it there.", reader.name());
        }
        return parallelOn(afterCut()) < parallelOn(modelCards)
                ? new Edit("Delete wire", this::cut, List.of(), List.of(reader.key()))
                : Refusal.of("Several settings of %s need this wire. Change them in the inspector.", reader.name());
    }

    private long parallelOn(ModelCards some) {
        return some.wires().stream()
                .filter(other -> other.from().equals(wire.from()) && other.to().equals(wire.to()))
                .count();
    }

    private ModelCards afterCut() {
        if (afterCut == null) {
            afterCut = modelCards.in(cut(modelCards.project()));
        }
        return afterCut;
    }

    /** With {@code atReader} another card reads in the place of this one, and else this one reads another. */
    public DropOutcome moved(boolean atReader, CanvasCard target) {
        if (deletion() instanceof Refusal refusal) {
            return refusal;
        } else if (wire.touches(target.key())) {
            return Refusal.of("Let go on another card.");
        } else if (!atReader
                && reader.card() instanceof Link link
                && target.card() instanceof Hub hub
                && keepsItsName(link, hub)) {
            return Edit.putting("Put " + wire.role() + " on " + hub.name(), modelCards, withEndOn(link, hub));
        }
        ModelCards cut = afterCut();
        Optional<DropOutcome> wired = cut.inReach(atReader ? read.key() : target.key())
                .filter(from -> atReader || isAlike(from))
                .flatMap(from -> cut.canvasCard(atReader ? target.key() : reader.key())
                        .flatMap(to -> Wiring.reading(cut, from, to)))
                .filter(outcome ->
                        !(outcome instanceof Edit edit) || edit.added().isEmpty());
        if (wired.orElse(null) instanceof Edit edit) {
            return new Edit(edit.text(), project -> edit.change().apply(cut(project)), List.of(), edit.changed());
        }
        return wired.orElseGet(
                () -> Refusal.of("%s can't take the place of %s.", target.name(), (atReader ? reader : read).name()));
    }

    /** A source can't stand in for a parent, nor a calendar for an input. */
    private boolean isAlike(CanvasCard other) {
        return other.kind() == read.kind()
                || Stream.of(
                                Set.of(CardKind.HUB, CardKind.LINK),
                                Set.of(CardKind.SATELLITE, CardKind.SOURCE_QUERY, CardKind.SCD2))
                        .anyMatch(kinds -> kinds.containsAll(List.of(other.kind(), read.kind())));
    }

    /** An end that is named after its hub is named after the next, unless the link has one there already. */
    private boolean keepsItsName(Link link, Hub hub) {
        return wire.kind() == ReferenceRole.KEY
                && (Named.find(read.columns(), Name.of(wire.role())).isEmpty()
                        || link.ends().stream().anyMatch(end -> end.hub().equals(hub.name())));
    }

    /** The feeds go on reading the same columns for it, which they must now name. */
    private Link withEndOn(Link link, Hub hub) {
        Name end = Name.of(wire.role());
        List<Name> before = read.card() instanceof Hub old ? old.keyNames() : List.of();
        boolean mustSay = before.size() == hub.keyNames().size() && !before.equals(hub.keyNames());
        return link.withEnds(link.ends().stream()
                        .map(each ->
                                each.name().equals(end) ? new Link.End(each.name(), hub.name(), each.formerly()) : each)
                        .toList())
                .withFeeds(link.feeds().stream()
                        .map(feed -> mustSay && Named.find(feed.keys(), end).isEmpty()
                                ? new Link.Feed(
                                        feed.source(),
                                        CardDrafts.plus(feed.keys(), new KeyColumns(end, before)),
                                        feed.description())
                                : feed)
                        .toList());
    }

    /** A Linked card stays on the canvas when its last wire goes. */
    private Project cut(Project project) {
        Project changed = wire.kind() != ReferenceRole.FEED && !wire.role().isEmpty()
                ? CardRemoval.columns(project, modelCards.file(), reader.key(), List.of(Name.of(wire.role())))
                : project.withModel(modelCards.file(), modelCards.model().withCard(unwired()));
        return NewCards.linked(modelCards.in(changed), List.of(read)).change().apply(changed);
    }

    private Card unwired() {
        if (reader.card() instanceof Hub hub) {
            return hub.withFeeds(withoutTheFeed(hub.feeds()));
        } else if (reader.card() instanceof Link link) {
            return link.withFeeds(withoutTheFeed(link.feeds()));
        }
        Card card = CardRemoval.references(reader.card(), read.card());
        return card instanceof IdentityMap map ? map.withMaster(null).withDuplicate(null) : card;
    }

    private <F> List<F> withoutTheFeed(List<F> feeds) {
        List<F> rest = new ArrayList<>(feeds);
        rest.remove(Integer.parseInt(wire.setting().get(1)));
        return List.copyOf(rest);
    }
}
