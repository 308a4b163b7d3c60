package org.vaultwright.codegen.vault;

import java.util.ArrayList;
import java.util.List;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.value.OpenEnd;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.SnapshotTable;
import org.vaultwright.core.resolved.Table;
import org.vaultwright.core.resolved.ValidityColumns;

/** The queries of the views that come with satellites and snapshots. {@code from} is the table, or a copy of it. */
public final class VaultViews {
    private VaultViews() {}

    public static String history(Dialect dialect, SatelliteTable satellite, String from) {
        Sql versions = satellite.kind() == Satellite.Kind.MULTI_ACTIVE
                ? about(dialect, satellite, from, """
                        -- Only the last row of a set is followed by a later date, which then ends the whole set
                        select {columns},
                          max(nullif(vw_after, {load_ts})) over (partition by {key}, {load_ts}) as vw_next
                        from (
                          select s.*, lead({load_ts}) over (partition by {key} order by {load_ts}) as vw_after
                          from {from} s
                          where {real}
                        ) members
                        """)
                : about(dialect, satellite, from, """
                        select s.*, lead({load_ts}) over (partition by {key} order by {load_ts}) as vw_next
                        from {from} s
                        where {real}
                        """);
        return about(dialect, satellite, from, """
                select {columns},
                  coalesce(vw_next, {open_end}) as {load_end},
                  vw_next is null as {is_current}
                from (
                  {versions}
                        ) versions
                        {members}
                        """)
                .with("members", onlyMembers(dialect, satellite, "where "))
                .with("versions", versions)
                .with("open_end", dialect.timestamp(OpenEnd.DEFAULT))
                .with("load_end", dialect.name(SatelliteTable.LOAD_END))
                .with("is_current", dialect.name(SatelliteTable.IS_CURRENT))
                .toString();
    }

    public static String current(Dialect dialect, SatelliteTable satellite, String from) {
        return about(dialect, satellite, from, """
                select {columns}
                from (
                  select s.*, rank() over (partition by {key} order by {load_ts} desc) as vw_age
                  from {from} s
                  where {real}
                ) versions
                where vw_age = 1{members}
                """)
                .with("members", onlyMembers(dialect, satellite, " and "))
                .toString();
    }

    public static String current(Dialect dialect, SnapshotTable snapshot, String from) {
        List<String> conditions = new ArrayList<>(List.of(isOpen(dialect, snapshot)));
        snapshot.isDeleted()
                .ifPresent(flag -> conditions.add("not coalesce(" + dialect.name(flag.name()) + ", false)"));
        return Sql.of("""
                select {columns}
                from {from}
                where {current}
                """)
                .with("columns", columns(dialect, snapshot))
                .with("from", from)
                .with("current", Sql.and(conditions))
                .toString();
    }

    /** Whether a snapshot's version has not ended. */
    public static String isOpen(Dialect dialect, SnapshotTable snapshot) {
        ValidityColumns span = snapshot.span();
        return dialect.name(span.to().name())
                + (span.openEnd().moment() == null ? " is null" : " = " + dialect.timestamp(span.openEnd()));
    }

    private static String onlyMembers(Dialect dialect, SatelliteTable satellite, String joiner) {
        return satellite.kind() == Satellite.Kind.MULTI_ACTIVE
                ? joiner + "not " + EmptySets.isOne(dialect, satellite)
                : "";
    }

    private static Sql about(Dialect dialect, SatelliteTable satellite, String from, String pattern) {
        return Sql.of(pattern)
                .with("columns", columns(dialect, satellite))
                .with("key", dialect.name(satellite.hashKey().name()))
                .with("load_ts", dialect.name(satellite.loadDate().name()))
                .with(
                        "real",
                        GhostKeys.isReal(
                                satellite.conventions(),
                                dialect.name(satellite.hashKey().name())))
                .with("from", from);
    }

    private static String columns(Dialect dialect, Table table) {
        return Sql.list(table.columns().stream().map(column -> dialect.name(column.name())));
    }
}
