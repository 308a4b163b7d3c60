package org.vaultwright.codegen.business;

import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;

/**
 * Finds whether matches connect two keys, in either direction. The keys that end at one master are connected by their
 * chains, so only the few matches between such clusters are searched.
 *
 * @param clusters a relation with each {@code vw_key} and the {@code vw_end} of its chain
 * @param matches a relation with {@code vw_key} and {@code vw_master}
 */
record MatchConnectivity(Dialect dialect, String clusters, String matches) {

    /** Adds steps that end in those of the {@code pairs} of {@code vw_key} and {@code vw_other} that are connected. */
    String addTo(With with, String pairs) {
        with.step(
                "asked",
                "each pair with its two clusters",
                Sql.of("""
                select p.vw_key, p.vw_other, k.vw_end, o.vw_end as vw_other_end
                from {pairs} p
                join {clusters} k on k.vw_key = p.vw_key
                join {clusters} o on o.vw_key = p.vw_other
                """).with("pairs", pairs).with("clusters", clusters));
        addCrossings(with);
        with.step(
                "ways",
                "in both directions",
                "select vw_from, vw_to from crossings union select vw_to, vw_from from crossings");
        with.step(
                "starts",
                "where to search from",
                "select distinct vw_other_end as vw_start from asked where vw_end <> vw_other_end");
        with.step("reachable", "the clusters that can be reached from there", dialect.reachable("starts", "ways"));
        return with.step("connected", "the pairs that are connected", """
                select a.vw_key, a.vw_other
                from asked a
                left join reachable r on r.vw_start = a.vw_other_end and r.vw_node = a.vw_end
                where a.vw_end = a.vw_other_end or r.vw_node is not null""");
    }

    /** Adds the step {@code crossings}, with {@code vw_from} and {@code vw_to}. */
    void addCrossings(With with) {
        with.step(
                "crossings",
                "the clusters that a superseded match leads between",
                Sql.of("""
                select d.vw_end as vw_from, m.vw_end as vw_to
                from {matches} r
                join {clusters} d on d.vw_key = r.vw_key
                join {clusters} m on m.vw_key = r.vw_master
                where {differ}
                """)
                        .with("matches", matches)
                        .with("clusters", clusters)
                        .with("differ", dialect.differAfterJoin("d.vw_end", "m.vw_end")));
    }
}
