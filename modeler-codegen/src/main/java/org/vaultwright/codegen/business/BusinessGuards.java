package org.vaultwright.codegen.business;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.vaultwright.codegen.derived.InputTables;
import org.vaultwright.codegen.derived.KeyFilter;
import org.vaultwright.codegen.derived.UniqueKey;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.resolved.BridgeTable;
import org.vaultwright.core.resolved.IdentityMapTable;
import org.vaultwright.core.resolved.PitTable;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.Scd2Table;
import org.vaultwright.core.resolved.Table;
import org.vaultwright.core.resolved.VaultConventions;

/** The read-only checks of a Business Vault's rows. */
record BusinessGuards(ModelPlanning planning, InputTables inputs) {
    private static final String REBUILD = "Run update; if that doesn't mend it, run it with --rebuild.";

    void addFor(Table table) {
        if (table instanceof IdentityMapTable map) {
            unique(map, List.of(IdentityMapTable.RAW), "Remove the extra rows; an update never does.");
            durableKeysAreMapped(map);
            sharersAreConnected(map);
        } else if (table instanceof Scd2Table scd2) {
            unique(scd2, List.of(scd2.hashKey().name(), scd2.span().from().name()), REBUILD);
            versions(scd2);
            equalsRebuild(scd2, new Scd2Query(planning.dialect(), inputs, scd2, KeyFilter.ALL).sql());
        } else if (table instanceof PitTable pit) {
            unique(pit, List.of(pit.hashKey().name(), pit.snapshotDate().name()), REBUILD);
            pit.pointers().forEach(pointer -> pointerIsFound(pit, pointer));
        } else if (table instanceof BridgeTable bridge) {
            unique(
                    bridge,
                    bridge.hops().stream()
                            .map(hop -> hop.active().link().hashKey().name())
                            .toList(),
                    REBUILD);
            equalsRebuild(bridge, new BridgeQuery(planning.dialect(), inputs, bridge).sql(KeyFilter.ALL));
        }
    }

    private void unique(Table table, List<Name> key, String advice) {
        guard(
                table,
                "keys are unique",
                new UniqueKey(table, key).violations(planning),
                " has keys that are repeated or NULL",
                advice);
    }

    private void durableKeysAreMapped(IdentityMapTable map) {
        Sql query = Sql.of("""
                select m.hk_raw, m.hk_durable
                from {map} m
                left join {map} d on d.hk_raw = m.hk_durable and d.hk_durable = m.hk_durable
                where d.hk_raw is null
                """).with("map", planning.table(map));
        guard(
                map,
                "durable keys are their own",
                query,
                " has durable keys that don't map to themselves",
                "Give each durable key a row that maps it to itself.");
    }

    private void sharersAreConnected(IdentityMapTable map) {
        With with = new With();
        with.step(
                "matches",
                "the link rows that count",
                new SameAsRows(planning.dialect(), inputs, map).active(KeyFilter.ALL));
        String clusters = with.step(
                "clusters",
                "each key with its master and its durable key",
                "select hk_raw as vw_key, hk_master as vw_end, hk_durable as vw_other from " + planning.table(map));
        String connected = new MatchConnectivity(planning.dialect(), clusters, "matches").addTo(with, clusters);
        with.step("led", "the keys that a match leads on within their cluster", """
                select r.vw_key
                from matches r
                join clusters d on d.vw_key = r.vw_key
                join clusters m on m.vw_key = r.vw_master
                where m.vw_end = d.vw_end and r.vw_key <> r.vw_master""");
        String query = with.select(Sql.of("""
                select vw_key as hk_raw, vw_other as hk_durable from clusters k where {unconnected}
                union
                select vw_key, vw_other from clusters k where vw_key <> vw_end and {unled}
                """)
                .with("unconnected", planning.dialect().lacks(connected, "vw_key", "k.vw_key"))
                .with("unled", planning.dialect().lacks("led", "vw_key", "k.vw_key")));
        guard(
                map,
                "matches connect each key to its durable key",
                query,
                " has keys that no match connects to their masters or their durable keys",
                REBUILD);
    }

    private void versions(Scd2Table table) {
        Dialect dialect = planning.dialect();
        String key = dialect.name(table.hashKey().name());
        String from = dialect.name(table.span().from().name());
        String to = dialect.name(table.span().to().name());
        String inOrder = "over (partition by " + key + " order by " + from + ")";
        List<String> same = Stream.concat(
                        Stream.of(from + " = lag(" + to + ") " + inOrder),
                        table.timeline().targets().stream()
                                .map(target -> dialect.name(target.name()))
                                .map(name -> "(" + name + " is not distinct from lag(" + name + ") " + inOrder + ")"))
                .toList();
        Function<String, Sql> where = fault -> Sql.of("""
                select {key}, {from}, {to}
                from (
                  select {key}, {from}, {to}, lead({from}) {inOrder} as vw_next,
                    ({same}) as vw_repeats
                  from {table}) versions
                where {fault}
                """)
                .with("key", key)
                .with("from", from)
                .with("to", to)
                .with("inOrder", inOrder)
                .with("same", Sql.and(same))
                .with("table", planning.table(table))
                .with("fault", fault);
        String overlaps =
                to + " <= " + from + " or vw_next < " + to + " or (vw_next is not null and " + to + " is null)";
        guard(
                table,
                "no versions overlap",
                where.apply(overlaps),
                " has versions that overlap or have no length",
                REBUILD);
        guard(
                table,
                "no version is repeated",
                where.apply("vw_repeats"),
                " has versions that repeat the one before",
                REBUILD);
    }

    private void pointerIsFound(PitTable pit, PitTable.Pointer pointer) {
        Dialect dialect = planning.dialect();
        SatelliteTable satellite = pointer.satellite();
        Sql query = Sql.of("""
                select p.{key}, p.{date}, p.{pointer}
                from {pit} p
                left join {satellite} s on s.{key} = p.{key} and s.{loadDate} = p.{pointer}
                where s.{key} is null and p.{pointer} is distinct from {none}
                """)
                .with("key", dialect.name(pit.hashKey().name()))
                .with("date", dialect.name(pit.snapshotDate().name()))
                .with("pointer", dialect.name(pointer.loadDate().name()))
                .with("pit", planning.table(pit))
                .with("satellite", inputs.table(satellite))
                .with("loadDate", dialect.name(satellite.loadDate().name()))
                .with("none", dialect.timestamp(VaultConventions.GHOST_DATE));
        guard(
                pit,
                "pointers into " + satellite.name() + " are found",
                query,
                " points to rows that " + satellite.name() + " lacks",
                "Run update with --rebuild to take its snapshots again.");
    }

    private void equalsRebuild(Table table, String rebuild) {
        Sql query = Sql.of("""
                select case when sum(vw_side) > 0 then 'not in a rebuild' else 'missing' end as vw_fault,
                  {columns}
                from (
                  select {columns}, 1 as vw_side from {table}
                  union all
                  select {columns}, -1 from (
                    {rebuild}) rebuilt) compared
                group by {columns}
                having sum(vw_side) <> 0
                """)
                .with("columns", planning.dialect().names(table.columns()))
                .with("table", planning.table(table))
                .with("rebuild", rebuild);
        guard(table, "equals its rebuild", query, " differs from what a rebuild would give", REBUILD);
    }

    private void guard(Table table, String claim, Object query, String fault, String advice) {
        planning.add(
                Phase.VET,
                table.name() + ": " + claim,
                table,
                new StepAction.Guard(query.toString(), table.name() + fault, advice),
                List.of());
    }
}
