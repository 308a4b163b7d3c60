package org.vaultwright.codegen.export.lineage;

import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.Column.Origin;
import org.vaultwright.core.resolved.ResolvedCard;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.ResolvedSourceQuery;
import org.vaultwright.core.resolved.ResolvedSqlTable;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.VaultTable;
import org.vaultwright.core.source.SourceExpressions;

/** Where each column of some models comes from, and what is made of it. */
public final class ColumnLineage {
    private final ResolvedProject project;
    private final QueryColumns queries = new QueryColumns();
    private final Map<CardId, ResolvedCard> cards = new LinkedHashMap<>();
    private final Map<Origin, Derivation> derivations = new HashMap<>();
    private final Map<Origin, List<Origin>> uses = new HashMap<>();
    private final Map<CardId, List<ResolvedCard>> inputs = new HashMap<>();
    private final Map<CardId, List<ResolvedCard>> readers = new HashMap<>();

    /** {@code models} must include all that they read. */
    public ColumnLineage(ResolvedProject project, List<ResolvedModel> models) {
        this.project = project;
        models.forEach(model -> model.cards().forEach(card -> add(model, card)));
        for (ResolvedModel model : models) {
            if (model instanceof ResolvedVault vault) {
                vault.sharedWith(vault.tables()).forEach(table -> addFeeds(vault, table));
            }
        }
    }

    /** Adds what a vault brings to a hub or a link of one that it uses. */
    private void addFeeds(ResolvedVault vault, VaultTable shared) {
        for (Column column : shared.columns()) {
            Origin own = new Origin(shared.id(), column.name());
            Derivation known = of(own);
            Derivation added = new Derivations(project, vault, shared, queries).of(column);
            List<Origin> fresh = added.inputs().stream()
                    .filter(not(known.inputs()::contains))
                    .toList();
            if (!fresh.isEmpty()) {
                derivations.put(
                        own, Derivation.of(added.kind(), Stream.concat(known.inputs().stream(), fresh.stream())));
                fresh.forEach(input ->
                        uses.computeIfAbsent(input, key -> new ArrayList<>()).add(own));
            }
        }
        for (Name name : shared.sources()) {
            inputs.computeIfAbsent(shared.id(), key -> new ArrayList<>()).add(vault.source(name));
            readers.computeIfAbsent(vault.source(name).id(), key -> new ArrayList<>())
                    .add(card(shared.id()));
        }
    }

    private void add(ResolvedModel model, ResolvedCard card) {
        cards.put(card.id(), card);
        // Until an SQL table has been built, only its query tells its columns.
        List<Column> columns =
                card instanceof ResolvedSqlTable && card.columns().isEmpty()
                        ? queries.of(card).stream()
                                .map(output -> Column.of(output.name(), DataType.TEXT, Column.Role.ATTRIBUTE))
                                .toList()
                        : columns(card);
        for (Column column : columns) {
            Origin own = new Origin(card.id(), column.name());
            Derivation derivation = new Derivations(project, model, card, queries).of(column);
            derivations.put(own, derivation);
            derivation
                    .inputs()
                    .forEach(input -> uses.computeIfAbsent(input, key -> new ArrayList<>())
                            .add(own));
        }
        List<ResolvedCard> read = new ArrayList<>(card.reads());
        if (card instanceof VaultTable table && model instanceof ResolvedVault vault) {
            table.sources().forEach(source -> read.add(vault.source(source)));
        }
        inputs.put(card.id(), read);
        read.forEach(input ->
                readers.computeIfAbsent(input.id(), key -> new ArrayList<>()).add(card));
    }

    /** Whether it is written in SQL that couldn't be parsed, or that names no column. */
    boolean isOpaque(ResolvedCard card) {
        return (card instanceof ResolvedSqlTable || card instanceof ResolvedSourceQuery)
                && queries.of(card).isEmpty();
    }

    public ResolvedCard card(CardId id) {
        return requireNonNull(cards.get(id));
    }

    public List<Column> columns(ResolvedCard card) {
        return columnsOf(project, card);
    }

    /** A source's include those that were found in it and that only its expressions read. */
    static List<Column> columnsOf(ResolvedProject project, ResolvedCard card) {
        if (!(card instanceof ResolvedSource source)) {
            return card.columns();
        }
        List<Column> needed = source.columns();
        Stream<Column> others = project.surroundings().discovered().getOrDefault(card.id(), List.of()).stream()
                .filter(found -> Named.find(needed, found.name()).isEmpty()
                        && SourceExpressions.read(source.card(), found.name()))
                .map(Column::attribute);
        return Stream.concat(needed.stream(), others).toList();
    }

    public Derivation of(Origin column) {
        return derivations.getOrDefault(column, Derivation.of(Derivation.Kind.DELIVERED, Stream.empty()));
    }

    /** The columns that are made directly of this one. */
    public List<Origin> usesOf(Origin column) {
        return uses.getOrDefault(column, List.of());
    }

    /** The tables and sources that a card reads. */
    public List<ResolvedCard> inputsOf(ResolvedCard card) {
        return inputs.getOrDefault(card.id(), List.of());
    }

    public List<ResolvedCard> readersOf(ResolvedCard card) {
        return readers.getOrDefault(card.id(), List.of());
    }
}
