package org.vaultwright.core.edit;

import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.Dimension;
import org.vaultwright.core.model.Fact;
import org.vaultwright.core.model.Hub;
import org.vaultwright.core.model.KeyColumns;
import org.vaultwright.core.model.Link;
import org.vaultwright.core.model.Model;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.Scd2;
import org.vaultwright.core.model.Snapshot;
import org.vaultwright.core.model.TableCard;
import org.vaultwright.core.model.VaultModel;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.ColumnRef;
import org.vaultwright.core.model.value.Name;

/** Takes columns from one card, and from the settings that name them in every model that reads it. */
record ColumnRemoval(Card table, Collection<Name> columns) {
    Project in(Project project, Path file) {
        RelatedModels family = new RelatedModels(project, file);
        Model model = family.model().withCard(own());
        if (model instanceof VaultModel vault && table instanceof Link link) {
            model = withoutKeyParts(vault, link.name(), columns::contains);
        } else if (model instanceof VaultModel vault && table instanceof Hub hub) {
            model = withoutBusinessKeys(vault, hub);
        }
        return new RelatedModels(project.withModel(file, model), file)
                .change((path, each) ->
                        !path.equals(file) && each.card(table.layoutKey()).isPresent()
                                ? each
                                : each.withCards(ListCopies.each(each.cards(), this::reader)));
    }

    /** Takes ends or dependent keys from a link, its feeds and its satellites. */
    static VaultModel withoutKeyParts(VaultModel vault, Name link, Predicate<Name> goes) {
        VaultModel changed = withLinkKeys(vault, link, keys -> ListCopies.without(keys, key -> goes.test(key.name())));
        return changed.withLinks(ListCopies.named(
                        changed.links(),
                        link,
                        same -> same.withEnds(ListCopies.without(same.ends(), end -> goes.test(end.name())))
                                .withDependentKeyNames(ListCopies.without(same.dependentKeyNames(), goes))))
                .withSatellites(satellitesOf(
                        changed,
                        link,
                        satellite -> satellite.withDrivingKey(ListCopies.without(satellite.drivingKey(), goes))));
    }

    private Card own() {
        Card card = new ColumnLists(this::rest).in(table);
        if (card instanceof Satellite satellite) {
            card = satellite.withActiveKeys(rest(satellite.activeKeys()));
        } else if (card instanceof Snapshot snapshot) {
            card = snapshot.withCheckColumns(rest(snapshot.checkColumns()))
                    .withExceptColumns(rest(snapshot.exceptColumns()));
        }
        return card instanceof TableCard stored
                ? stored.storedAs(
                        stored.options().withClusterBy(rest(stored.options().clusterBy())))
                : card;
    }

    private Card reader(Card card) {
        if (card instanceof Scd2 scd2) {
            return scd2.withMappings(ListCopies.without(scd2.mappings(), mapping -> isMeant(mapping.from())));
        } else if (card instanceof Dimension dimension) {
            return dimension.withAttributes(ListCopies.without(dimension.attributes(), pick -> isMeant(pick.from())));
        }
        return card instanceof Fact fact
                ? fact.withMeasures(ListCopies.without(fact.measures(), pick -> isMeant(pick.from())))
                : card;
    }

    /** Whatever lists a source's column for each business key loses those at the same positions. */
    private VaultModel withoutBusinessKeys(VaultModel vault, Hub hub) {
        List<Name> keys = hub.keyNames();
        UnaryOperator<List<Name>> kept = feeding -> IntStream.range(0, feeding.size())
                .filter(i -> i >= keys.size() || !columns.contains(keys.get(i)))
                .mapToObj(feeding::get)
                .toList();
        VaultModel changed = vault.withHubs(ListCopies.named(
                        vault.hubs(),
                        hub.name(),
                        same -> same.withKeyNames(rest(keys))
                                .withFeeds(ListCopies.each(
                                        same.feeds(),
                                        feed -> new Hub.Feed(
                                                feed.source(), kept.apply(feed.keys()), feed.description())))))
                .withSatellites(satellitesOf(
                        vault,
                        hub.name(),
                        satellite -> satellite.withKeys(new Satellite.Keys(
                                kept.apply(satellite.keys().ofHub()),
                                satellite.keys().ofLink()))));
        for (Link link : vault.links()) {
            changed = withLinkKeys(
                    changed,
                    link.name(),
                    parts -> ListCopies.where(
                            parts,
                            part -> link.hasEnd(part.name(), hub.name()),
                            part -> new KeyColumns(part.name(), kept.apply(part.columns()))));
        }
        return changed;
    }

    private static VaultModel withLinkKeys(VaultModel vault, Name link, UnaryOperator<List<KeyColumns>> change) {
        return vault.withLinks(ListCopies.named(vault.links(), link, same -> KeyChange.withFeedKeys(same, change)))
                .withSatellites(satellitesOf(
                        vault,
                        link,
                        satellite -> satellite.withKeys(new Satellite.Keys(
                                satellite.keys().ofHub(),
                                change.apply(satellite.keys().ofLink())))));
    }

    private static List<Satellite> satellitesOf(VaultModel vault, Name parent, UnaryOperator<Satellite> change) {
        return ListCopies.where(vault.satellites(), satellite -> parent.equals(satellite.parent()), change);
    }

    private List<Name> rest(List<Name> names) {
        return ListCopies.without(names, columns::contains);
    }

    private boolean isMeant(Name qualified) {
        return ColumnRef.parse(qualified.text())
                .filter(ref -> ref.table().equals(table.layoutKey()) && columns.contains(ref.column()))
                .isPresent();
    }
}
