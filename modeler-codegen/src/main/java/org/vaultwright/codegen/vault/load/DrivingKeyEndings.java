package org.vaultwright.codegen.vault.load;

import static org.vaultwright.codegen.vault.load.SqlFragments.when;

import java.util.ArrayList;
import java.util.List;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;

/** Finds the relationships that others of their driving key have ended, as the step {@code displaced}. */
record DrivingKeyEndings(HistoryRules rules) {

    void addTo(With steps) {
        boolean ordered = rules.isOrdered();
        List<String> ending = new ArrayList<>(List.of("vw_driver is not null", "not vw_gone"));
        if (ordered) {
            ending.add("vw_leads");
            ending.add(rules.oldRowsReturn() ? "(not vw_past or vw_may_return)" : "not vw_past");
        }
        steps.step(
                "moments",
                "Each load date at which a driving key came with a relationship",
                Sql.of("""
                select vw_driver, vw_load_ts, count(case when not vw_past then 1 end) > 0 as vw_is_news{order}
                from placed
                where {ending}
                group by vw_driver, vw_load_ts
                """)
                        .with("order", when(ordered, ", max(vw_order) as vw_order"))
                        .with("ending", Sql.and(ending)));
        steps.step("expected", "A live relationship is expected at every moment, and a delivered one at the next", """
                select l.vw_key, m.vw_driver, m.vw_load_ts
                from latest l
                join moments m on m.vw_driver = l.vw_driver
                where not l.vw_gone
                union all
                select vw_key, vw_driver, vw_next
                from (
                  select vw_key, vw_driver,
                    min(case when vw_key is null then vw_load_ts end) over (partition by vw_driver
                      order by vw_load_ts desc, vw_key nulls last rows between unbounded preceding and current row) as vw_next
                  from (
                    select vw_key, vw_driver, vw_load_ts from sightings where vw_load_ts is not null
                    union all
                    select null, vw_driver, vw_load_ts from moments
                  ) both_kinds
                ) followed
                where vw_key is not null and vw_next is not null""");
        steps.step(
                "spared",
                "Relationships that lead at a load date, or whose row was rejected",
                Sql.of("""
                select vw_key, vw_load_ts from placed{leading}
                union all
                select vw_key, vw_load_ts from vetted where vw_problem is not null
                union all
                select vw_key, vw_load_ts from bad_rows
                """).with("leading", when(ordered, " where vw_leads")));
        steps.step(
                "displaced",
                "The relationships that end",
                Sql.of("""
                select vw_key, vw_load_ts
                from (
                  select e.vw_key, e.vw_load_ts
                  from expected e
                  {applicable}
                  {overtaken}
                ) d
                where not exists (select 1 from spared s where s.vw_key = d.vw_key and s.vw_load_ts = d.vw_load_ts)
                """)
                        .with("applicable", when(rules.isDated(), applicable()))
                        .with("overtaken", when(ordered, """
                        union all
                        select vw_key, vw_load_ts from placed where not vw_leads and not vw_gone and not vw_past""")));
    }

    /** A moment that lies in a relationship's past can't end it. */
    private Sql applicable() {
        return Sql.of("""
                join moments m on m.vw_driver = e.vw_driver and m.vw_load_ts = e.vw_load_ts
                left join latest l on l.vw_key = e.vw_key
                {highest}
                where l.vw_key is null or {later}
                """)
                .with("highest", when(rules.isOrdered(), "left join highest h on h.vw_key = e.vw_key"))
                .with(
                        "later",
                        rules.isOrdered()
                                ? "e.vw_load_ts > l.vw_load_ts or (m.vw_is_news and m.vw_order > h.vw_order)"
                                : "(m.vw_is_news and not " + PastRowClassifier.isSettled("e.vw_load_ts") + ")");
    }
}
