package org.vaultwright.codegen.business;

import java.util.ArrayList;
import java.util.List;
import org.vaultwright.codegen.derived.ChangedKeyFinder;
import org.vaultwright.codegen.derived.DefinitionFingerprint;
import org.vaultwright.codegen.derived.DerivedTable;
import org.vaultwright.codegen.derived.InputTables;
import org.vaultwright.codegen.derived.KeyFilter;
import org.vaultwright.codegen.derived.StagingStep;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.IdentityMapTable;
import org.vaultwright.core.resolved.LinkTable;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.VaultConventions;

/** Upserts an identity map. Only the clusters that a changed link row touches are worked out again. */
final class IdentityMapLoad {
    /** Format 1 was first released with durable keys that outlasted their matches. */
    private static final Name SPLITS = Name.of("splits");

    private final ModelPlanning planning;
    private final Dialect dialect;
    private final InputTables inputs;
    private final CompleteLoadGuard vault;
    private final IdentityMapTable map;
    private final LinkTable link;
    private final SameAsRows matches;

    IdentityMapLoad(ModelPlanning planning, InputTables inputs, CompleteLoadGuard vault, IdentityMapTable map) {
        this.planning = planning;
        this.dialect = planning.dialect();
        this.inputs = inputs;
        this.vault = vault;
        this.map = map;
        this.link = map.sameAs().link();
        this.matches = new SameAsRows(dialect, inputs, map);
    }

    Step.Id plan() {
        DefinitionFingerprint definition = new DefinitionFingerprint()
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
        DerivedTable kept = DerivedTable.define(planning, map, List.of(IdentityMapTable.RAW), definition);
        if (kept.isReshaped()) {
            planning.report(Finding.error(
                    "BV103",
                    map.place(),
                    "%s.%s exists, but lacks the columns of an identity map. Choose another name, or drop it.",
                    map.home().schema(),
                    map.name()));
        }

        StagingStep staging = new StagingStep(planning, map);
        ChangedKeyFinder.Found changed = watch(kept).stage(staging, List.of());
        Step.Id found = staging.add(Phase.LOAD, "Find the matches of " + map.name() + " that changed", List.of());
        return kept.onlyIfAny(changed.work(), found, () -> load(kept, changed, found));
    }

    private Step.Id load(DerivedTable kept, ChangedKeyFinder.Found changed, Step.Id found) {
        StagingStep walk = new StagingStep(planning, map);
        ChangedClusters clusters = new ChangedClusters(matches, kept.name());
        String touched = "select vw_key from " + walk.table("touched", clusters.touchedBy(changed));
        boolean frozen = map.card().frozen();
        String affected = frozen
                ? "select vw_key from " + walk.table("affected", clusters.withConnected(planning.dialect(), touched))
                : touched;
        String active = walk.table(
                "matches",
                matches.active(KeyFilter.among("select %s from %s l where %s in (%s)"
                        .formatted(matches.key(), matches.link(), matches.duplicate(), affected))));
        String ends = new MasterChains(walk).ends(walk.table("keys", keys(active, affected)));
        FrozenDurableKeys.Assigned assigned = frozen
                ? new FrozenDurableKeys(planning, map, walk).assign(ends, active, vault.isWhole())
                : new FrozenDurableKeys.Assigned(
                        "(select vw_key, vw_end as vw_durable, vw_end, vw_from, vw_assigned from " + ends + ")",
                        List.of());
        Step.Id followed = walk.add(Phase.LOAD, "Follow the chains of " + map.name(), List.of(found));

        List<Statement> statements = new ArrayList<>(upsert(kept, assigned.resolved()));
        statements.add(forgetting(kept, changed));
        statements.addAll(assigned.bookkeeping());
        statements.addAll(changed.bookkeeping());
        // Held back, it starts over next time.
        String noted = "case when " + vault.isWhole() + "\nthen " + kept.definition() + " else 'held back' end";
        Step.Id written = kept.write("Load " + map.name(), statements, noted, List.of(followed));
        if (frozen) {
            IdentityNotices notices = new IdentityNotices(planning, inputs, map, written);
            notices.conflicts(touched);
            notices.splits(assigned.resolved());
        }
        return written;
    }

    /** After a correction the link may no longer name a key. If that stands only for itself, nothing is lost with it. */
    private Statement forgetting(DerivedTable kept, ChangedKeyFinder.Found changed) {
        String isForgotten = Sql.of("""
            {starts_over} and {whole} and m.hk_durable = m.hk_raw
              and not exists (select 1 from {link} l where {master} = m.hk_raw)
              and not exists (select 1 from {link} l where {duplicate} = m.hk_raw)
              and not exists (select 1 from {map} o where o.hk_durable = m.hk_raw and o.hk_raw <> o.hk_durable)
            """)
                .with("map", kept.name())
                .with("starts_over", changed.startsOver())
                .with("whole", vault.isWhole())
                .with("link", matches.link())
                .with("master", matches.master())
                .with("duplicate", matches.duplicate())
                .toString();
        return new Statement.Delete(
                new Statement.Selection(kept.name(), "m", List.of("hk_raw", "hk_durable"), isForgotten));
    }

    private ChangedKeyFinder watch(DerivedTable kept) {
        ChangedKeyFinder changes = new ChangedKeyFinder(planning, inputs, map, kept);
        List<Column> key = List.of(link.hashKey());
        Column loadDate = link.conventions().loadDate();
        changes.watch(link, List.of(link.hashKey(), map.duplicate(), map.master()), List.of(loadDate));
        map.sameAs()
                .effectivity()
                .forEach(each -> changes.watch(each, key, List.of(loadDate, SatelliteTable.IS_ACTIVE)));
        if (map.since() instanceof IdentityMapTable.SatelliteColumn since) {
            changes.watch(since.satellite(), key, List.of(since.column()));
        }
        if (map.card().frozen()) {
            changes.revisit(SPLITS, "select hk_raw as vw_key from " + kept.name());
        }
        return changes;
    }

    private String keys(String active, String affected) {
        With with = new With();
        with.step(
                "claims",
                "of a duplicate's masters the latest counts, then the lowest hash",
                Sql.of("""
                select vw_key, vw_master, vw_since,
                          row_number() over (partition by vw_key order by vw_since desc, {byHash}) as vw_place
                        from {active}
                        """).with("byHash", dialect.byCodePoint("vw_master")).with("active", active));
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
                                    Sql.unionAll(List.of(
                                            starts(matches.duplicate(), affected),
                                            starts(matches.master(), affected)))));
        }
        return with.select(Sql.of("""
                select k.vw_key, f.vw_master, f.vw_age, m.hk_durable as vw_durable, m.load_ts as vw_assigned,
                  {from} as vw_from
                from members k
                left join followed f on f.vw_key = k.vw_key
                left join {map} m on m.hk_raw = k.vw_key
                {starts}
                """)
                .with(
                        "from",
                        always ? dialect.timestamp(VaultConventions.GHOST_DATE) : "coalesce(s.vw_from, m.valid_from)")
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
            join = "left join " + inputs.table(since.satellite()) + " s on s."
                    + dialect.name(link.hashKey().name()) + " = " + matches.key();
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
                .with("real", matches.hasRealEnds())
                .toString();
    }

    private List<Statement> upsert(DerivedTable kept, String resolved) {
        List<Statement.Assignment> assignments = new ArrayList<>(List.of(
                new Statement.Assignment("hk_durable", "r.vw_durable"),
                new Statement.Assignment("hk_master", "r.vw_end"),
                new Statement.Assignment("valid_from", "r.vw_from")));
        if (map.card().frozen()) {
            assignments.add(new Statement.Assignment(
                    "load_ts",
                    "case when r.vw_durable = m.hk_durable then m.load_ts else "
                            + planning.run().time() + " end"));
        }
        String hasMoved = Sql.and(List.of(
                "r.vw_key = m.hk_raw",
                "(r.vw_durable <> m.hk_durable or r.vw_end <> m.hk_master or r.vw_from <> m.valid_from)",
                vault.isWhole()));
        return List.of(
                new Statement.Update(
                        "",
                        new Statement.Selection(kept.name(), "m", List.of("hk_raw"), hasMoved),
                        assignments,
                        resolved + " r",
                        Statement.Effect.CHANGES),
                kept.insert(Sql.of("""
                        select vw_key, vw_durable, vw_end, vw_from, {now}
                        from {resolved} r
                        where vw_assigned is null and {whole}
                        """)
                        .with("now", planning.run().time())
                        .with("resolved", resolved)
                        .with("whole", vault.isWhole())
                        .toString()));
    }
}
