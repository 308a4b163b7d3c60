package org.vaultwright.core.resolved;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;

/**
 * A satellite of any kind.
 *
 * @param feed null in an external vault
 * @param order the column that stores the source's {@code orderBy}; it may be an attribute or an extra as well
 */
public record SatelliteTable(
        ModelLocation home,
        Satellite card,
        HubOrLink parent,
        @Nullable Feed feed,
        List<LoadedColumn> attributes,
        List<LoadedColumn> extras,
        @Nullable LoadedColumn order,
        List<LoadedColumn> activeKeys,
        List<LinkTable.End> drivingKey)
        implements VaultTable, Scd2Source {
    public static final Column IS_DELETED = Column.of(Name.of("is_deleted"), DataType.BOOLEAN, Column.Role.ATTRIBUTE);
    public static final Column IS_ACTIVE = Column.of(Name.of("is_active"), DataType.BOOLEAN, Column.Role.ATTRIBUTE);

    /** What the history view adds. */
    public static final Name LOAD_END = Name.of("load_end_ts");

    public static final Name IS_CURRENT = Name.of("is_current");

    public Satellite.Kind kind() {
        return card.kind();
    }

    /** Whether it says which keys are gone. */
    public boolean tracksPresence() {
        return kind() == Satellite.Kind.STATUS || kind() == Satellite.Kind.EFFECTIVITY;
    }

    /** Whether each delivered row is about one member of a multi-active set. */
    public boolean takesMembers() {
        return card.rows() == Satellite.Rows.MEMBERS;
    }

    public Column hashKey() {
        return parent.hashKey().carried(parent.id());
    }

    public Optional<Column> hashDiff() {
        Name own = card.hashDiff();
        // No query of ours reads a hashdiff, so an external vault needn't have one.
        if (own == null && (attributes.size() < 2 || conventions().external())) {
            return Optional.empty();
        }
        return Optional.of(
                Column.of(own == null ? conventions().names().hashDiff() : own, DataType.TEXT, Column.Role.HASH_DIFF));
    }

    public Name historyView() {
        return name().plus("_history");
    }

    public Name currentView() {
        return name().plus("_current");
    }

    @Override
    public List<Column> payload() {
        return switch (kind()) {
            case STATUS -> List.of(IS_DELETED);
            case EFFECTIVITY -> List.of(IS_ACTIVE);
            case STANDARD, MULTI_ACTIVE, RECORD_TRACKING -> LoadedColumn.columns(attributes);
        };
    }

    @Override
    public VaultConventions conventions() {
        return parent.conventions();
    }

    @Override
    public List<Name> sources() {
        return feed == null ? List.of() : List.of(feed.source());
    }

    @Override
    public List<Column> columns() {
        return ColumnList.of(hashKey(), loadDate(), conventions().recordSource())
                .and(hashDiff())
                .and(payload())
                .and(LoadedColumn.columns(extras))
                .and(Optional.ofNullable(order)
                        .map(LoadedColumn::column)
                        .filter(column -> column.role() == Column.Role.ORDER))
                .and(conventions().runId())
                .list();
    }

    @Override
    public List<Table> reads() {
        return List.of(parent);
    }

    @Override
    public List<Name> companions() {
        return conventions().external() ? List.of() : List.of(historyView(), currentView());
    }
}
