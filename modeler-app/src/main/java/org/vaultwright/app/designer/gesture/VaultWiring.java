package org.vaultwright.app.designer.gesture;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.vaultwright.app.designer.gesture.DropOutcome.Edit;
import org.vaultwright.app.designer.gesture.DropOutcome.Refusal;
import org.vaultwright.app.diagram.ModelCards;
import org.vaultwright.app.diagram.Wire;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.Hub;
import org.vaultwright.core.model.KeyColumns;
import org.vaultwright.core.model.Link;
import org.vaultwright.core.model.Reference;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.Snapshot;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.VaultModel;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

/** Wires on the canvas of an {@code .hdv}. */
record VaultWiring(ModelCards modelCards) {
    Optional<DropOutcome> reading(Card read, Card reader) {
        if (read instanceof Source source) {
            return fed(source, reader);
        } else if (read instanceof Hub first && reader instanceof Hub second) {
            return Optional.of(link(first, second));
        } else if (read instanceof Hub hub && reader instanceof Link link) {
            return Optional.of(
                    Edit.putting("Add " + hub.name() + " to " + link.name(), modelCards, withEnd(link, hub)));
        } else if ((read instanceof Hub || read instanceof Link) && reader instanceof Satellite satellite) {
            return Optional.of(parent(read, satellite));
        }
        return Optional.empty();
    }

    /** Every source that feeds both hubs feeds the link too. */
    private Edit link(Hub first, Hub second) {
        Name name = CardDrafts.fresh(
                modelCards,
                CardKind.LINK,
                "lnk_" + CardDrafts.subject(first.name()) + "_" + CardDrafts.subject(second.name()));
        Link link = withEnd(withEnd(Link.BLANK.withName(name), first), second);
        List<Link.Feed> feeds = first.feeds().stream()
                .map(Hub.Feed::source)
                .distinct()
                .filter(source -> feedOf(second, source).isPresent())
                .map(source -> feed(link, source, List.of(first, second)))
                .toList();
        return Edit.putting("Link " + first.name() + " and " + second.name(), modelCards, link.withFeeds(feeds));
    }

    private static Link withEnd(Link link, Hub hub) {
        List<Name> taken = Named.names(link.ends());
        Name subject = CardDrafts.fresh(CardDrafts.subject(hub.name()), name -> taken.contains(name.plus("_hk")));
        Name hashKey = hub.hashKey();
        Name end = hashKey == null || taken.contains(hashKey) ? subject.plus("_hk") : hashKey;
        return link.withEnds(CardDrafts.plus(link.ends(), new Link.End(end, hub.name())));
    }

    /** Each end takes the columns by which the source already feeds its hub. */
    private static Link.Feed feed(Link link, Name source, List<Hub> hubs) {
        List<KeyColumns> keys = link.ends().stream()
                .flatMap(end -> Named.find(hubs, end.hub())
                        .flatMap(hub -> feedOf(hub, source))
                        .map(feed -> new KeyColumns(end.name(), feed.keys()))
                        .stream())
                .filter(key -> !key.columns().isEmpty())
                .toList();
        return new Link.Feed(source, keys, "");
    }

    private static Optional<Hub.Feed> feedOf(Hub hub, Name source) {
        return hub.feeds().stream().filter(feed -> feed.source().equals(source)).findFirst();
    }

    private DropOutcome parent(Card parent, Satellite satellite) {
        if (parent.name().equals(satellite.parent())) {
            return Refusal.of("%s is on %s already.", satellite.name(), parent.name());
        } else if (parent instanceof Hub && satellite.kind() == Satellite.Kind.EFFECTIVITY) {
            return Refusal.of("An effectivity satellite belongs on a link.");
        }
        Satellite moved = satellite
                .withParent(parent.name())
                .withKeys(Satellite.Keys.BLANK)
                .withDrivingKey(List.of());
        return Edit.putting("Put " + satellite.name() + " on " + parent.name(), modelCards, moved);
    }

    private Optional<DropOutcome> fed(Source source, Card reader) {
        Name name = source.name();
        if (Wire.into(reader).stream().anyMatch(wire -> wire.from().equals(source.layoutKey()))) {
            return Optional.of(Refusal.of("%s feeds %s already.", name, reader.name()));
        }
        Card fed;
        if (reader instanceof Hub hub) {
            if (hub.keyNames().isEmpty()
                    || !Named.names(modelCards.columnsOf(source)).containsAll(hub.keyNames())) {
                return Optional.of(Refusal.of("Drag the column that holds the key of %s onto it.", hub.name()));
            }
            fed = hub.withFeeds(CardDrafts.plus(hub.feeds(), new Hub.Feed(name, List.of(), "")));
        } else if (reader instanceof Link link && modelCards.model() instanceof VaultModel vault) {
            fed = link.withFeeds(CardDrafts.plus(link.feeds(), feed(link, name, vault.hubs())));
        } else if (reader instanceof Satellite satellite) {
            fed = satellite.withSource(name).withKeys(Satellite.Keys.BLANK);
        } else if (reader instanceof Reference reference) {
            fed = reference.withSource(name);
        } else if (reader instanceof Snapshot snapshot) {
            fed = snapshot.withSource(name);
        } else {
            return Optional.empty();
        }
        Edit edit = Edit.putting("Feed " + reader.name() + " from " + name, modelCards, fed);
        List<Name> missing = keysAskedOf(fed)
                .filter(column -> modelCards.lacks(source, column))
                .toList();
        return Optional.of(
                missing.isEmpty()
                        ? edit
                        : Refusal.of(
                                "%s has no %s. Drag the column that holds that key onto %s.",
                                name,
                                missing.get(0),
                                fed instanceof Link ? "its end of " + reader.name() : "the hub first"));
    }

    /** The columns in which a card's newest feed is expected to bring its keys. */
    private Stream<Name> keysAskedOf(Card fed) {
        if (fed instanceof Link link) {
            List<KeyColumns> stated = link.feeds().get(link.feeds().size() - 1).keys();
            return Stream.concat(
                    link.ends().stream()
                            .filter(end -> Named.find(stated, end.name()).isEmpty())
                            .flatMap(end -> businessKeysOf(end.hub())),
                    link.dependentKeyNames().stream());
        }
        return fed instanceof Satellite satellite
                ? modelCards.inReach(satellite.parent()).stream()
                        .filter(parent -> Wire.into(parent.card()).stream()
                                .noneMatch(
                                        wire -> wire.from().without("sources.").equals(satellite.source())))
                        .flatMap(parent -> businessKeysOf(parent.name()))
                : Stream.empty();
    }

    private Stream<Name> businessKeysOf(Name hub) {
        return modelCards.canvasCard(hub).stream()
                .flatMap(canvasCard ->
                        canvasCard.card() instanceof Hub found ? found.keyNames().stream() : Stream.empty());
    }
}
