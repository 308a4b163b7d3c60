package org.vaultwright.codegen.derived;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.codegen.derived.TimelineColumns.Slot;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.HubOrLink;
import org.vaultwright.core.resolved.Scd2Source;
import org.vaultwright.core.resolved.Timeline;
import org.vaultwright.core.resolved.Timeline.Input;

/** The first step of a timeline: the rows of all inputs in one shape, and the tests that leave some out. */
public record InputRows(TimelineColumns columns, TableLocator locator, KeyFilter keys) {
    /** Adds the step, with the columns {@code vw_raw, vw_input, vw_effective, vw_loaded} and the slots. */
    public String addTo(With with) {
        return with.step(
                "input_rows",
                "every input's rows, with the time at which they take effect",
                Sql.unionAll(
                        columns.timeline().inputs().stream().map(this::rowsOf).toList()));
    }

    public boolean hasCalendar() {
        return columns.timeline().inputs().stream().anyMatch(input -> input.system() != null);
    }

    /** The condition that a row of the step takes effect while its input counts. */
    public String isInWindow() {
        return Sql.or(columns.timeline().inputs().stream()
                .map(input -> input.system() == null
                        ? "vw_input = " + columns.number(input)
                        : "(vw_input = " + columns.number(input) + " and " + isOpen(input, "vw_effective") + ")")
                .toList());
    }

    /** A row's input by its name. */
    public String inputName() {
        return columns.timeline().inputs().stream()
                .map(input -> "when " + columns.number(input) + " then "
                        + columns.dialect().text(input.name().text()))
                .collect(joining(" ", "case vw_input ", " end"));
    }

    String isOpen(Input input, String moment) {
        List<String> windows = input.windows().stream()
                .map(window -> Stream.concat(bound(moment + " >= ", window.from()), bound(moment + " < ", window.to()))
                        .reduce((from, to) -> "(" + from + " and " + to + ")")
                        .orElse("true"))
                .toList();
        return windows.size() == 1 ? windows.get(0) : Sql.or(windows);
    }

    private Stream<String> bound(String comparison, @Nullable Moment edge) {
        return Stream.ofNullable(edge)
                .map(moment -> comparison + columns.dialect().timestamp(moment));
    }

    /** When an input's row takes effect. */
    public static String effective(Dialect dialect, Input input) {
        String loaded = time(dialect, input.history(), input.history().loadDate());
        return input.effective().role() == Column.Role.LOAD_DATE
                ? loaded
                : "coalesce(" + time(dialect, input.history(), input.effective()) + ", " + loaded + ")";
    }

    /** A date or time column as a timestamp. Another tool's may have a zone. */
    public static String time(Dialect dialect, Scd2Source history, Column column) {
        boolean plain = column.type().equals(DataType.TIMESTAMP)
                && !history.parent().conventions().external();
        String name = dialect.name(column.name());
        return plain ? name : dialect.cast(name, DataType.TIMESTAMP);
    }

    /** A column of the table with this alias, in the model's type. Another tool may store a key as a number. */
    public static String typed(Dialect dialect, HubOrLink parent, String alias, Column column) {
        String value = alias + "." + dialect.name(column.name());
        return parent.conventions().external() ? dialect.cast(value, column.type()) : value;
    }

    private String rowsOf(Input input) {
        Dialect dialect = columns.dialect();
        Scd2Source history = input.history();
        String hashKey = dialect.name(history.parent().hashKey().name());
        Stream<String> own = Stream.of(
                effective(dialect, input) + " as vw_effective",
                time(dialect, history, history.loadDate()) + " as vw_loaded");
        return Sql.of("""
                select {hashKey} as vw_raw, {number} as vw_input,
                  {columns}
                from {table} i
                where {keys}
                """)
                .with("hashKey", hashKey)
                .with("number", columns.number(input))
                .with(
                        "columns",
                        Sql.list(Stream.concat(own, columns.slots().stream().map(slot -> value(slot, input)))))
                .with("table", locator.table(history))
                .with("keys", keys.realKey(history.parent().conventions(), hashKey))
                .toString();
    }

    private String value(Slot slot, Input input) {
        Dialect dialect = columns.dialect();
        DataType type = slot.target().column().type();
        boolean external = input.history().parent().conventions().external();
        String value = slot.of(input)
                .map(Timeline.Candidate::column)
                .map(column -> column.type().equals(type) && !external
                        ? dialect.name(column.name())
                        : dialect.cast(dialect.name(column.name()), type))
                .orElseGet(() -> dialect.nullOf(type));
        return value.equals(slot.name()) ? value : value + " as " + slot.name();
    }
}
