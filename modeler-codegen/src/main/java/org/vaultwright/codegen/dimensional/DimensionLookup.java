package org.vaultwright.codegen.dimensional;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.vaultwright.codegen.derived.ActiveLinks;
import org.vaultwright.codegen.derived.InputRows;
import org.vaultwright.codegen.derived.KeyFilter;
import org.vaultwright.codegen.derived.Locator;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.Planning;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;
import org.vaultwright.codegen.vault.Ghosts;
import org.vaultwright.core.model.DataType;
import org.vaultwright.core.resolve.Column;
import org.vaultwright.core.resolve.DimensionTable;
import org.vaultwright.core.resolve.FactTable;
import org.vaultwright.core.resolve.IdentityMapTable;
import org.vaultwright.core.resolve.LinkTable;
import org.vaultwright.core.resolve.Picked;

/** Finds one dimension's key for each row of the step {@code grain}. Its steps end in its number. */
record DimensionLookup(Planning planning, Locator locator, FactTable.Pointer pointer, int number) {
    /** The column of {@code grain} from which it sets out. */
    String start() {
        return "p." + name(pointer.route().start()) + " as vw_start_" + number;
    }

    /** The fact's column. */
    String select() {
        return "coalesce(found_%d.vw_found, %s) as %s"
                .formatted(number, new DimensionKeys(planning, pointer.dimension()).unknown(), name(pointer.column()));
    }

    /** Adds its steps, and gives the join that {@link #select} needs. */
    String addTo(With with) {
        DimensionTable dimension = pointer.dimension();
        with.step("members_" + number, "the rows of " + dimension.name() + " by hub key", members());
        with.step("wanted_" + number, "the key of " + dimension.hub().name() + " that each row means", wanted(with));
        if (isDated()) {
            with.step("dated_" + number, "the last version to begin by each row's time; else the first", numbered("""
                    select vw_row, vw_key, vw_at,
                      coalesce(max(vw_version) over (partition by vw_key order by vw_at, vw_turn rows unbounded preceding), 1) as vw_version
                    from (
                      select vw_row, vw_key, vw_at, 2 as vw_turn, cast(null as bigint) as vw_version from wanted_{n}
                      union all
                      select null, vw_key, vw_from, 1, vw_version from members_{n}) events
                    """));
            with.step("found_" + number, "that version, unless it had ended by then", numbered("""
                    select d.vw_row, m.vw_found
                    from dated_{n} d
                    join members_{n} m on m.vw_key = d.vw_key and m.vw_version = d.vw_version
                    where d.vw_row is not null and (d.vw_at < m.vw_to or m.vw_is_current)
                    """));
        } else {
            with.step(
                    "found_" + number,
                    "its current row",
                    numbered("""
                    select w.vw_row, m.vw_found
                    from wanted_{n} w
                    join members_{n} m on m.vw_key = w.vw_key
                    {conditions}
                    """).with("conditions", dimension.keepsHistory() ? "where m.vw_is_current" : ""));
        }
        return "left join found_%d on found_%1$d.vw_row = g.vw_row".formatted(number);
    }

    /** Reading the dimension itself, a fact never names a row that the dimension lacks. */
    private Sql members() {
        DimensionTable dimension = pointer.dimension();
        String key = "d." + name(dimension.key());
        String hubKey = key;
        String join = "";
        if (dimension.hasSequenceKeys()) {
            hubKey = "k.hash_key";
            join = "join " + new SequenceKeys(planning, dimension).table() + " k on k.sequence_key = " + key;
        } else if (dimension.keepsHistory()) {
            hubKey = "h." + name(dimension.hub().hashKey());
            Stream<String> sameKey = dimension.businessKeys().stream()
                    .map(part -> "coalesce(%s, '') = coalesce(d.%s, '')"
                            .formatted(InputRows.typed(planning.dialect(), dimension.hub(), "h", part), name(part)));
            // Only by another tool's recipe can two hash keys share their business key, or one be blank like a ghost's.
            Stream<String> sameHash = Stream.of(
                            key + " = " + new DimensionKeys(planning, dimension).hashOf(hubKey, "d.valid_from"))
                    .filter(sql -> dimension.hub().conventions().hasTwoGhosts());
            join = "join " + locator.table(dimension.hub()) + " h on "
                    + Sql.and(Stream.concat(sameKey, sameHash).toList());
        }
        return Sql.of("""
                select {hubKey} as vw_key, {key} as vw_found{history}
                from {dimension} d
                {join}
                """)
                .with("hubKey", hubKey)
                .with("key", key)
                .with(
                        "history",
                        dimension.keepsHistory()
                                ? ",\n  d.version as vw_version, d.valid_from as vw_from, d.valid_to as vw_to, d.is_current as vw_is_current"
                                : "")
                .with("dimension", planning.table(dimension))
                .with("join", join);
    }

    private Sql wanted(With with) {
        Dialect dialect = planning.dialect();
        FactTable.Crossing via = pointer.route().via();
        String raw = via == null ? "g.vw_start_" + number : "x.vw_far";
        Picked measure = pointer.at();
        String at = measure == null ? "" : dialect.cast("g." + name(measure.column()), DataType.TIMESTAMP);
        List<String> joins = new ArrayList<>();
        if (via != null) {
            String crossing = with.step(
                    "via_" + number,
                    "where the latest active row of " + via.active().link().name() + " leads",
                    crossing(via));
            joins.add("join " + crossing + " x on x.vw_near = g.vw_start_" + number);
        }
        String key = raw;
        Optional<IdentityMapTable> map = pointer.dimension().identityMap();
        if (map.isPresent()) {
            joins.add("left join " + locator.table(map.get()) + " i on i.hk_raw = " + raw);
            key = "coalesce(i.hk_durable, " + raw + ")";
            if (isDated()) {
                // Before it was merged, a key may have had versions of its own.
                joins.add("left join members_%d own on own.vw_key = %s and own.vw_version = 1".formatted(number, raw));
                key = "case when %s < i.valid_from and own.vw_key is not null then %s else %s end"
                        .formatted(at, raw, key);
            }
        }
        return Sql.of("""
                select g.vw_row, {key} as vw_key{at}
                from grain g
                {joins}
                {dated}
                """)
                .with("key", key)
                .with("at", at.isEmpty() ? "" : ", " + at + " as vw_at")
                .with("joins", String.join("\n", joins))
                .with("dated", at.isEmpty() ? "" : "where " + at + " is not null");
    }

    private Sql crossing(FactTable.Crossing via) {
        LinkTable link = via.active().link();
        return Sql.of("""
                select vw_near, vw_far from (
                  select {near} as vw_near, {far} as vw_far,
                    row_number() over (partition by {near} order by vw_since desc, {hashKey}) as vw_age
                  from (
                    {active}) a
                  where {isReal}) aged
                where vw_age = 1
                """)
                .with("near", name(via.near()))
                .with("far", name(via.far()))
                .with("hashKey", name(link.hashKey()))
                .with("active", ActiveLinks.query(planning.dialect(), locator, via.active(), KeyFilter.ALL))
                .with("isReal", Ghosts.isReal(link.conventions(), name(via.near())));
    }

    private boolean isDated() {
        return pointer.at() != null && pointer.dimension().keepsHistory();
    }

    private Sql numbered(String pattern) {
        return Sql.of(pattern).with("n", number);
    }

    private String name(Column column) {
        return planning.dialect().name(column.name());
    }
}
