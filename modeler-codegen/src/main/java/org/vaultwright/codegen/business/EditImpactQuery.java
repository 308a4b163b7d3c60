package org.vaultwright.codegen.business;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.codegen.derived.KeyFilter;
import org.vaultwright.codegen.derived.TableLocator;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.plan.SchemaState;
import org.vaultwright.core.resolved.CalculatedColumn;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.Scd2Table;
import org.vaultwright.core.resolved.Timeline;

/**
 * Counts the keys whose rows differ between two definitions of an SCD2 table. A column that only one
 * of them has counts as NULL in the other.
 *
 * @param withCalculations false where the query runs on a connection for which they weren't written
 */
record EditImpactQuery(Dialect dialect, TableLocator locator, boolean withCalculations) {
    /** Versions in the standard columns of this table, with these others. */
    record Side(Scd2Table table, List<Column> values, String rows) {}

    Side computed(Scd2Table table) {
        Scd2Table bare = bare(table);
        return new Side(bare, valuesOf(bare), "(\n" + new Scd2Query(dialect, locator, bare, KeyFilter.ALL).sql() + ")");
    }

    Side stored(Scd2Table table, SchemaState.StoredTable stored, String name) {
        List<Name> standard = Stream.concat(
                        Stream.of(
                                table.hashKey(),
                                table.span().from(),
                                table.span().to(),
                                table.recordSource()),
                        table.businessKeys().stream())
                .map(Column::name)
                .toList();
        List<Column> values = stored.columns().stream()
                .filter(column ->
                        !standard.contains(column.name()) && column.name().isIdentifier())
                .flatMap(column -> Stream.ofNullable(column.type())
                        .map(type -> Column.of(column.name(), type, Column.Role.ATTRIBUTE)))
                .toList();
        return new Side(table, values, name);
    }

    String count(@Nullable Scd2Table before, Scd2Table after) {
        List<Side> sides = Stream.concat(Stream.of(after), Stream.ofNullable(before))
                .map(this::computed)
                .toList();
        return "select count(distinct case when vw_balance <> 0 then vw_key end), count(distinct vw_key)\nfrom (\n"
                + balances(sides) + ") versions";
    }

    String firstKeys(Side before, Side after, int limit) {
        return Sql.of("""
            select count(case when vw_differs = 1 then 1 end) over (), count(*) over (),
              case when vw_differs = 1 then vw_key end
            from (
              select vw_key, max(case when vw_balance <> 0 then 1 else 0 end) as vw_differs
              from (
                {balances}) versions
              group by vw_key) histories
            order by vw_differs desc, vw_key
            limit {limit}
            """)
                .with("balances", balances(List.of(after, before)))
                .with("limit", limit)
                .toString();
    }

    /** Each different version, with a balance of 0 if both sides have it. */
    private String balances(List<Side> sides) {
        Map<Name, Set<DataType>> values = new LinkedHashMap<>();
        sides.forEach(side -> side.values()
                .forEach(column -> values.computeIfAbsent(column.name(), name -> new HashSet<>())
                        .add(column.type())));
        List<String> rows = IntStream.range(0, sides.size())
                .mapToObj(index -> rowsOf(sides.get(index), values, index == 0 ? 1 : -1))
                .toList();
        Stream<String> compared = Stream.concat(
                Stream.of("vw_key", "vw_from", "vw_to", "vw_source"),
                values.keySet().stream().map(dialect::name));
        return Sql.of("""
        select vw_key, sum(vw_side) as vw_balance
        from (
          {rows}) sides
        group by {compared}
        """)
                .with("rows", Sql.unionAll(rows))
                .with("compared", Sql.list(compared))
                .toString();
    }

    private String rowsOf(Side versions, Map<Name, Set<DataType>> values, int side) {
        Scd2Table table = versions.table();
        List<String> columns = new ArrayList<>(List.of(
                side + " as vw_side",
                dialect.name(table.hashKey().name()) + " as vw_key",
                dialect.name(table.span().from().name()) + " as vw_from",
                dialect.name(table.span().to().name()) + " as vw_to",
                dialect.name(table.recordSource().name()) + " as vw_source"));
        values.forEach((name, types) -> {
            String value = Named.find(versions.values(), name)
                    .map(column ->
                            types.size() == 1 ? dialect.name(name) : dialect.asText(dialect.name(name), column.type()))
                    .orElseGet(() -> dialect.nullOf(types.iterator().next()));
            columns.add(value + " as " + dialect.name(name));
        });
        return "select " + Sql.list(columns) + "\nfrom " + versions.rows() + " side";
    }

    private static List<Column> valuesOf(Scd2Table table) {
        return Stream.concat(
                        table.timeline().targets().stream().map(Timeline.Target::column),
                        table.calculations().stream().map(CalculatedColumn::column))
                .toList();
    }

    /** Only a calculation can make the business keys matter. */
    private Scd2Table bare(Scd2Table table) {
        return withCalculations && !table.calculations().isEmpty()
                ? table
                : new Scd2Table(
                        table.home(),
                        table.card(),
                        table.timeline(),
                        table.calendar(),
                        List.of(),
                        List.of(),
                        table.span());
    }
}
