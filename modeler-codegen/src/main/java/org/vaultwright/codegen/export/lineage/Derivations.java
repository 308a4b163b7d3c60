package org.vaultwright.codegen.export.lineage;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.vaultwright.codegen.export.lineage.Derivation.Kind;
import org.vaultwright.core.model.Calculation;
import org.vaultwright.core.model.SqlText;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.resolved.CalculatedColumn;
import org.vaultwright.core.resolved.CalculatedTable;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.Column.Origin;
import org.vaultwright.core.resolved.DeletionRule;
import org.vaultwright.core.resolved.DimensionTable;
import org.vaultwright.core.resolved.FactTable;
import org.vaultwright.core.resolved.HubDimension;
import org.vaultwright.core.resolved.HubOrLink;
import org.vaultwright.core.resolved.ReferenceDimension;
import org.vaultwright.core.resolved.ResolvedCard;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.ResolvedSourceQuery;
import org.vaultwright.core.resolved.ResolvedSqlTable;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.Scd2Table;
import org.vaultwright.core.resolved.SnapshotTable;
import org.vaultwright.core.resolved.Timeline;
import org.vaultwright.core.resolved.VaultTable;

/** Says how the columns of one card are made. */
record Derivations(ResolvedProject project, ResolvedModel model, ResolvedCard card, QueryColumns queries) {
    Derivation of(Column column) {
        Optional<String> sql = expression(column.name());
        if (sql.isPresent()) {
            return new Derivation(
                    Kind.CALCULATED, named(card, sql.get(), column.name()).toList(), sql.get());
        }
        if (card instanceof ResolvedSource) {
            return Derivation.of(Kind.DELIVERED, Stream.empty());
        }
        if (card instanceof ResolvedSqlTable || card instanceof ResolvedSourceQuery) {
            return Named.find(queries.of(card), column.name())
                    .filter(output -> !output.inputs().isEmpty())
                    .map(output ->
                            Derivation.of(output.isCopy() ? Kind.COPIED : Kind.QUERIED, output.inputs().stream()))
                    .orElseGet(() -> Derivation.of(Kind.UNTRACED, Stream.empty()));
        }
        if (!column.origins().isEmpty()) {
            return Derivation.of(kind(column), column.origins().stream());
        }
        Derivation decided =
                Derivation.of(column.role() == Column.Role.HASH_DIFF ? Kind.HASHED : Kind.DECIDED, deciding(column));
        return decided.inputs().isEmpty() ? Derivation.of(Kind.GENERATED, Stream.empty()) : decided;
    }

    private Kind kind(Column column) {
        if (card instanceof Scd2Table table) {
            return Named.find(table.timeline().targets(), column.name())
                    .filter(Timeline.Target::isShared)
                    .map(target -> target.isRanked() ? Kind.RANKED : Kind.LATEST)
                    .orElse(Kind.COPIED);
        }
        boolean hashedHere =
                card instanceof HubOrLink || (card instanceof DimensionTable dimension && dimension.keepsHistory());
        return hashedHere && column.isHash() ? Kind.HASHED : Kind.COPIED;
    }

    private Optional<String> expression(Name column) {
        if (card instanceof ResolvedSource source) {
            return Named.find(source.card().derived(), column).map(Calculation::sql);
        }
        return calculations().stream()
                .filter(each -> each.column().name().equals(column))
                .map(CalculatedColumn::sql)
                .findFirst();
    }

    private List<CalculatedColumn> calculations() {
        return card instanceof CalculatedTable table ? table.calculations() : List.of();
    }

    /** The columns behind one that the resolver gives no origin. */
    private Stream<Origin> deciding(Column column) {
        Column.Role role = column.role();
        boolean bounds = role == Column.Role.VALID_FROM || role == Column.Role.VALID_TO;
        if (card instanceof SatelliteTable satellite && role == Column.Role.HASH_DIFF) {
            return satellite.attributes().stream().map(field -> new Origin(card.id(), field.name()));
        }
        if (card instanceof VaultTable table && model instanceof ResolvedVault vault) {
            return table.sources().stream().map(vault::source).flatMap(source -> inSource(source, column, bounds));
        }
        if (card instanceof Scd2Table table && bounds) {
            return takingEffect(table.timeline());
        }
        if (card instanceof HubDimension dimension && bounds) {
            return dimension
                    .scd2()
                    .map(table ->
                            Stream.of(new Origin(table.id(), table.span().from().name())))
                    .orElseGet(() -> takingEffect(dimension.timeline()));
        }
        if (card instanceof HubDimension dimension && column.equals(dimension.key())) {
            return Stream.of(
                    new Origin(dimension.hub().id(), dimension.hub().hashKey().name()));
        }
        if (card instanceof ReferenceDimension dimension && column.equals(dimension.key())) {
            return dimension.businessKeys().stream().flatMap(key -> key.origins().stream());
        }
        if (card instanceof HubDimension dimension && column.equals(DeletionRule.IS_DELETED)) {
            return dimension.deletions().stream().flatMap(DeletionRule::origins);
        }
        return card instanceof FactTable fact ? inFact(fact, column) : Stream.empty();
    }

    /** What it computes by itself: whether a row is deleted, and the key of a day. */
    private static Stream<Origin> inFact(FactTable fact, Column column) {
        return column.equals(DeletionRule.IS_DELETED)
                ? fact.deletions().stream().flatMap(DeletionRule::origins)
                : fact.pointers().stream()
                        .filter(pointer -> pointer.column().equals(column))
                        .flatMap(pointer -> Stream.ofNullable(pointer.at()))
                        .flatMap(at -> at.column().origins().stream());
    }

    private Stream<Origin> inSource(ResolvedSource source, Column column, boolean bounds) {
        if (column.equals(SatelliteTable.IS_DELETED) || column.equals(SatelliteTable.IS_ACTIVE)) {
            return named(source, source.card().deletion(), Name.EMPTY);
        }
        TypedColumn from = column.role() == Column.Role.RECORD_SOURCE ? source.recordSource() : null;
        if (bounds || column.role() == Column.Role.LOAD_DATE) {
            from = card instanceof SnapshotTable snapshot && snapshot.updatedAt() != null
                    ? snapshot.updatedAt()
                    : source.loadDate();
        }
        return Stream.ofNullable(from).map(found -> new Origin(source.id(), found.name()));
    }

    private static Stream<Origin> takingEffect(Timeline timeline) {
        return timeline.inputs().stream()
                .map(input -> new Origin(input.history().id(), input.effective().name()));
    }

    private Stream<Origin> named(ResolvedCard owner, String sql, Name itself) {
        return Named.names(ColumnLineage.columnsOf(project, owner)).stream()
                .filter(name -> !name.equals(itself) && SqlText.names(sql, name))
                .map(name -> new Origin(owner.id(), name));
    }
}
