package org.vaultwright.core.resolved;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.IdentityMap;
import org.vaultwright.core.model.Scd2;
import org.vaultwright.core.model.SourceCalendar;
import org.vaultwright.core.model.value.Name;

public record Scd2Table(
        ModelLocation home,
        Scd2 card,
        Timeline timeline,
        @Nullable SourceCalendar calendar,
        List<Column> businessKeys,
        List<CalculatedColumn> calculations,
        ValidityColumns span)
        implements CalculatedTable {
    public Column hashKey() {
        return timeline.parent().hashKey().carried(timeline.parent().id());
    }

    public Column recordSource() {
        return timeline.parent().conventions().recordSource();
    }

    /** The side table that lists the rows which its identity map holds back. */
    public Optional<Name> quarantine() {
        return Optional.ofNullable(timeline.identityMap())
                .filter(map -> map.card().unmapped() == IdentityMap.Unmapped.QUARANTINE)
                .map(map -> quarantineOf(name()));
    }

    public static Name quarantineOf(Name table) {
        return table.plus("_quarantine");
    }

    @Override
    public List<Column> columns() {
        return ColumnList.of(hashKey())
                .and(businessKeys)
                .and(timeline.targets().stream().map(Timeline.Target::column).toList())
                .and(CalculatedColumn.columns(calculations))
                .and(span.from(), span.to(), recordSource())
                .list();
    }

    @Override
    public List<Table> reads() {
        return timeline.reads();
    }

    @Override
    public List<Name> companions() {
        return quarantine().stream().toList();
    }
}
