package org.vaultwright.codegen.derived;

import java.util.stream.Stream;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.ActiveLink;
import org.vaultwright.core.resolved.LinkTable;
import org.vaultwright.core.resolved.SatelliteTable;

/** The relationships of a link that count. */
public final class ActiveLinks {
    private ActiveLinks() {}

    /**
     * A query with the link's hash key and ends, and {@code vw_since}: when the relationship was last
     * activated, or else loaded. It lacks the ghost row, and what an effectivity satellite marks inactive.
     *
     * @param keys narrows it by the link's hash key
     */
    public static String query(Dialect dialect, TableLocator locator, ActiveLink active, KeyFilter keys) {
        LinkTable link = active.link();
        String hashKey = dialect.name(link.hashKey().name());
        String loaded =
                dialect.cast("l." + dialect.name(link.conventions().loadDate().name()), DataType.TIMESTAMP);
        Sql query = active.effectivity().isEmpty() ? Sql.of("""
                        select {columns}, {loaded} as vw_since
                        from {link} l
                        where {keys}
                        """) : Sql.of("""
                        select {columns}, coalesce(e.vw_since, {loaded}) as vw_since
                        from {link} l
                        left join (
                          select vw_key, max(vw_since) as vw_since, max(vw_ended) as vw_ended
                          from (
                            {latest}) latest
                          group by vw_key) e on e.vw_key = l.{hashKey}
                        where coalesce(e.vw_ended, 0) = 0 and {keys}
                        """);
        Stream<Name> columns = Stream.concat(Stream.of(link.hashKey().name()), Named.names(link.ends()).stream());
        return query.with("columns", Sql.list(columns.map(name -> "l." + dialect.name(name))))
                .with("loaded", loaded)
                .with("link", locator.table(link))
                .with("hashKey", hashKey)
                .with(
                        "latest",
                        Sql.unionAll(active.effectivity().stream()
                                .map(satellite -> latest(dialect, locator, satellite, keys))
                                .toList()))
                .with("keys", keys.realKey(link.conventions(), "l." + hashKey))
                .toString();
    }

    private static String latest(Dialect dialect, TableLocator locator, SatelliteTable effectivity, KeyFilter keys) {
        String hashKey = dialect.name(effectivity.hashKey().name());
        return Sql.of("""
                select {hashKey} as vw_key, max({loaded}) as vw_since,
                  case when max({loaded}) = max(case when {isGone} then {loaded} end) then 1 else 0 end as vw_ended
                from {satellite} s
                where {keys}
                group by {hashKey}
                """)
                .with("hashKey", hashKey)
                .with("loaded", InputRows.time(dialect, effectivity, effectivity.loadDate()))
                .with("isGone", effectivity.kind() == Satellite.Kind.STATUS ? "is_deleted" : "not is_active")
                .with("satellite", locator.table(effectivity))
                .with("keys", keys.realKey(effectivity.conventions(), hashKey))
                .toString();
    }
}
