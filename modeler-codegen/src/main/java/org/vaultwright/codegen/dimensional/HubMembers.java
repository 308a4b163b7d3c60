package org.vaultwright.codegen.dimensional;

import static java.util.function.Predicate.not;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.vaultwright.codegen.derived.InputRows;
import org.vaultwright.codegen.derived.KeyFilter;
import org.vaultwright.codegen.derived.TableLocator;
import org.vaultwright.codegen.derived.TimelineQuery;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;
import org.vaultwright.codegen.vault.GhostKeys;
import org.vaultwright.core.model.IdentityMap;
import org.vaultwright.core.model.value.OpenEnd;
import org.vaultwright.core.resolved.HubDimension;
import org.vaultwright.core.resolved.HubTable;
import org.vaultwright.core.resolved.IdentityMapTable;
import org.vaultwright.core.resolved.ResolvedPick;
import org.vaultwright.core.resolved.Scd2Table;
import org.vaultwright.core.resolved.VaultConventions;

/** The {@link DimensionQuery#members} of a hub's dimension, whose {@code vw_key} is the hub's hash key. */
record HubMembers(Dialect dialect, TableLocator locator, HubDimension dimension) {
    With steps() {
        return dimension.keepsHistory() ? versions() : latest();
    }

    private With latest() {
        With with = new With();
        HubTable hub = dimension.hub();
        RowJoins joins = new RowJoins(with, dialect, locator, hub, dimension.attributes());
        String columns = columns(joins, joins::select);
        Optional<IdentityMapTable> map = dimension.identityMap();
        List<String> conditions = new ArrayList<>(List.of(GhostKeys.isReal(hub.conventions(), hubKey())));
        map.ifPresent(identities -> conditions.add(isDurable(identities)));
        with.step(
                "members",
                map.isPresent() ? "one row for each durable key" : "one row for each key of " + hub.name(),
                Sql.of("""
                select {hubKey} as vw_key, {ghostDate} as vw_from, p.{loadDate} as vw_since,
                  {columns}
                from {hub} p
                {identities}
                {joins}
                where {conditions}
                """)
                        .with("hubKey", hubKey())
                        .with("ghostDate", dialect.timestamp(VaultConventions.GHOST_DATE))
                        .with(
                                "loadDate",
                                dialect.name(hub.conventions().loadDate().name()))
                        .with("columns", columns)
                        .with("hub", locator.table(hub))
                        .with(
                                "identities",
                                map.map(identities -> "left join " + locator.table(identities) + " m on m.hk_raw = "
                                                + hubKey())
                                        .orElse(""))
                        .with("joins", joins.sql())
                        .with("conditions", Sql.and(conditions)));
        return with;
    }

    /** A key that the map lacks stands for itself, unless the map leaves such keys out. */
    private static String isDurable(IdentityMapTable map) {
        return map.card().unmapped() == IdentityMap.Unmapped.SELF
                ? "(m.hk_raw is null or m.hk_raw = m.hk_durable)"
                : "m.hk_raw = m.hk_durable";
    }

    private With versions() {
        With with = dimension
                .scd2()
                .map(this::collapsed)
                .orElseGet(
                        () -> new TimelineQuery(dialect, locator, dimension.timeline(), OpenEnd.DEFAULT, KeyFilter.ALL)
                                .steps());
        RowJoins joins = new RowJoins(
                with,
                dialect,
                locator,
                dimension.hub(),
                dimension.attributes().stream()
                        .filter(not(ResolvedPick::isHistorized))
                        .toList());
        String columns = columns(
                joins, picked -> picked.isHistorized() ? "v." + dialect.name(picked.name()) : joins.select(picked));
        with.step(
                "members",
                "each version, with its business key",
                Sql.of("""
                select v.vw_key, v.vw_from, v.vw_to, v.vw_from as vw_since,
                  {columns}
                from versions v
                join {hub} p on {hubKey} = v.vw_key
                {joins}
                """)
                        .with("columns", columns)
                        .with("hub", locator.table(dimension.hub()))
                        .with("hubKey", hubKey())
                        .with("joins", joins.sql()));
        return with;
    }

    /** An SCD2 table's versions, less those that change none of the dimension's attributes. */
    private With collapsed(Scd2Table table) {
        List<ResolvedPick> kept = dimension.historized();
        List<String> names =
                kept.stream().map(picked -> dialect.name(picked.name())).toList();
        String before = "over (partition by vw_key order by vw_from)";
        List<String> changes = Stream.concat(
                        Stream.of("(vw_from is distinct from lag(vw_to) " + before + ")"),
                        names.stream().map(name -> "(%s is distinct from lag(%1$s) %s)".formatted(name, before)))
                .toList();
        String to = dialect.name(table.span().to().name());
        With with = new With();
        with.step(
                "stored",
                "the versions of " + table.name(),
                Sql.of("""
                select {columns},
                  case when {to} is null or {to} = {theirOpenEnd} then {openEnd} else {to} end as vw_to
                from {table} t
                """)
                        .with(
                                "columns",
                                Sql.list(Stream.concat(
                                        Stream.of(
                                                dialect.name(table.hashKey().name()) + " as vw_key",
                                                dialect.name(table.span().from().name()) + " as vw_from"),
                                        kept.stream()
                                                .map(picked -> dialect.name(
                                                                picked.from().name()) + " as "
                                                        + dialect.name(picked.name())))))
                        .with("to", to)
                        .with("theirOpenEnd", dialect.timestamp(table.span().openEnd()))
                        .with("openEnd", dialect.timestamp(OpenEnd.DEFAULT))
                        .with("table", locator.table(table)));
        with.step(
                "marked",
                "a version starts after a gap, or when an attribute changes",
                Sql.of("""
                select s.*, case when {changes} then 1 else 0 end as vw_starts
                from stored s
                """).with("changes", Sql.or(changes)));
        with.step("grouped", "the running count of starts names a version", """
                select m.*, sum(vw_starts) over (partition by vw_key order by vw_from rows unbounded preceding) as vw_group
                from marked m""");
        with.step(
                "versions",
                "one row for each key and version",
                Sql.of("""
                select {columns}, min(vw_from) as vw_from, max(vw_to) as vw_to
                from grouped
                group by vw_group, {columns}
                """).with("columns", Sql.list(Stream.concat(Stream.of("vw_key"), names.stream()))));
        return with;
    }

    private String hubKey() {
        return "p." + dialect.name(dimension.hub().hashKey().name());
    }

    private String columns(RowJoins joins, Function<ResolvedPick, String> attribute) {
        List<String> columns = new ArrayList<>();
        dimension
                .businessKeys()
                .forEach(key -> columns.add(
                        InputRows.typed(dialect, dimension.hub(), "p", key) + " as " + dialect.name(key.name())));
        dimension.attributes().forEach(picked -> columns.add(attribute.apply(picked)));
        if (!dimension.deletions().isEmpty()) {
            columns.add(joins.isDeleted(dimension.deletions()) + " as is_deleted");
        }
        return Sql.list(columns);
    }
}
