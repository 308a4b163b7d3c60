package org.vaultwright.codegen.business;

import java.util.ArrayList;
import java.util.List;
import org.vaultwright.codegen.derived.ActiveLinks;
import org.vaultwright.codegen.derived.Changes;
import org.vaultwright.codegen.derived.Fingerprint;
import org.vaultwright.codegen.derived.Inputs;
import org.vaultwright.codegen.derived.KeptTable;
import org.vaultwright.codegen.derived.KeyFilter;
import org.vaultwright.codegen.derived.Staging;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.Planning;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;
import org.vaultwright.codegen.vault.Ghosts;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.DataType;
import org.vaultwright.core.model.Name;
import org.vaultwright.core.model.Named;
import org.vaultwright.core.plan.Action;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.resolve.Column;
import org.vaultwright.core.resolve.Conventions;
import org.vaultwright.core.resolve.IdentityMapTable;
import org.vaultwright.core.resolve.LinkTable;
import org.vaultwright.core.resolve.SatelliteTable;

/** Upserts an identity map. Only the clusters that a changed link row touches are worked out again. */
final class IdentityMapLoad {
    private final Planning planning;
    private final Dialect dialect;
    private final Inputs inputs;
    private final WholeVault vault;
    private final IdentityMapTable map;
    private final LinkTable link;
    private final String duplicate;
    private final String master;
    private final String linkKey;

    IdentityMapLoad(Planning planning, Inputs inputs, WholeVault vault, IdentityMapTable map) {
        this.planning = planning;
        this.dialect = planning.dialect();
        this.inputs = inputs;
        this.vault = vault;
        this.map = map;
        this.link = map.sameAs().link();
        this.duplicate = "l." + dialect.name(map.duplicate().name());
        this.master = "l." + dialect.name(map.master().name());
        this.linkKey = dialect.name(link.hashKey().name());
    }

    Step.Id plan() {
        Fingerprint definition = new Fingerprint()
                .and(
                        link.name(),
                        map.master().name(),
                        map.duplicate().name(),
                        map.card().since(),
                        map.card().frozen())
                .and(Named.names(map.sameAs().effectivity()).stream()
                        .map(Name::folded)
                        .sorted()
                        .toList());
        KeptTable kept = KeptTable.define(planning, map, List.of(IdentityMapTable.RAW), definition);
        if (kept.isReshaped()) {
            planning.report(Finding.error(
                    "BV103",
                    map.place(),
                    "%s.%s exists, but lacks the columns of an identity map. Choose another name, or drop it.",
                    map.home().schema(),
                    map.name()));
        }

        Staging staging = new Staging(planning, map);
        Changes.Found changed = watch(kept).stage(staging, List.of());
        String affected = "select vw_key from " + staging.table("affected", affected(changed));
        Step.Id found = staging.add(Phase.LOAD, "Find the clusters of " + map.name() + " that changed", List.of());

        Staging walk = new Staging(planning, map);
        String keys = walk.table("keys", keys(affected));
        String resolved = new Chains(planning, walk, keys).resolve(map.card().frozen());
        Step.Id followed = walk.add(Phase.LOAD, "Follow the chains of " + map.name(), List.of(found));

        List<Statement> statements = new ArrayList<>(upsert(kept, resolved));
        statements.addAll(changed.bookkeeping());
        // Held back, it starts over next time.
        String noted = "case when " + vault.isWhole() + "\nthen " + kept.definition() + " else 'held back' end";
        Step.Id written = kept.write("Load " + map.name(), statements, noted, List.of(followed));
        reportConflicts(affected, written);
        return written;
    }

    private Changes watch(KeptTable kept) {
        Changes changes = new Changes(planning, inputs, map, kept);
        List<Column> key = List.of(link.hashKey());
        Column loadDate = link.conventions().loadDate();
        changes.watch(link, List.of(link.hashKey(), map.duplicate(), map.master()), List.of(loadDate));
        map.sameAs()
                .effectivity()
                .forEach(each -> changes.watch(each, key, List.of(loadDate, SatelliteTable.IS_ACTIVE)));
        if (map.since() instanceof IdentityMapTable.SatelliteColumn since) {
            changes.watch(since.satellite(), key, List.of(since.column()));
        }
        return changes;
    }

    private String affected(Changes.Found changed) {
        With with = new With();
        with.step(
                "named",
                "the duplicates of the link rows that changed",
                Sql.of("""
                select {duplicate} as vw_key from {link} l where l.{linkKey} in ({changed}) and {real}
                union
                select hk_raw from {map} where hk_raw in ({changed})
                union
                select hk_raw from {map} where {startsOver}
                """)
                        .with("duplicate", duplicate)
                        .with("link", inputs.table(link))
                        .with("linkKey", linkKey)
                        .with("changed", changed.keys())
                        .with("real", hasRealEnds())
                        .with("map", inputs.table(map))
                        .with("startsOver", changed.startsOver()));
        with.step(
                "touched",
                "and all their masters, since one may fall back to an older master",
                Sql.of("""
                select vw_key from named
                union
                select {master} from {link} l where {duplicate} in (select vw_key from named) and {real}
                """)
                        .with("master", master)
                        .with("link", inputs.table(link))
                        .with("duplicate", duplicate)
                        .with("real", hasRealEnds()));
        return with.select(Sql.of("""
                select vw_key from touched
                union
                select hk_raw from {map}
                where hk_master in (select hk_master from {map} where hk_raw in (select vw_key from touched))
                """).with("map", inputs.table(map)));
    }

    private String keys(String affected) {
        With with = new With();
        KeyFilter ofAffected = KeyFilter.among("select l." + linkKey + " from " + inputs.table(link) + " l where "
                + duplicate + " in (" + affected + ")");
        with.step("active", "the link's active rows", ActiveLinks.query(dialect, inputs, map.sameAs(), ofAffected));
        with.step(
                "claims",
                "of a duplicate's masters the latest counts, then the lowest hash",
                Sql.of("""
                select {duplicate} as vw_key, {master} as vw_master, vw_since,
                  row_number() over (partition by {duplicate} order by vw_since desc, {byHash}) as vw_place
                from active l
                where {real}
                """)
                        .with("duplicate", duplicate)
                        .with("master", master)
                        .with("byHash", dialect.byCodePoint(master))
                        .with("real", hasRealEnds()));
        with.step(
                "followed",
                "the master that each duplicate follows; vw_age 1 is the oldest row",
                Sql.of("""
                select vw_key, vw_master, row_number() over (order by vw_since, {byHash}) as vw_age
                from claims where vw_place = 1
                """).with("byHash", dialect.byCodePoint("vw_key")));
        with.step(
                "members",
                "a key enters by a row that counts, and stays",
                Sql.of("""
                select vw_key from claims
                union
                select vw_master from claims where vw_master in ({affected})
                union
                select hk_raw from {map} where hk_raw in ({affected})
                """).with("affected", affected).with("map", inputs.table(map)));
        boolean always = map.since() instanceof IdentityMapTable.Always;
        if (!always) {
            with.step(
                    "starts",
                    "the earliest of the link rows that name a key, inactive ones too",
                    Sql.of("""
                    select vw_key, min(vw_from) as vw_from
                    from (
                      {ends}) ends
                    group by vw_key
                    """)
                            .with(
                                    "ends",
                                    Sql.unionAll(List.of(starts(duplicate, affected), starts(master, affected)))));
        }
        return with.select(Sql.of("""
                select k.vw_key, f.vw_master, f.vw_age, m.hk_durable as vw_durable, m.load_ts as vw_assigned,
                  {from} as vw_from
                from members k
                left join followed f on f.vw_key = k.vw_key
                left join {map} m on m.hk_raw = k.vw_key
                {starts}
                """)
                .with("from", always ? dialect.timestamp(Conventions.GHOST_DATE) : "coalesce(s.vw_from, m.valid_from)")
                .with("map", inputs.table(map))
                .with("starts", always ? "" : "left join starts s on s.vw_key = k.vw_key"));
    }

    private String starts(String end, String affected) {
        String from =
                dialect.cast("l." + dialect.name(link.conventions().loadDate().name()), DataType.TIMESTAMP);
        String join = "";
        if (map.since() instanceof IdentityMapTable.SatelliteColumn since) {
            from = "coalesce(" + dialect.cast("s." + dialect.name(since.column().name()), DataType.TIMESTAMP) + ", "
                    + from + ")";
            join = "left join " + inputs.table(since.satellite()) + " s on s." + linkKey + " = l." + linkKey;
        }
        return Sql.of("""
                select {end} as vw_key, {from} as vw_from
                from {link} l
                {join}
                where {end} in ({affected}) and {real}
                """)
                .with("end", end)
                .with("from", from)
                .with("link", inputs.table(link))
                .with("join", join)
                .with("affected", affected)
                .with("real", hasRealEnds())
                .toString();
    }

    private List<Statement> upsert(KeptTable kept, String resolved) {
        return List.of(
                Statement.changing(Sql.of("""
                        update {map} as m
                        set hk_durable = r.vw_durable, hk_master = r.vw_end, valid_from = r.vw_from
                        from {resolved} r
                        where r.vw_key = m.hk_raw
                          and (r.vw_durable <> m.hk_durable or r.vw_end <> m.hk_master or r.vw_from <> m.valid_from)
                          and {whole}
                        """)
                        .with("map", kept.name())
                        .with("resolved", resolved)
                        .with("whole", vault.isWhole())
                        .toString()),
                kept.insert(Sql.of("""
                        select vw_key, vw_durable, vw_end, vw_from, {now}
                        from {resolved}
                        where vw_assigned is null and {whole}
                        """)
                        .with("now", planning.run().time())
                        .with("resolved", resolved)
                        .with("whole", vault.isWhole())
                        .toString()));
    }

    private void reportConflicts(String affected, Step.Id after) {
        if (!map.card().frozen()) {
            return;
        }
        String query = Sql.of("""
                select {master} as master_key, {durable} as durable_key, c.vw_keys as key_count
                from (
                  select hk_master, hk_durable, count(*) as vw_keys, count(*) over (partition by hk_master) as vw_durables
                  from {map} where hk_raw in ({affected})
                  group by hk_master, hk_durable) c
                left join {hub} m on m.{hashKey} = c.hk_master
                left join {hub} d on d.{hashKey} = c.hk_durable
                where c.vw_durables > 1
                """)
                .with("master", KeyLabels.of(dialect, map.hub(), "m", "c.hk_master"))
                .with("durable", KeyLabels.of(dialect, map.hub(), "d", "c.hk_durable"))
                .with("map", inputs.table(map))
                .with("affected", affected)
                .with("hub", inputs.table(map.hub()))
                .with("hashKey", dialect.name(map.hub().hashKey().name()))
                .toString();
        Action notice = new Action.Notice(
                query,
                map.name() + " has a conflict: keys with different durable keys now share a master",
                "Each keeps its durable key. With frozen: false, durable keys follow every merge.");
        planning.add(Phase.LOAD, "Look for conflicts in " + map.name(), map, notice, List.of(after));
    }

    private String hasRealEnds() {
        return Ghosts.isReal(link.conventions(), duplicate) + " and " + Ghosts.isReal(link.conventions(), master);
    }
}
