package org.vaultwright.app.designer.gesture;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.app.designer.gesture.DropOutcome.Edit;
import org.vaultwright.app.designer.gesture.DropOutcome.Refusal;
import org.vaultwright.app.diagram.CanvasCard;
import org.vaultwright.app.diagram.ModelCards;
import org.vaultwright.core.edit.NewNames;
import org.vaultwright.core.model.Attribute;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.Hub;
import org.vaultwright.core.model.KeyColumns;
import org.vaultwright.core.model.Layer;
import org.vaultwright.core.model.Link;
import org.vaultwright.core.model.Mapping;
import org.vaultwright.core.model.Reference;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.Scd2;
import org.vaultwright.core.model.Snapshot;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.value.EnumSpelling;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

/** Columns that are dragged off one card. */
public record ColumnDrop(ModelCards modelCards, CanvasCard from, List<Name> columns) {

    private static final Pattern KEY_SUFFIX = Pattern.compile("(^|_)(id|key|no|number|code)$");

    /** Whether another card of this model could take this one's columns. */
    public static boolean canStart(ModelCards modelCards, CanvasCard canvasCard) {
        return switch (modelCards.model().layer()) {
            case VAULT -> canvasCard.kind() == CardKind.SOURCE;
            case BUSINESS -> canvasCard.kind() == CardKind.SATELLITE || canvasCard.kind() == CardKind.SOURCE_QUERY;
            case DIMENSIONAL -> canvasCard.kind() == CardKind.SATELLITE || canvasCard.kind() == CardKind.SCD2;
        };
    }

    /** A source's columns become the keys of a new hub. */
    public DropOutcome onCanvas() {
        if (from.kind() != CardKind.SOURCE) {
            return Refusal.of("Drop columns on a card.");
        }
        String thing =
                KEY_SUFFIX.matcher(NewNames.identifier(columns.get(0)).folded()).replaceFirst("");
        Name name = CardDrafts.fresh(modelCards, CardKind.HUB, "hub_" + (thing.isEmpty() ? from.name() : thing));
        return Edit.putting("Add hub", modelCards, withFirstFeed(Hub.BLANK.withName(name)));
    }

    /** The row is the target's column under the pointer, which chooses a link's end or an SCD2 table's target. */
    public DropOutcome on(CanvasCard target, Optional<Name> row) {
        Card card = target.card();
        if (target.key().equals(from.key())) {
            return row.flatMap(new ChosenColumns(modelCards, from, columns)::movedOnto)
                    .<DropOutcome>map(edit -> edit)
                    .orElseGet(() -> Refusal.of("Let go on another card."));
        } else if (!canStart(modelCards, from)) {
            return Refusal.of("These columns can only be moved within their card.");
        } else if (modelCards.model().layer() == Layer.DIMENSIONAL) {
            return new StarWiring(modelCards).picked(from, columns, card);
        } else if (modelCards.model().layer() == Layer.BUSINESS) {
            return card instanceof Scd2 table
                    ? mapped(target, table, row)
                    : Refusal.of("Drop columns on an SCD2 table.");
        } else if (from.card() instanceof Source source && describe(source, target, row)) {
            return new NewSatellites(modelCards).on(target, source, columns);
        } else if (target.linked()) {
            return Refusal.of(
                    "%s belongs to another model. It gets this one's keys through a satellite or a link on it.",
                    target.name());
        } else if (card instanceof Hub hub) {
            return fed(hub);
        } else if (card instanceof Link link) {
            return fed(link, row);
        } else if (card instanceof Satellite satellite) {
            return described(satellite);
        } else if (card instanceof Reference reference) {
            Reference fed = reference.withSource(from.name());
            return reference.keys().isEmpty()
                    ? added("key", reference.source(), List.of(), fed::withKeys)
                    : added("attribute", reference.source(), reference.attributes(), fed::withAttributes);
        } else if (card instanceof Snapshot snapshot) {
            Snapshot fed = snapshot.withSource(from.name());
            return snapshot.uniqueKey().isEmpty()
                    ? added("key", snapshot.source(), List.of(), fed::withUniqueKey)
                    : added("attribute", snapshot.source(), snapshot.attributes(), fed::withAttributes);
        }
        return Refusal.of("Drop columns on a table.");
    }

    /**
     * Whether they say something about a hub's or a link's keys, as opposed to holding them: the source has those in
     * other columns. On the key's own line, columns that are named like keys are a further feed.
     */
    private boolean describe(Source source, CanvasCard target, Optional<Name> row) {
        boolean aimedAtKey = row.isPresent()
                && (target.kind() == CardKind.LINK || columns.stream().anyMatch(ColumnDrop::looksLikeKey));
        List<Name> keys = target.card() instanceof Hub hub
                ? Stream.concat(
                                hub.keyNames().stream(),
                                hub.feeds().stream()
                                        .filter(feed -> feed.source().equals(source.name()))
                                        .flatMap(feed -> feed.keys().stream()))
                        .toList()
                : List.of();
        return (target.kind() == CardKind.HUB || target.kind() == CardKind.LINK)
                && !aimedAtKey
                && columns.stream().noneMatch(keys::contains)
                && new NewSatellites(modelCards).hasKeyOf(source, target);
    }

    private static boolean looksLikeKey(Name column) {
        return KEY_SUFFIX.matcher(NewNames.identifier(column).folded()).find();
    }

    private DropOutcome fed(Hub hub) {
        if (hub.keyNames().isEmpty()) {
            return Edit.putting("Make it the key of " + hub.name(), modelCards, withFirstFeed(hub));
        } else if (hub.keyNames().size() != columns.size()) {
            return wrongCount(hub.name(), hub.keyNames());
        }
        Hub.Feed feed = new Hub.Feed(from.name(), unlessSame(hub.keyNames()), "");
        return hub.feeds().stream()
                        .anyMatch(each -> each.source().equals(feed.source())
                                && each.keys().equals(feed.keys()))
                ? Refusal.of("That feeds %s already.", hub.name())
                : Edit.putting(
                        "Feed " + hub.name() + " from " + from.name(),
                        modelCards,
                        hub.withFeeds(CardDrafts.plus(hub.feeds(), feed)));
    }

    private Hub withFirstFeed(Hub hub) {
        List<Name> keys = columns.stream().map(NewNames::identifier).toList();
        List<Hub.Feed> others = hub.feeds().stream()
                .filter(feed -> !feed.source().equals(from.name()))
                .toList();
        return hub.withKeyNames(keys)
                .withFeeds(CardDrafts.plus(others, new Hub.Feed(from.name(), unlessSame(keys), "")));
    }

    private DropOutcome fed(Link link, Optional<Name> row) {
        Optional<Link.End> end = row.flatMap(name -> Named.find(link.ends(), name));
        Optional<Name> part = end.map(Link.End::name).or(() -> row.filter(link.dependentKeyNames()::contains));
        if (part.isEmpty()) {
            return Refusal.of("Drop it on the end of %s whose key it holds.", link.name());
        }
        List<Name> wanted = end.flatMap(each -> modelCards.canvasCard(each.hub()))
                .map(canvasCard -> canvasCard.card() instanceof Hub hub ? hub.keyNames() : List.<Name>of())
                .orElse(List.of(part.get()));
        if (!wanted.isEmpty() && wanted.size() != columns.size()) {
            return wrongCount(part.get(), wanted);
        }
        List<Link.Feed> feeds = new ArrayList<>(link.feeds());
        if (feeds.stream().noneMatch(feed -> feed.source().equals(from.name()))) {
            feeds.add(new Link.Feed(from.name(), List.of(), ""));
        }
        int at = feeds.stream().map(Link.Feed::source).toList().indexOf(from.name());
        Link.Feed feed = feeds.get(at);
        List<KeyColumns> keys = Stream.concat(
                        feed.keys().stream().filter(key -> !key.name().equals(part.get())),
                        Stream.of(new KeyColumns(part.get(), unlessSame(wanted)))
                                .filter(key -> !key.columns().isEmpty()))
                .toList();
        feeds.set(at, new Link.Feed(feed.source(), keys, feed.description()));
        return Edit.putting(
                "Feed " + part.get() + " from " + from.name(), modelCards, link.withFeeds(List.copyOf(feeds)));
    }

    private DropOutcome described(Satellite satellite) {
        if (satellite.kind() != Satellite.Kind.STANDARD && satellite.kind() != Satellite.Kind.MULTI_ACTIVE) {
            return Refusal.of("A satellite of the kind %s has no attributes.", EnumSpelling.of(satellite.kind()));
        }
        return added(
                "attribute",
                satellite.source(),
                satellite.attributes(),
                satellite.withSource(from.name())::withAttributes);
    }

    private DropOutcome added(
            String noun, @Nullable Name source, List<Attribute> had, Function<List<Attribute>, Card> with) {
        List<Attribute> all = CardDrafts.withColumns(had, columns);
        Card card = with.apply(all);
        int count = all.size() - had.size();
        if (source != null && !source.equals(from.name())) {
            return Refusal.of("%s is loaded from %s, and a table like it has one source.", card.name(), source);
        } else if (count == 0) {
            return Refusal.of("%s has that already.", card.name());
        }
        return Edit.putting(count == 1 ? "Add " + noun : "Add " + count + " " + noun + "s", modelCards, card);
    }

    private DropOutcome mapped(CanvasCard target, Scd2 table, Optional<Name> row) {
        boolean isInput = Named.find(table.inputs(), from.name()).isPresent();
        if (!isInput && Wiring.between(modelCards, from, target) instanceof Refusal refusal) {
            return refusal;
        }
        List<Mapping> before = BusinessWiring.mappingsOf(target, table);
        List<Mapping> mappings = before;
        for (Name column : columns) {
            Name name = row.filter(each -> columns.size() == 1
                            && before.stream()
                                    .anyMatch(mapping -> mapping.target().equals(each)))
                    .orElse(column);
            mappings = withCandidate(mappings, name, from.name().plus("." + column));
        }
        if (mappings.size() == before.size()) {
            return Refusal.of("%s has that already.", table.name());
        }
        String label = columns.size() == 1
                ? "Map to " + mappings.get(before.size()).target()
                : "Map " + columns.size() + " columns";
        return Edit.putting(
                label,
                modelCards,
                (isInput ? table : BusinessWiring.withInput(table, from.name())).withMappings(mappings));
    }

    /** A target's new candidate ranks last. Two that had no ranks keep the merge that they have. */
    private static List<Mapping> withCandidate(List<Mapping> mappings, Name target, Name from) {
        List<Mapping> rivals =
                mappings.stream().filter(each -> each.target().equals(target)).toList();
        if (rivals.stream().anyMatch(each -> each.from().equals(from))) {
            return mappings;
        }
        List<Mapping> ranked = mappings.stream()
                .map(each -> rivals.equals(List.of(each)) && each.rank() == null ? each.withRank(1) : each)
                .toList();
        Integer rank = ranked.stream()
                .filter(each -> each.target().equals(target))
                .flatMap(each -> Stream.ofNullable(each.rank()))
                .max(Comparator.naturalOrder())
                .map(last -> last + 1)
                .orElse(null);
        return CardDrafts.plus(
                ranked, Mapping.BLANK.withTarget(target).withFrom(from).withRank(rank));
    }

    private List<Name> unlessSame(List<Name> keys) {
        return columns.equals(keys) ? List.of() : columns;
    }

    private static Refusal wrongCount(Name owner, List<Name> keys) {
        return Refusal.of(
                "The key of %s is %s. Drag one column for each part, in that order.",
                owner, keys.stream().map(Name::text).collect(joining(", ")));
    }
}
