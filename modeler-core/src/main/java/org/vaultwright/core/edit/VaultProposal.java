package org.vaultwright.core.edit;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.Attribute;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.Hub;
import org.vaultwright.core.model.KeyColumns;
import org.vaultwright.core.model.Link;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.TableCard;
import org.vaultwright.core.model.VaultModel;
import org.vaultwright.core.model.value.DeclaredKeys;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.source.SourceEvidence;
import org.vaultwright.core.source.SourceProfile;

/** Drafts hubs, links and satellites for sources. It only adds, and leaves out a source that feeds something already. */
public final class VaultProposal {
    /** Leaves room for the suffixes of views and keys within the longest name. */
    private static final int LONGEST_NAME = 44;

    private final DeclaredRoles declared;
    private final KeyGuesses guesses;
    private final Set<Name> taken;
    private VaultModel model;

    private VaultProposal(VaultModel model, List<SourceEvidence> sources) {
        this.model = model;
        this.declared = new DeclaredRoles(model, sources);
        Map<Name, KeyRole> known = declared.ownKeys();
        this.taken = model.cards().stream().map(Card::layoutKey).collect(Collectors.toCollection(HashSet::new));
        open(sources)
                .forEach(source -> Optional.ofNullable(known.get(source.source()))
                        .filter(key -> key.thing().equals(KeyGuesses.subjectOf(source.profile())))
                        .ifPresent(this::hub));
        this.guesses = new KeyGuesses(this.model.hubs(), sources, known);
    }

    /** What a database declares counts for more than what a column is called. A source in which no key can be made out gets nothing. */
    public static VaultModel propose(VaultModel model, List<SourceEvidence> sources) {
        VaultProposal proposal = new VaultProposal(model, sources);
        List<SourceEvidence> open = proposal.open(sources);
        // A hub takes its key's name from the source that is about it, so those come first.
        open.forEach(source -> proposal.guesses.ownKey(source.source()).ifPresent(proposal::hub));
        open.forEach(proposal::add);
        return proposal.model;
    }

    public static boolean feedsSomething(VaultModel model, Name source) {
        return !new CardChange(CardKind.SOURCE, source, null).in(model).cards().equals(model.cards());
    }

    private List<SourceEvidence> open(List<SourceEvidence> sources) {
        return ListCopies.without(sources, source -> feedsSomething(model, source.source()));
    }

    private void add(SourceEvidence source) {
        Optional<KeyRole> own = guesses.ownKey(source.source());
        List<KeyRole> others = new ArrayList<>(ListCopies.without(
                declared.foreignKeys(source),
                key -> own.filter(same -> same.thing().equals(key.thing())
                                && same.columns().equals(key.columns()))
                        .isPresent()));
        List<Name> used = new ArrayList<>(columnsOf(Stream.concat(own.stream(), others.stream())));
        List<Name> accountedFor = Stream.concat(
                        used.stream(), source.keys().foreign().stream().flatMap(key -> key.columns().stream()))
                .toList();
        List<KeyRole> guessed = guesses.otherKeys(source, accountedFor);
        others.addAll(guessed);
        used.addAll(columnsOf(guessed.stream()));
        if (own.isEmpty() && others.isEmpty()) {
            return;
        }
        readInFull(source.profile());
        if (own.isPresent()) {
            thing(source, own.get(), others, used);
        } else if (others.size() == 1) {
            detail(source, others.get(0));
        } else {
            relationship(source, others, used);
        }
    }

    /** A row for each key of a hub. */
    private void thing(SourceEvidence source, KeyRole own, List<KeyRole> others, List<Name> used) {
        Hub hub = fedHub(source, own);
        satellite(source, hub, used).ifPresent(this::put);
        if (card(source).delivery() == Source.Delivery.FULL) {
            put(satelliteOf(source, hub, "sts_" + KeyGuesses.subjectOf(source.profile()))
                    .withKind(Satellite.Kind.STATUS));
        }
        // Each foreign key of a table changes by itself. Of a file it isn't known whether they belong together.
        List<List<KeyRole>> groups = source.keys().equals(DeclaredKeys.NONE)
                ? List.of(others)
                : others.stream().map(List::of).toList();
        for (List<KeyRole> group : ListCopies.without(groups, List::isEmpty)) {
            List<KeyRole> ends = Stream.concat(Stream.of(own), group.stream()).toList();
            Link link = link(source, roles(ends), ends, List.of());
            effectivity(source, link, List.of(Name.of(own.role() + "_hk")));
        }
    }

    /** Several rows for each key of a hub. */
    private void detail(SourceEvidence source, KeyRole key) {
        Source card = card(source);
        // Rows that no date or order tells apart all hold at once.
        boolean isSet = card.loadDate().equals(Source.LoadDate.BLANK) && card.orderBy() == null;
        satellite(source, fedHub(source, key), key.columns())
                .ifPresent(satellite -> put(
                        !isSet
                                ? satellite
                                : satellite
                                        .withKind(Satellite.Kind.MULTI_ACTIVE)
                                        .withActiveKeys(satellite.attributes().stream()
                                                .filter(attribute ->
                                                        source.keys().primary().contains(attribute.sourceColumn()))
                                                .map(Attribute::name)
                                                .toList())));
    }

    /** A row for each key of a link. */
    private void relationship(SourceEvidence source, List<KeyRole> ends, List<Name> used) {
        List<Name> primary = source.keys().primary();
        List<Name> dependent = ListCopies.without(
                primary.isEmpty() ? KeyGuesses.positions(source.profile()) : primary, used::contains);
        Link link = link(
                source,
                source.keys().equals(DeclaredKeys.NONE) ? roles(ends) : KeyGuesses.subjectOf(source.profile()),
                ends,
                dependent);
        // A table without a primary key may repeat its foreign ones.
        boolean repeats = primary.isEmpty() && !source.keys().foreign().isEmpty();
        satellite(source, link, Stream.concat(used.stream(), dependent.stream()).toList())
                .ifPresent(satellite -> put(repeats ? satellite.withKind(Satellite.Kind.MULTI_ACTIVE) : satellite));
        effectivity(source, link, List.of());
    }

    /** A table without load dates is read whole, so a key that it lacks is gone. */
    private void readInFull(SourceProfile profile) {
        Named.find(model.sources(), profile.source())
                .filter(card -> !card.table().isEmpty()
                        && card.loadDate().equals(Source.LoadDate.BLANK)
                        && card.deletion().isBlank()
                        && card.where().isBlank()
                        && card.orderBy() == null)
                .ifPresent(card -> put(card.withDelivery(Source.Delivery.FULL)
                        .withAllowEmpty(card.allowEmpty() || profile.rows() == 0)));
    }

    private void effectivity(SourceEvidence source, Link link, List<Name> drivingKey) {
        if (card(source).delivery() == Source.Delivery.FULL) {
            put(satelliteOf(source, link, "eff_" + link.name().without("lnk_"))
                    .withKind(Satellite.Kind.EFFECTIVITY)
                    .withDrivingKey(drivingKey));
        }
    }

    private Hub fedHub(SourceEvidence source, KeyRole key) {
        Hub hub = hub(key);
        Hub fed = hub.withFeeds(ListCopies.plus(hub.feeds(), new Hub.Feed(source.source(), columns(key, hub), "")));
        put(fed);
        return fed;
    }

    private Hub hub(KeyRole key) {
        String wanted = StringUtils.left("hub_" + key.thing(), LONGEST_NAME);
        Optional<Hub> known = model.hubs().stream()
                .filter(hub -> hub.keyNames().size() == key.columns().size()
                        && (KeyGuesses.thingOf(hub).equals(key.thing())
                                || hub.name().folded().equals(wanted)))
                .findFirst();
        if (known.isPresent()) {
            return known.get();
        }
        boolean saysWhat = key.columns().size() > 1
                || (key.role().equals(key.thing()) && !key.columns().equals(Name.listOf("id")));
        Hub hub = Hub.BLANK
                .withName(name(wanted))
                .withKeyNames(
                        saysWhat
                                ? key.columns().stream()
                                        .map(NewNames::identifier)
                                        .toList()
                                : Name.listOf(key.thing() + "_id"));
        put(hub);
        return hub;
    }

    private Link link(SourceEvidence source, String about, List<KeyRole> keys, List<Name> positions) {
        Set<Name> columns = new HashSet<>();
        List<Link.End> ends = new ArrayList<>();
        List<KeyColumns> feed = new ArrayList<>();
        for (KeyRole key : keys) {
            Hub hub = hub(key);
            Name end = NewNames.claim(Name.of(key.role() + "_hk"), columns);
            ends.add(new Link.End(end, hub.name()));
            feed.add(new KeyColumns(end, columns(key, hub)));
        }
        List<Name> dependent = new ArrayList<>();
        for (Name position : positions) {
            Name name = NewNames.claim(NewNames.identifier(position), columns);
            dependent.add(name);
            feed.add(new KeyColumns(name, name.equals(position) ? List.of() : List.of(position)));
        }
        // Two tables that relate the same things mean two relationships, as a wish list and a basket do.
        Link link = model.links().stream()
                .filter(known -> source.keys().equals(DeclaredKeys.NONE)
                        && Set.copyOf(known.ends()).equals(Set.copyOf(ends))
                        && known.dependentKeyNames().equals(dependent)
                        && known.attributes().isEmpty())
                .findFirst()
                .orElseGet(() ->
                        Link.BLANK.withName(name("lnk_" + about)).withEnds(ends).withDependentKeyNames(dependent));
        link = link.withFeeds(ListCopies.plus(
                link.feeds(),
                new Link.Feed(
                        source.source(),
                        ListCopies.without(feed, key -> key.columns().isEmpty()),
                        "")));
        put(link);
        return link;
    }

    /** Of the columns that are no keys. Empty if there are none. */
    private Optional<Satellite> satellite(SourceEvidence source, TableCard parent, List<Name> keys) {
        Source card = card(source);
        List<@Nullable Name> bookkeeping = Arrays.asList(
                card.loadDate().column(), card.orderBy(), card.recordSource().column(), Source.OPERATION);
        List<Name> columns = ListCopies.without(
                Named.names(source.profile().columns()), name -> keys.contains(name) || bookkeeping.contains(name));
        if (columns.isEmpty()) {
            return Optional.empty();
        }
        Name about = parent.name().without("hub_", "lnk_");
        String subject = KeyGuesses.subjectOf(source.profile());
        Satellite satellite = satelliteOf(
                source,
                parent,
                parent instanceof Link || subject.contains(about.folded())
                        ? "sat_" + subject
                        : "sat_" + about + "_" + subject);
        return Optional.of(NewColumns.addedTo(satellite, columns, model));
    }

    private Satellite satelliteOf(SourceEvidence source, TableCard parent, String name) {
        return Satellite.BLANK.withName(name(name)).withParent(parent.name()).withSource(source.source());
    }

    private Source card(SourceEvidence source) {
        return Named.find(model.sources(), source.source()).orElse(Source.BLANK);
    }

    private void put(Card card) {
        model = (VaultModel) model.withCard(card);
    }

    private static String roles(List<KeyRole> keys) {
        return keys.stream().map(KeyRole::role).collect(joining("_"));
    }

    private static List<Name> columnsOf(Stream<KeyRole> keys) {
        return keys.flatMap(key -> key.columns().stream()).toList();
    }

    private static List<Name> columns(KeyRole key, Hub hub) {
        return hub.keyNames().equals(key.columns()) ? List.of() : key.columns();
    }

    private Name name(String wanted) {
        return NewNames.claim(Name.of(StringUtils.left(wanted, LONGEST_NAME)), taken);
    }
}
