package org.vaultwright.codegen.business;

import org.vaultwright.codegen.derived.ChangedKeyFinder;
import org.vaultwright.codegen.derived.KeyFilter;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;

/** Finds the keys of an identity map that must be worked out again. Each method gives a query with {@code vw_key}. */
record ChangedClusters(SameAsRows matches, String map) {

    /** The keys of the clusters that a changed link row touches. */
    String touchedBy(ChangedKeyFinder.Found changed) {
        With with = new With();
        with.step(
                "named",
                "the duplicates of the link rows that changed",
                Sql.of("""
                select {duplicate} as vw_key from {link} l where {linkKey} in ({changed}) and {real}
                union
                select hk_raw from {map} where hk_raw in ({changed})
                union
                select hk_raw from {map} where {startsOver}
                """)
                        .with("duplicate", matches.duplicate())
                        .with("link", matches.link())
                        .with("linkKey", matches.key())
                        .with("changed", changed.keys())
                        .with("real", matches.hasRealEnds())
                        .with("map", map)
                        .with("startsOver", changed.startsOver()));
        with.step(
                "touched",
                "and all their masters, since one may fall back to an older master",
                Sql.of("""
                select vw_key from named
                union
                select {master} from {link} l where {duplicate} in (select vw_key from named) and {real}
                """)
                        .with("master", matches.master())
                        .with("link", matches.link())
                        .with("duplicate", matches.duplicate())
                        .with("real", matches.hasRealEnds()));
        return with.select(Sql.of("""
                select vw_key from touched
                union
                select hk_raw from {map}
                where hk_master in (select hk_master from {map} where hk_raw in (select vw_key from touched))
                """).with("map", map));
    }

    /** Those keys, and all that a superseded match may connect to them. */
    String withConnected(Dialect dialect, String touched) {
        With with = new With();
        String clusters = "(select hk_raw as vw_key, hk_master as vw_end from " + map + ")";
        String active = with.step(
                "active",
                "the matches that count, unless nothing was touched",
                Sql.of("""
                select *
                from (
                  {active}) r
                where exists ({touched})
                """).with("active", matches.active(KeyFilter.ALL)).with("touched", touched));
        new MatchConnectivity(dialect, clusters, active).addCrossings(with);
        return with.select(Sql.of("""
                {touched}
                union
                select hk_raw from {map}
                where hk_master in (select vw_from from crossings union select vw_to from crossings)
                """).with("touched", touched).with("map", map));
    }
}
