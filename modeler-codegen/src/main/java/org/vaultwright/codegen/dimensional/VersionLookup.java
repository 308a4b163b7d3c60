package org.vaultwright.codegen.dimensional;

import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.resolved.HubDimension;

/**
 * Finds the version of a type 2 dimension that stands for a moment. A join on the key and a range of times tries each
 * of the key's versions, so those of a key with many are parted into blocks, and the block is found first.
 */
record VersionLookup(Dialect dialect, With with, HubDimension dimension, int number) {
    private static final int VERSIONS_IN_A_BLOCK = 256;
    private static final Moment FIRST_MOMENT = new Moment(LocalDate.of(1, 1, 1).atStartOfDay());
    private static final Moment LAST_MOMENT =
            new Moment(LocalDate.of(9999, 12, 31).atTime(LocalTime.MAX));

    /** Adds steps on the dimension's {@code members} and the joins, and gives the key that is found. */
    String join(RowJoins joins, String members, String key, String at) {
        String spans = with.step("spans_" + number, "the times for which each version stands", spans(members));
        String blocks = with.step(
                "blocks_" + number,
                "the later blocks of the keys with many versions",
                Sql.of("""
                select vw_key, vw_block, min(vw_first) as vw_first, max(vw_last) as vw_last
                from {spans}
                where vw_block > 0
                group by vw_key, vw_block
                """).with("spans", spans));
        String covers = "%s.vw_key = %s\n  and %s between %1$s.vw_first and %1$s.vw_last";
        joins.add(blocks, covers.formatted(blocks, key, at));
        joins.add(
                spans,
                covers.formatted(spans, key, at)
                        + " and %s.vw_block = coalesce(%s.vw_block, 0)".formatted(spans, blocks));
        return spans + ".vw_found";
    }

    private Sql spans(String members) {
        String inOrder = "over (partition by vw_key order by version)";
        String firstStart = "first_value(valid_from) " + inOrder;
        List<String> isFilledIn = new ArrayList<>(List.of(
                "lead(valid_from) " + inOrder + " = valid_to",
                "valid_to <= "
                        + dialect.plusMicroseconds(
                                firstStart,
                                String.valueOf(
                                        TimeUnit.DAYS.toMicros(dimension.card().settleDays())))));
        dimension
                .historized()
                .forEach(picked -> isFilledIn.add(
                        "(%s is null or %1$s = lead(%1$s) %s)".formatted(dialect.name(picked.name()), inOrder)));
        String marked = with.step(
                "settling_" + number,
                "a version is incomplete if the next one follows within settleDays of the first, and only fills NULLs",
                Sql.of("""
                select vw_key, vw_found, version, valid_from, valid_to, is_current,
                  case when {isFilledIn} then null else version end as vw_complete
                from {members}
                """).with("isFilledIn", Sql.and(isFilledIn)).with("members", members));
        return Sql.of("""
                -- the first complete version stands for all times before it too
                select vw_key, vw_found, {block} as vw_block,
                  case when version = vw_settled then {firstMoment} else valid_from end as vw_first,
                  case when is_current then {lastMoment} else {beforeItsEnd} end as vw_last
                from (select s.*, min(vw_complete) over (partition by vw_key) as vw_settled from {marked} s) s
                where version >= vw_settled
                """)
                .with("block", "version - mod(version, %d)".formatted(VERSIONS_IN_A_BLOCK))
                .with("firstMoment", dialect.timestamp(FIRST_MOMENT))
                .with("lastMoment", dialect.timestamp(LAST_MOMENT))
                .with("beforeItsEnd", dialect.plusMicroseconds("valid_to", "-1"))
                .with("marked", marked);
    }
}
