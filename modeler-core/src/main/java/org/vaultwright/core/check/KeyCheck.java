package org.vaultwright.core.check;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.Link;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.Feed;
import org.vaultwright.core.resolved.HubOrLink;
import org.vaultwright.core.resolved.HubTable;
import org.vaultwright.core.resolved.LinkTable;
import org.vaultwright.core.resolved.LoadedColumn;
import org.vaultwright.core.resolved.ReferenceTable;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.SnapshotTable;
import org.vaultwright.core.resolved.Table;
import org.vaultwright.core.resolved.TableLists;

/** Hubs, links and reference tables have keys, and something that brings them. */
final class KeyCheck implements Check<ResolvedProject> {
    @Override
    public void examine(ResolvedProject project, Consumer<Finding> found) {
        Set<CardId> fedByOthers = project.models().stream()
                .filter(ResolvedVault.class::isInstance)
                .flatMap(model -> TableLists.ofType(HubOrLink.class, model.linked()).stream())
                .filter(table -> !table.feeds().isEmpty())
                .map(Table::id)
                .collect(toSet());
        for (ResolvedModel model : project.models()) {
            if (model instanceof ResolvedVault vault) {
                examine(vault, fedByOthers, found);
            }
        }
    }

    private static void examine(ResolvedVault vault, Set<CardId> fedByOthers, Consumer<Finding> found) {
        for (HubTable hub : vault.all(HubTable.class)) {
            if (hub.businessKeys().isEmpty()) {
                found.accept(Finding.error(
                        "DV020",
                        hub.place().at("businessKeys"),
                        "%s has no business key. Set 'businessKeys'.",
                        hub.name()));
            } else if (hub.card().feeds().isEmpty()) {
                fed(hub, fedByOthers, found);
            }
        }
        vault.all(LinkTable.class).forEach(link -> link(link, fedByOthers, found));
        for (ReferenceTable reference : vault.all(ReferenceTable.class)) {
            if (reference.keys().isEmpty()) {
                found.accept(Finding.error(
                        "DV020", reference.place().at("keys"), "%s has no key. Set 'keys'.", reference.name()));
            }
            exact(reference, reference.keys(), found);
        }
        vault.all(SnapshotTable.class).forEach(snapshot -> exact(snapshot, snapshot.uniqueKey(), found));
    }

    private static void link(LinkTable link, Set<CardId> fedByOthers, Consumer<Finding> found) {
        Link card = link.card();
        if (card.ends().isEmpty()
                || card.ends().size()
                                + card.dependentKeyNames().size()
                                + card.attributes().size()
                        < 2) {
            found.accept(Finding.error(
                    "DV021",
                    link.place().at("ends"),
                    "%s links nothing. Give it two ends, or an end and a dependent key.",
                    link.name()));
        } else if (card.feeds().isEmpty()) {
            fed(link, fedByOthers, found);
        }
        for (Feed.OfLink feed : link.feeds()) {
            long different = IntStream.range(0, link.ends().size())
                    .mapToObj(i ->
                            List.of(link.ends().get(i).hub().name(), feed.ends().get(i)))
                    .distinct()
                    .count();
            if (different < link.ends().size()) {
                found.accept(Finding.warning(
                        "DV023",
                        link.place().at("feeds"),
                        "Two ends of %s read the same columns of %s, so each key is linked to itself. Name each end's columns under 'keys'.",
                        link.name(),
                        feed.source()));
            }
        }
    }

    private static void fed(HubOrLink table, Set<CardId> fedByOthers, Consumer<Finding> found) {
        if (table.feeds().isEmpty() && !table.conventions().external() && !fedByOthers.contains(table.id())) {
            found.accept(Finding.warning(
                    "DV022",
                    table.place().at("feeds"),
                    "Nothing brings keys to %s, so it stays empty. Add a feed.",
                    table.name()));
        }
    }

    private static void exact(Table table, List<LoadedColumn> keys, Consumer<Finding> found) {
        keys.stream()
                .filter(key -> key.column().type().equals(DataType.DOUBLE))
                .forEach(key -> found.accept(Finding.error(
                        "DV005",
                        table.place(),
                        "%s.%s is a double, which can't be a key. Declare it as an integer, a decimal or text.",
                        table.name(),
                        key.name())));
    }
}
