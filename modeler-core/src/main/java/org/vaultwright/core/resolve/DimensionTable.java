package org.vaultwright.core.resolve;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.vaultwright.core.model.DataType;
import org.vaultwright.core.model.Dimension;
import org.vaultwright.core.model.Materialize;
import org.vaultwright.core.model.Name;
import org.vaultwright.core.model.Named;

/** A dimension. Its attributes come from its hub and that hub's satellites, or from its hub and one SCD2 table. */
public record DimensionTable(
        Home home,
        Dimension card,
        HubTable hub,
        Column key,
        List<Picked> attributes,
        List<Computed> calculations,
        Materialize materialize)
        implements Calculated {
    public static final Column VERSION = Column.of(Name.of("version"), DataType.INTEGER, Column.Role.ORDER);
    public static final Column IS_CURRENT =
            Column.of(SatelliteTable.IS_CURRENT, DataType.BOOLEAN, Column.Role.CALCULATION);

    public boolean keepsHistory() {
        return card.type() == 2;
    }

    public boolean hasSequenceKeys() {
        return !key.isHash();
    }

    public List<Column> businessKeys() {
        return hub.businessKeys().stream()
                .map(column -> column.carried(hub.id()))
                .toList();
    }

    public Optional<Scd2Table> scd2() {
        return Tables.ofType(Scd2Table.class, reads()).stream().findFirst();
    }

    public Optional<IdentityMapTable> identityMap() {
        return scd2().map(table -> table.timeline().identityMap());
    }

    /** How the satellites of its historized attributes merge, by load date, into versions. */
    public Timeline timeline() {
        List<Picked> historized =
                attributes.stream().filter(Picked::isHistorized).toList();
        List<Timeline.Input> inputs =
                Tables.ofType(
                                SatelliteTable.class,
                                Tables.distinct(historized.stream().map(Picked::table)))
                        .stream()
                        .map(Timeline.Input::byLoadDate)
                        .toList();
        List<Timeline.Target> targets = historized.stream()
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
        Columns columns = Columns.of(key)
                .and(businessKeys())
                .and(Picked.columns(attributes))
                .and(Computed.columns(calculations));
        return (keepsHistory() ? columns.and(VERSION, Span.DEFAULT.from(), Span.DEFAULT.to(), IS_CURRENT) : columns)
                .list();
    }

    @Override
    public List<Table> reads() {
        return Tables.distinct(Stream.concat(Stream.of(hub), attributes.stream().map(Picked::table)));
    }
}
