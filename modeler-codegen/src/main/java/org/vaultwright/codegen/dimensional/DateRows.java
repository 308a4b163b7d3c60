package org.vaultwright.codegen.dimensional;

import static java.util.stream.Collectors.joining;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Month;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.DateDimension;
import org.vaultwright.core.resolved.DateDimension.DayColumn;

/** The days of a date dimension. Weeks and names are worked out here, since an engine's own follow its settings. */
record DateRows(ModelPlanning planning, DateDimension dimension) {
    private static final LocalDate A_MONDAY = LocalDate.of(1, 1, 1);

    /** Adds the steps, and gives the last, which has the key and the {@link DayColumn}s. */
    String addTo(With with) {
        Dialect dialect = planning.dialect();
        LocalDate from = dimension.card().from();
        LocalDate to = dimension.card().to();
        List<String> dates = dimension.covered().stream()
                .map(each -> "select %s as vw_earliest, %s as vw_latest from %s"
                        .formatted(
                                asDay("min(" + dialect.name(each.measure().name()) + ")"),
                                asDay("max(" + dialect.name(each.measure().name()) + ")"),
                                planning.table(each.fact())))
                .toList();
        String noDates = "select %s as vw_earliest, %<s as vw_latest".formatted(dialect.nullOf(DataType.DATE));
        with.step("dates", "the facts' first and last days", dates.isEmpty() ? noDates : Sql.unionAll(dates));
        String newYearsEve = asDay(
                "lpad(%s, 4, '0') || '-12-31'".formatted(dialect.cast(part("year", "max(vw_latest)"), DataType.TEXT)));
        with.step(
                "bounds",
                "as stated, or else whole calendar years",
                Sql.of("""
                select distinct {first} as vw_first,
                  {last} as vw_last
                from dates
                """)
                        .with(
                                "first",
                                from == null
                                        ? dialect.plusDays("min(vw_earliest)", "1 - " + part("doy", "min(vw_earliest)"))
                                        : dialect.date(from))
                        .with("last", to == null ? newYearsEve : dialect.date(to)));
        return describe(
                with,
                Sql.of("""
                select {day} as calendar_date
                from bounds
                cross join (
                  {numbers}) numbers
                """)
                        .with("day", dialect.plusDays("vw_first", "n"))
                        .with(
                                "numbers",
                                dialect.numbersUpTo(
                                        "(select " + dialect.daysBetween("vw_first", "vw_last") + " from bounds)")));
    }

    /** A query for the rows that the dimension's {@code where} keeps, among the days in a table's column. */
    String keptAmong(String table, Column column) {
        Dialect dialect = planning.dialect();
        With with = new With();
        String rows = describe(
                with,
                Sql.of("select distinct {day} as calendar_date from {table} t")
                        .with("day", asDay(dialect.name(column.name())))
                        .with("table", table));
        return with.select(CalculatedRows.select(with, dialect, rows, dimension, dimension.where()));
    }

    /** A day's key; NULL outside the stated bounds. */
    String keyWithinBounds(String day) {
        List<String> bounds = Stream.concat(
                        Stream.ofNullable(dimension.card().from())
                                .map(from -> day + " >= " + planning.dialect().date(from)),
                        Stream.ofNullable(dimension.card().to())
                                .map(to -> day + " <= " + planning.dialect().date(to)))
                .toList();
        return bounds.isEmpty() ? keyOf(day) : "case when %s then %s end".formatted(Sql.and(bounds), keyOf(day));
    }

    private String keyOf(String day) {
        return planning.dialect()
                .cast(
                        "date_part('year', %s) * 10000\n  + date_part('month', %<s) * 100 + date_part('day', %<s)"
                                .formatted(day),
                        DataType.INTEGER);
    }

    private String describe(With with, Sql days) {
        Dialect dialect = planning.dialect();
        with.step("days", "a row for each day", days);
        String sinceMonday = "mod(%s, 7)".formatted(dialect.daysBetween(dialect.date(A_MONDAY), "calendar_date"));
        with.step(
                "counted",
                "an ISO week belongs to the year of its Thursday",
                Sql.of("""
                select calendar_date, {year} as vw_year, {month} as vw_month,
                  {sinceMonday} + 1 as vw_weekday,
                  {thursday} as vw_thursday
                from days
                """)
                        .with("year", part("year", "calendar_date"))
                        .with("month", part("month", "calendar_date"))
                        .with("sinceMonday", sinceMonday)
                        .with("thursday", dialect.plusDays("calendar_date", "3 - " + sinceMonday)));
        Stream<String> columns = Stream.of(DayColumn.values())
                .map(each -> dialect.cast(value(each), each.column().type()) + " as "
                        + dialect.name(each.column().name()));
        return with.step(
                "keyed",
                "each day under its key",
                Sql.of("""
                select {key} as {name},
                  {columns}
                from counted
                """)
                        .with("key", keyOf("calendar_date"))
                        .with("name", dialect.name(dimension.key().name()))
                        .with("columns", columns.collect(joining(",\n"))));
    }

    private String value(DayColumn column) {
        int fiscalStart = dimension.card().fiscalYearStart();
        return switch (column) {
            case CALENDAR_DATE -> "calendar_date";
            case YEAR -> "vw_year";
            case QUARTER -> "ceil(vw_month / 3.0)";
            case MONTH -> "vw_month";
            case MONTH_NAME -> nameOf("vw_month", Month.values());
            case DAY -> "date_part('day', calendar_date)";
            case WEEKDAY -> "vw_weekday";
            case WEEKDAY_NAME -> nameOf("vw_weekday", DayOfWeek.values());
            case IS_WEEKEND -> "vw_weekday >= 6";
            case ISO_YEAR -> "date_part('year', vw_thursday)";
            case ISO_WEEK -> "ceil(date_part('doy', vw_thursday) / 7.0)";
            case FISCAL_YEAR ->
                fiscalStart == 1
                        ? "vw_year"
                        : "vw_year + case when vw_month >= %s then 1 else 0 end".formatted(fiscalStart);
            case FISCAL_QUARTER -> "floor(mod(vw_month + %s, 12) / 3.0) + 1".formatted(12 - fiscalStart);
        };
    }

    private static String nameOf(String number, Enum<?>[] names) {
        return IntStream.range(0, names.length)
                .mapToObj(index -> "%swhen %s then '%s'"
                        .formatted(
                                index % 4 == 0 ? "\n  " : " ",
                                index + 1,
                                StringUtils.capitalize(names[index].name().toLowerCase(Locale.ROOT))))
                .collect(joining("", "case " + number, " end"));
    }

    private String part(String unit, String day) {
        return planning.dialect().cast("date_part('" + unit + "', " + day + ")", DataType.INTEGER);
    }

    private String asDay(String value) {
        return planning.dialect().cast(value, DataType.DATE);
    }
}
