package org.vaultwright.codegen.business;

import java.util.List;
import java.util.function.Function;
import org.vaultwright.codegen.derived.SideTable;
import org.vaultwright.codegen.derived.StagingStep;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;
import org.vaultwright.core.model.StandardColumns;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.IdentityMapTable;

/**
 * Gives the keys of a frozen identity map their durable keys. A key keeps its own for as long as matches connect the
 * two. One that is cut off is assigned afresh, and a side table remembers which key it had, to give that back.
 */
final class FrozenDurableKeys {
    private static final Column FORMER = Column.of(Name.of("hk_former"), DataType.TEXT, Column.Role.FOREIGN_HASH);

    private final ModelPlanning planning;
    private final Dialect dialect;
    private final StagingStep staging;
    private final String splits;

    FrozenDurableKeys(ModelPlanning planning, IdentityMapTable map, StagingStep staging) {
        this.planning = planning;
        this.dialect = planning.dialect();
        this.staging = staging;
        List<Column> columns = List.of(
                Column.of(IdentityMapTable.RAW, DataType.TEXT, Column.Role.HASH_KEY),
                FORMER,
                Column.of(StandardColumns.RUN_ID, DataType.INTEGER, Column.Role.RUN_ID));
        this.splits = SideTable.define(
                        planning, map, name -> ModelPlanning.ownName("split", name), columns, IdentityMapTable.RAW)
                .name();
    }

    /**
     * What was staged.
     *
     * @param resolved a table with {@code vw_key, vw_durable, vw_end, vw_from, vw_assigned}, and the durable key that
     *     a key has {@code vw_lost}
     * @param bookkeeping to be committed with the map's rows
     */
    record Assigned(String resolved, List<Statement> bookkeeping) {}

    /**
     * Stages the durable keys.
     *
     * @param ends as {@link MasterChains#ends} gives them
     * @param applies the condition under which the map is written
     */
    Assigned assign(String ends, String matches, String applies) {
        String ties = ties(ends, matches);
        String resolved = resolve(standing(ends, ties));
        return new Assigned(resolved, bookkeeping(ties, resolved, applies));
    }

    private String ties(String ends, String matches) {
        With with = new With();
        String claims = with.step(
                "claims",
                "each key's durable key, and those that it has lost",
                Sql.of("""
                select vw_key, vw_durable as vw_other from {ends} where vw_durable is not null
                union
                select hk_raw, hk_former from {splits}
                """).with("ends", ends).with("splits", splits));
        return staging.table(
                "ties",
                with.select("select * from " + new MatchConnectivity(dialect, ends, matches).addTo(with, claims)));
    }

    private String standing(String ends, String ties) {
        With with = new With();
        with.step(
                "returns",
                "a key goes back to the first durable key that it lost and is connected to again",
                Sql.of("""
                select s.hk_raw, s.hk_former, row_number() over (partition by s.hk_raw order by s.run_id, {byHash}) as vw_place
                from {splits} s
                join {ties} t on t.vw_key = s.hk_raw and t.vw_other = s.hk_former
                join {ends} f on f.vw_key = s.hk_former and f.vw_durable = f.vw_key
                """)
                        .with("byHash", dialect.byCodePoint("s.hk_former"))
                        .with("splits", splits)
                        .with("ties", ties)
                        .with("ends", ends));
        return staging.table(
                "standing", with.select(Sql.of("""
                select e.*, coalesce(r.hk_former, t.vw_other) as vw_holds,
                  case when t.vw_other is null then e.vw_durable end as vw_lost
                from {ends} e
                left join {ties} t on t.vw_key = e.vw_key and t.vw_other = e.vw_durable
                left join (select * from returns where vw_place = 1) r on r.hk_raw = e.vw_key
                """).with("ends", ends).with("ties", ties)));
    }

    private String resolve(String standing) {
        String walk = new MasterChains(staging).walk("nearest", Sql.of("""
                -- a key goes wherever the durable key that it holds goes, and one without any follows its chain
                select vw_key, coalesce(vw_holds, case when vw_key = vw_end then vw_key else vw_master end) as vw_up,
                  vw_key = coalesce(vw_holds, vw_end) as vw_done, 0 as vw_oldest, cast(0 as integer) as vw_round
                from {standing}
                """).with("standing", standing));
        With with = new With();
        with.step(
                "reached",
                "the durable key that each has come to, if any",
                Sql.of("""
                select s.*, root.vw_holds as vw_reached
                from {standing} s
                join {walk} w on w.vw_key = s.vw_key
                join {standing} root on root.vw_key = w.vw_up
                """).with("standing", standing).with("walk", walk));
        with.step(
                "assigned",
                "the durable keys of each cluster, the earliest first",
                Sql.of("""
                select vw_end, vw_reached, row_number() over (partition by vw_end order by vw_assigned, {byHash}) as vw_place
                from reached where vw_holds is not null
                """).with("byHash", dialect.byCodePoint("vw_reached")));
        return staging.table("resolved", with.select("""
                select r.vw_key, coalesce(r.vw_reached, earliest.vw_reached, r.vw_end) as vw_durable,
                  r.vw_end, r.vw_from, r.vw_assigned, r.vw_lost
                from reached r
                left join (select * from assigned where vw_place = 1) earliest on earliest.vw_end = r.vw_end"""));
    }

    private List<Statement> bookkeeping(String ties, String resolved, String applies) {
        Function<String, Statement.Selection> where = condition -> new Statement.Selection(
                splits, "s", List.of("hk_raw", "hk_former"), Sql.and(List.of(condition, applies)));
        return List.of(
                new Statement.Delete(where.apply("exists (select 1 from " + ties
                                + " t where t.vw_key = s.hk_raw and t.vw_other = s.hk_former)"))
                        .uncounted(),
                Statement.of(Sql.of("""
                        insert into {splits} (hk_raw, hk_former, run_id)
                        select vw_key, vw_lost, {run} from {resolved}
                        where vw_lost is not null and {applies}
                        """)
                        .with("splits", splits)
                        .with("resolved", resolved)
                        .with("run", planning.run().id())
                        .with("applies", applies)
                        .toString()),
                new Statement.Update(
                        "-- a durable key that has itself gone back takes along the claims on it\n",
                        where.apply("r.vw_key = s.hk_former and r.vw_durable <> r.vw_key"),
                        List.of(new Statement.Assignment("hk_former", "r.vw_durable")),
                        resolved + " r",
                        Statement.Effect.NONE));
    }
}
