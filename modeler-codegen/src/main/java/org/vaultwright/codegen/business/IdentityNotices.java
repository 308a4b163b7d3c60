package org.vaultwright.codegen.business;

import java.util.List;
import org.vaultwright.codegen.derived.InputTables;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.resolved.IdentityMapTable;

/** What a run reports of a frozen identity map. */
record IdentityNotices(ModelPlanning planning, InputTables inputs, IdentityMapTable map, Step.Id after) {

    /** {@code keys} is a query for whole clusters. */
    void conflicts(String keys) {
        Sql query = Sql.of("""
                select {master} as master_key, {durable} as durable_key, c.vw_keys as key_count
                from (
                  select hk_master, hk_durable, count(*) as vw_keys, count(*) over (partition by hk_master) as vw_durables
                  from {map} where hk_raw in ({keys})
                  group by hk_master, hk_durable) c
                left join {hub} m on m.{hashKey} = c.hk_master
                left join {hub} d on d.{hashKey} = c.hk_durable
                where c.vw_durables > 1
                """)
                .with("master", label("m", "c.hk_master"))
                .with("durable", label("d", "c.hk_durable"))
                .with("map", inputs.table(map))
                .with("keys", keys);
        add(
                "Look for conflicts in ",
                query,
                " has a conflict: keys with different durable keys now share a master",
                "Each keeps its durable key. With frozen: false, durable keys follow every merge.");
    }

    /** {@code resolved} is the table of {@link FrozenDurableKeys.Assigned}. */
    void splits(String resolved) {
        Sql query = Sql.of("""
                select {raw} as split_key, {lost} as former_durable_key, {durable} as durable_key
                from {resolved} r
                join {map} m on m.hk_raw = r.vw_key and m.hk_durable <> r.vw_lost
                left join {hub} k on k.{hashKey} = r.vw_key
                left join {hub} f on f.{hashKey} = r.vw_lost
                left join {hub} d on d.{hashKey} = r.vw_durable
                """)
                .with("raw", label("k", "r.vw_key"))
                .with("lost", label("f", "r.vw_lost"))
                .with("durable", label("d", "r.vw_durable"))
                .with("resolved", resolved)
                .with("map", inputs.table(map));
        add(
                "Look for splits in ",
                query,
                " has split keys off, since no match connects them to their durable key any more",
                "If they are matched again, they take it back.");
    }

    private String label(String hubAlias, String hashKey) {
        return KeyLabels.of(planning.dialect(), map.hub(), hubAlias, hashKey);
    }

    private void add(String title, Sql query, String finding, String advice) {
        Sql withHub = query.with("hub", inputs.table(map.hub()))
                .with("hashKey", planning.dialect().name(map.hub().hashKey().name()));
        StepAction notice = new StepAction.Notice(withHub.toString(), map.name() + finding, advice);
        planning.add(Phase.LOAD, title + map.name(), map, notice, List.of(after));
    }
}
