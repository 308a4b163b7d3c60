package org.vaultwright.codegen.derived;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.Scd2Source;
import org.vaultwright.core.resolved.Timeline;

/**
 * When the rows of an input's status satellite take effect. A deletion always follows the rows that were delivered
 * before it, and a status the one before it, so that no delivered row vanishes and a key that returns is back.
 */
record StatusTimes(
        TimelineColumns columns, TableLocator locator, KeyFilter keys, String endOfTime, Timeline.Input input) {

    /** Adds the steps that it needs, and gives a query with {@code vw_raw, vw_at, vw_deleted}. */
    String addTo(With with) {
        String statuses = statuses();
        if (input.effective().role() == Column.Role.LOAD_DATE && !sharesOrder()) {
            return statuses;
        }
        int number = columns.number(input);
        String deliveries = with.step(
                "deliveries_" + number,
                "the rows of %s and of %s, as they were delivered".formatted(input.name(), status().name()),
                Sql.unionAll(List.of(statuses, rows())));
        String followed = with.step(
                "followed_" + number,
                "the last moment at which a row takes effect that was delivered earlier",
                Sql.of("""
                        select d.*,
                          {followed}
                        from {deliveries} d
                        """).with("followed", Sql.list(earlierRows())).with("deliveries", deliveries));
        String own = with.step(
                "statuses_" + number,
                "a deletion comes at least a microsecond after that",
                Sql.of("""
                        select vw_raw, vw_deleted, row_number() over (partition by vw_raw order by vw_loaded, vw_deleted) as vw_number,
                          case when vw_deleted then greatest(vw_at, {after}) else vw_at end as vw_earliest
                        from {followed}
                        where vw_deleted is not null
                        """)
                        .with("after", after("vw_by_date") + (sharesOrder() ? ", " + after("vw_by_order") : ""))
                        .with("followed", followed));
        String floor = "max(%s)\n  over (partition by vw_raw order by vw_number rows unbounded preceding)"
                .formatted(dialect().plusMicroseconds("vw_earliest", "-vw_number"));
        return "select vw_raw, vw_deleted, " + dialect().plusMicroseconds(floor, "vw_number") + " as vw_at\nfrom "
                + own;
    }

    /** Where either of two rows has no order value, their load dates decide. */
    private List<String> earlierRows() {
        String row =
                "max(case when vw_deleted is null%s then vw_at end)\n  over (partition by vw_raw order by %s, vw_deleted nulls last rows unbounded preceding)";
        String anyRow = row.formatted("", "vw_loaded");
        return sharesOrder()
                ? List.of(
                        "case when vw_order is null then %s\nelse %s end as vw_by_date"
                                .formatted(anyRow, row.formatted(" and vw_order is null", "vw_loaded")),
                        row.formatted(" and vw_order is not null", "vw_order nulls first") + " as vw_by_order")
                : List.of(anyRow + " as vw_by_date");
    }

    private String after(String moment) {
        return "coalesce(" + dialect().plusMicroseconds(moment, "1") + ", vw_at)";
    }

    private String statuses() {
        String loaded = InputRows.time(dialect(), status(), status().loadDate());
        String at = input.deletedAt()
                .map(column -> "coalesce(" + InputRows.time(dialect(), status(), column) + ", " + loaded + ")")
                .orElse(loaded);
        return select(status(), at, "is_deleted", "is_deleted is not null");
    }

    /** A row that never takes effect holds no deletion back. */
    private String rows() {
        String at = InputRows.effective(dialect(), input);
        return select(input.history(), at, dialect().nullOf(DataType.BOOLEAN), at + " < " + endOfTime);
    }

    private String select(Scd2Source history, String at, String deleted, String condition) {
        String hashKey = dialect().name(history.parent().hashKey().name());
        return Sql.of("""
                select {hashKey} as vw_raw, {at} as vw_at, {deleted} as vw_deleted, {loaded} as vw_loaded{order}
                from {table} s
                where {keys} and {condition}
                """)
                .with("hashKey", hashKey)
                .with("at", at)
                .with("deleted", deleted)
                .with("loaded", InputRows.time(dialect(), history, history.loadDate()))
                .with("order", sharesOrder() ? ", " + orderValue((SatelliteTable) history) + " as vw_order" : "")
                .with("table", locator.table(history))
                .with("keys", keys.realKey(history.parent().conventions(), hashKey))
                .with("condition", condition)
                .toString();
    }

    private String orderValue(SatelliteTable satellite) {
        Column order = requireNonNull(satellite.order()).column();
        String name = dialect().name(order.name());
        return order.type().equals(DataType.TEXT) ? dialect().byCodePoint(name) : name;
    }

    /** The order values of two sources say nothing about each other. */
    private boolean sharesOrder() {
        return input.history() instanceof SatelliteTable satellite
                && satellite.order() != null
                && status().order() != null
                && satellite.sources().equals(status().sources());
    }

    private SatelliteTable status() {
        return requireNonNull(input.deletedBy());
    }

    private Dialect dialect() {
        return columns.dialect();
    }
}
