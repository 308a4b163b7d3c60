package org.vaultwright.core.resolved;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.vaultwright.core.model.Dimension;
import org.vaultwright.core.model.Materialize;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;

/**
 * A dimension with a row for each day. A fact computes its key, so it is the dimension that reads the facts.
 *
 * @param covered the dates that give it the bounds which its card leaves open
 */
public record DateDimension(
        ModelLocation home,
        Dimension card,
        Column key,
        List<FactDate> covered,
        List<CalculatedColumn> calculations,
        Materialize materialize)
        implements DimensionTable {
    public record FactDate(FactTable fact, Column measure) {}

    /** What it says of a day. */
    public enum DayColumn {
        CALENDAR_DATE(DataType.DATE, "The day."),
        YEAR(DataType.INTEGER, ""),
        QUARTER(DataType.INTEGER, ""),
        MONTH(DataType.INTEGER, ""),
        MONTH_NAME(DataType.TEXT, ""),
        DAY(DataType.INTEGER, "The day of the month."),
        WEEKDAY(DataType.INTEGER, "Monday is 1."),
        WEEKDAY_NAME(DataType.TEXT, ""),
        IS_WEEKEND(DataType.BOOLEAN, "Saturday or Sunday."),
        ISO_YEAR(DataType.INTEGER, "The year to which its ISO week belongs."),
        ISO_WEEK(DataType.INTEGER, ""),
        FISCAL_YEAR(DataType.INTEGER, "Named for the year in which it ends."),
        FISCAL_QUARTER(DataType.INTEGER, "");

        @SuppressWarnings("ImmutableEnumChecker") // Its lists are empty and unmodifiable.
        private final Column column;

        DayColumn(DataType type, String description) {
            column = Column.of(Name.of(name().toLowerCase(Locale.ROOT)), type, Column.Role.ATTRIBUTE)
                    .describedAs(description);
        }

        public Column column() {
            return column;
        }
    }

    public DateDimension covering(List<FactTable> facts) {
        List<FactDate> dates = facts.stream()
                .filter(fact -> card.from() == null || card.to() == null)
                .flatMap(fact -> fact.pointers().stream()
                        .filter(pointer -> pointer.dimension().id().equals(id()))
                        .flatMap(pointer -> Stream.ofNullable(pointer.at()))
                        .map(at -> new FactDate(fact, at.column())))
                .toList();
        return new DateDimension(home, card, key, dates, calculations, materialize);
    }

    @Override
    public List<Column> businessKeys() {
        return List.of(DayColumn.CALENDAR_DATE.column());
    }

    @Override
    public boolean hasSequenceKeys() {
        return false;
    }

    @Override
    public List<Column> columns() {
        return ColumnList.of(key)
                .and(Stream.of(DayColumn.values()).map(DayColumn::column).toList())
                .and(CalculatedColumn.columns(calculations))
                .list();
    }

    @Override
    public List<Table> reads() {
        return TableLists.distinct(covered.stream().map(FactDate::fact));
    }
}
