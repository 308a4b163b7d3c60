package org.vaultwright.codegen.vault.load;

import static java.util.stream.Collectors.joining;
import static org.vaultwright.codegen.vault.load.SqlFragments.when;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;

/**
 * Finds the deletions that no row states, as the step {@code absences}. It reads {@code bad_rows}, the keys of the rows
 * that were kept out before {@code vetted}, because a rejected row never counts as a deletion.
 *
 * <p>A key is expected at the next full delivery or moment after each one that brought it, so the work grows with the rows,
 * and not with the keys times the load dates.
 */
record ImpliedDeletions(HistoryRules rules) {

    /** A load date that can't be trusted is NULL, and such a row spares its key at every date. */
    static String badRowKeys(TableLoad load, String key, List<String> further, String condition) {
        Dialect dialect = load.dialect();
        return Sql.of("""
                select {key} as vw_key,
                  case when vw_load_ts <= {limit} then vw_load_ts end as vw_load_ts{further}
                from {rows} s
                where {condition}
                """)
                .with("key", key)
                .with(
                        "limit",
                        dialect.plusMicroseconds(
                                load.planning().run().time(), String.valueOf(TimeUnit.DAYS.toMicros(1))))
                .with("further", further.stream().map(column -> ", " + column).collect(joining()))
                .with("rows", load.source().rows())
                .with("condition", condition)
                .toString();
    }

    void addTo(With steps) {
        HistoryRules.Deletions deletions = rules.deletions();
        steps.step(
                "sightings",
                "Each key and load date that was delivered, whether it loads or not",
                Sql.of("""
                select vw_key, vw_load_ts{driver} from vetted
                union
                select vw_key, vw_load_ts{driver} from bad_rows
                """).with("driver", when(deletions.byDriver(), ", vw_driver")));
        List<String> reasons = new ArrayList<>();
        if (deletions.byFullDelivery()) {
            lacking(steps);
            reasons.add("select vw_key, vw_load_ts, 1 as vw_lacking from lacking");
        }
        if (deletions.byDriver()) {
            new DrivingKeyEndings(rules).addTo(steps);
            reasons.add("select vw_key, vw_load_ts, 0 as vw_lacking from displaced");
        }
        steps.step(
                "absences",
                "Keys that are gone although no row says so",
                Sql.of("""
                select vw_key, vw_load_ts, max(vw_lacking) as vw_lacking
                from (
                  {reasons}
                ) a
                where not exists (select 1 from bad_rows m where m.vw_key = a.vw_key and m.vw_load_ts is null)
                group by vw_key, vw_load_ts
                """).with("reasons", Sql.unionAll(reasons)));
    }

    private void lacking(With steps) {
        steps.step(
                "full_deliveries",
                "The full deliveries. One from the past deletes nothing",
                Sql.of("""
                select vw_load_ts, vw_counts,
                  min(case when vw_counts then vw_load_ts end)
                    over (order by vw_load_ts desc rows between unbounded preceding and 1 preceding) as vw_next
                from (
                  select vw_load_ts, {counts} as vw_counts
                  from (
                    {dates_of_deliveries}
                  ) delivered_dates
                ) p
                """)
                        .with(
                                "counts",
                                rules.isDated()
                                        ? "coalesce(vw_load_ts >= (select vw_load_ts from newest), true)"
                                        : "true")
                        .with("dates_of_deliveries", rules.load().source().deliveryDates()));
        // The versions of a timestamp snapshot are dated by updatedAt, which says nothing of when they were delivered.
        boolean afterVersion = rules.isDated() && rules.past() == HistoryRules.Past.CHECKED;
        steps.step(
                "lacking",
                "Keys that a full delivery lacks, although they were live or in the one before",
                Sql.of("""
                select e.vw_key, e.vw_load_ts
                from (
                  select l.vw_key, p.vw_load_ts from latest l cross join full_deliveries p where not l.vw_gone and p.vw_counts
                  union all
                  select s.vw_key, p.vw_next from sightings s join full_deliveries p on p.vw_load_ts = s.vw_load_ts
                  where p.vw_next is not null
                ) e
                {latest}
                where not exists (select 1 from sightings s where s.vw_key = e.vw_key and s.vw_load_ts = e.vw_load_ts)
                  {later}
                """)
                        .with("latest", when(afterVersion, "left join latest l on l.vw_key = e.vw_key"))
                        .with("later", when(afterVersion, "and coalesce(e.vw_load_ts > l.vw_load_ts, true)")));
    }
}
