package org.vaultwright.core.plan;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.ResolvedCard;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.Scd2Table;
import org.vaultwright.core.resolved.Table;
import org.vaultwright.core.resolved.TableLists;
import org.vaultwright.core.resolved.VaultTable;

/**
 * The tables that a run loads, and the sources that it reads for them.
 *
 * @param cards all of the targets' unless the options name a table or a source
 */
public record LoadSelection(Set<CardId> cards, boolean isWhole) {
    public static LoadSelection of(List<ResolvedModel> targets, UpdateOptions options) {
        List<ResolvedModel> loaded =
                targets.stream().filter(ResolvedModel::isLoaded).toList();
        List<ResolvedCard> all =
                loaded.stream().flatMap(model -> model.cards().stream()).toList();
        Stream<ResolvedCard> chosen = all.stream();
        if (options.correction() != null) {
            chosen = chosen.filter(card -> !(card instanceof ResolvedSource source) || isReadBy(options, source, all));
        }
        if (options.table() != null) {
            chosen = chosen.filter(among(needs(all, options.table())));
        }
        if (options.source() != null) {
            chosen = chosen.filter(among(fedBy(all, options.source())));
        }
        return new LoadSelection(
                chosen.map(ResolvedCard::id).collect(toSet()), options.table() == null && options.source() == null);
    }

    public boolean has(ResolvedCard card) {
        return cards.contains(card.id());
    }

    /** Whether the run does anything in this model. */
    public boolean touches(ResolvedModel model) {
        return model.isLoaded() && (isWhole || model.tables().stream().anyMatch(this::has));
    }

    /** A correction mustn't fail for a file that it doesn't need. Of a table or a query it needs the types. */
    private static boolean isReadBy(UpdateOptions options, ResolvedSource source, List<ResolvedCard> all) {
        return source.connection().isPresent()
                || TableLists.ofType(ResolvedSource.class, all).stream()
                        .filter(main -> options.restating(main).isPresent())
                        .anyMatch(main -> main.id().equals(source.id())
                                || source.name().equals(main.card().history()));
    }

    private static Predicate<ResolvedCard> among(Stream<CardId> cards) {
        Set<CardId> ids = cards.collect(toSet());
        return card -> ids.contains(card.id());
    }

    private static Stream<CardId> needs(List<ResolvedCard> all, Name name) {
        List<Table> tables = TableLists.withUpstream(named(Table.class, all, name));
        Stream<CardId> sources =
                TableLists.ofType(VaultTable.class, tables).stream().flatMap(LoadSelection::sourcesOf);
        Stream<CardId> queries = TableLists.ofType(Scd2Table.class, tables).stream()
                .flatMap(table -> table.card().inputs().stream()
                        .map(input -> new CardId(table.home().file(), input.name())));
        return Stream.of(tables.stream().map(Table::id), sources, queries).flatMap(ids -> ids);
    }

    /** Later layers wait for a whole run, since a PIT snapshot of half the sources would last. */
    private static Stream<CardId> fedBy(List<ResolvedCard> all, Name name) {
        List<CardId> sources = named(ResolvedSource.class, all, name).stream()
                .map(ResolvedCard::id)
                .toList();
        Stream<CardId> tables = TableLists.ofType(VaultTable.class, all).stream()
                .filter(table -> sourcesOf(table).anyMatch(sources::contains))
                .map(Table::id);
        return Stream.concat(sources.stream(), tables);
    }

    private static Stream<CardId> sourcesOf(VaultTable table) {
        return table.sources().stream()
                .map(source -> new CardId(table.home().file(), CardKind.SOURCE.layoutKey(source)));
    }

    private static <T extends ResolvedCard> List<T> named(Class<T> kind, List<ResolvedCard> all, Name name) {
        return TableLists.ofType(kind, all).stream()
                .filter(card -> card.name().equals(name))
                .toList();
    }
}
