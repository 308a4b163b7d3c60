package org.vaultwright.core.resolved;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.vaultwright.core.model.Dimension;
import org.vaultwright.core.model.Materialize;
import org.vaultwright.core.model.value.Named;

/**
 * A dimension whose attributes come from a hub and its satellites, or from a hub and one SCD2 table.
 *
 * @param deletions what fills its column {@code is_deleted}; with none, it has no such column
 */
public record HubDimension(
        ModelLocation home,
        Dimension card,
        HubTable hub,
        Column key,
        List<ResolvedPick> attributes,
        List<DeletionRule> deletions,
        List<CalculatedColumn> calculations,
        Materialize materialize)
        implements DimensionTable {
    @Override
    public boolean keepsHistory() {
        return card.type() == 2;
    }

    @Override
    public List<Column> businessKeys() {
        return hub.businessKeys().stream()
                .map(column -> column.carried(hub.id()))
                .toList();
    }

    /** The attributes whose change opens a version, if it is of type 2. */
    public List<ResolvedPick> historized() {
        return attributes.stream().filter(ResolvedPick::isHistorized).toList();
    }

    public Optional<Scd2Table> scd2() {
        return TableLists.ofType(Scd2Table.class, ResolvedPick.tables(attributes)).stream()
                .findFirst();
    }

    public Optional<IdentityMapTable> identityMap() {
        return scd2().map(table -> table.timeline().identityMap());
    }

    /** How the satellites of its historized attributes merge, by load date, into versions. */
    public Timeline timeline() {
        List<Timeline.Input> inputs =
                TableLists.ofType(SatelliteTable.class, ResolvedPick.tables(historized())).stream()
                        .map(Timeline.Input::byLoadDate)
                        .toList();
        List<Timeline.Target> targets = historized().stream()
                .map(picked -> Timeline.Target.of(
                        picked.column(),
                        Named.find(inputs, picked.table().name()).orElseThrow(),
                        picked.from(),
                        picked.place()))
                .toList();
        return new Timeline(hub, inputs, targets, null);
    }

    @Override
    public List<Column> columns() {
        return ColumnList.of(key)
                .and(businessKeys())
                .and(ResolvedPick.columns(attributes))
                .and(CalculatedColumn.columns(calculations))
                .and(
                        keepsHistory()
                                ? List.of(
                                        VERSION,
                                        ValidityColumns.DEFAULT.from(),
                                        ValidityColumns.DEFAULT.to(),
                                        IS_CURRENT)
                                : List.of())
                .and(deletions.isEmpty() ? List.of() : List.of(DeletionRule.IS_DELETED))
                .list();
    }

    @Override
    public List<Table> reads() {
        return TableLists.distinct(Stream.of(
                        Stream.<Table>of(hub),
                        attributes.stream().map(ResolvedPick::table),
                        deletions.stream().flatMap(DeletionRule::tables))
                .flatMap(tables -> tables));
    }
}
