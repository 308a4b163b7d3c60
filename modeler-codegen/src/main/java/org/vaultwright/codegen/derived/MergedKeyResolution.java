package org.vaultwright.codegen.derived;

import java.util.List;
import java.util.stream.Stream;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;
import org.vaultwright.core.model.value.DataType;

/**
 * The steps of a timeline that find whose row is in force for an input, among several merged keys. When
 * the newest is deleted, an older key's row applies again.
 *
 * <p>Joining every moment to the rows in force would take the square of a cluster's size. So a row's
 * span is cut into blocks of 1, 2, 4... moments, as in a segment tree, and a moment looks only at the
 * one block of each size that holds it.
 */
record MergedKeyResolution(TimelineColumns columns) {
    private static final int LARGEST_BLOCK_EXPONENT = 30;

    /** Adds the steps, and gives the query of their events. */
    String addTo(With with, String ranked) {
        Dialect dialect = columns.dialect();
        with.step(
                "span_ends",
                "the moments at which a row that can be deleted starts or stops, numbered",
                Sql.of("""
                select e.*, dense_rank() over (partition by vw_key, vw_input order by vw_at) - 1 as vw_moment
                from (
                  select vw_key, vw_input, vw_turn, vw_at from {ranked} where {deletable} and vw_at < vw_until
                  union all
                  select vw_key, vw_input, vw_turn, vw_until from {ranked} where {deletable} and vw_at < vw_until) e
                """).with("ranked", ranked).with("deletable", columns.isFrom(columns.deletable())));
        with.step(
                "spans",
                "each row is in force from moment vw_first until before vw_last, unless a later one does",
                """
                select vw_key, vw_input, vw_turn, min(vw_moment) as vw_first, max(vw_moment) as vw_last
                from span_ends group by vw_key, vw_input, vw_turn""");
        with.step("instants", "each moment once", """
                select vw_key, vw_input, vw_at, vw_moment, count(*) over (partition by vw_key, vw_input) as vw_count
                from span_ends group by vw_key, vw_input, vw_at, vw_moment""");
        with.step(
                "sizes",
                "1, 2, 4...",
                Sql.of("""
                select {size} as vw_size from ({numbers}) exponents
                where power(2, n) < (select max(vw_count) from instants)
                """)
                        .with("size", dialect.cast("power(2, n)", DataType.INTEGER))
                        .with("numbers", dialect.numbersUpTo(String.valueOf(LARGEST_BLOCK_EXPONENT))));
        with.step("fitted", "of each size, the first and the last whole block in a span: together they cover it", """
                select vw_key, vw_input, vw_turn, vw_size,
                  vw_first + mod(vw_size - mod(vw_first, vw_size), vw_size) as vw_first_block,
                  vw_last - mod(vw_last, vw_size) - vw_size as vw_last_block
                from spans join sizes on vw_size <= vw_last - vw_first""");
        with.step(
                "blocks",
                "the rows that cover a block, and the moments that lie in it",
                Sql.of("""
                select vw_key, vw_input, vw_size, vw_first_block as vw_block, vw_turn, {noTime} as vw_at
                from fitted where vw_first_block <= vw_last_block
                union all
                select vw_key, vw_input, vw_size, vw_last_block, vw_turn, {noTime}
                from fitted where vw_first_block < vw_last_block
                union all
                select vw_key, vw_input, vw_size, vw_moment - mod(vw_moment, vw_size), {noTurn}, vw_at
                from instants join sizes on vw_size < vw_count
                """)
                        .with("noTime", dialect.nullOf(DataType.TIMESTAMP))
                        .with("noTurn", dialect.nullOf(DataType.INTEGER)));
        with.step("in_force", "at each moment, the latest row that covers one of its blocks, if any does", """
                select vw_key, vw_input, vw_at, max(vw_best) as vw_turn
                from (
                  select b.*, max(vw_turn) over (partition by vw_key, vw_input, vw_size, vw_block) as vw_best
                  from blocks b) covered
                where vw_at is not null
                group by vw_key, vw_input, vw_at""");
        List<String> row =
                Stream.concat(Stream.of("vw_raw"), columns.row().stream()).toList();
        // A join on these three columns may be planned on the first two alone, and is then quadratic.
        with.step(
                "handed_over",
                "each moment takes the values of its row",
                Sql.of("""
                select vw_key, vw_at, vw_input, vw_turn, vw_is_moment,
                  {taken}
                from (
                  select vw_key, vw_at, vw_input, vw_turn, 0 as vw_is_moment,
                    {row}
                  from {ranked} where {deletable}
                  union all
                  select vw_key, vw_at, vw_input, vw_turn, 1, {noKey},
                    {noRow}
                  from in_force) paired
                """)
                        .with(
                                "taken",
                                Sql.list(row.stream()
                                        .map(name ->
                                                "first_value(%s) over (partition by vw_key, vw_input, vw_turn order by vw_is_moment) as %<s"
                                                        .formatted(name))))
                        .with("row", Sql.list(row))
                        .with("ranked", ranked)
                        .with("deletable", columns.isFrom(columns.deletable()))
                        .with("noKey", dialect.nullOf(DataType.TEXT))
                        .with("noRow", Sql.list(columns.noRow())));
        return Sql.of("""
                select vw_key, vw_at, vw_input, vw_turn,
                  {row}
                from handed_over where vw_is_moment = 1
                """).with("row", Sql.list(row)).toString();
    }
}
