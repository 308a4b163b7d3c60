package org.vaultwright.codegen.vault.load;

import static org.vaultwright.codegen.vault.load.SqlFragments.when;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;
import org.vaultwright.codegen.vault.define.ChangePoint;
import org.vaultwright.core.model.value.DataType;

/** Finds which delivered rows lie in their key's past. The step {@code placed} has the good rows, with {@code vw_past}. */
record PastRowClassifier(HistoryRules rules) {
    /** A version may be stored this long after the load date of its row. */
    private static final int MOST_MICROSECONDS_LATE = 1_000;

    private static final String EARLIER_ROWS =
            "over (partition by v.vw_key order by v.vw_load_ts, v.vw_order rows between unbounded preceding and 1 preceding)";

    /** Whether a load date is too old to add to the history of a key whose latest version is {@code l}. */
    static String isSettled(String loadDate) {
        return "coalesce(%1$s <= l.vw_load_ts or (l.vw_key is not null and %1$s < (select vw_load_ts from newest)), false)"
                .formatted(loadDate);
    }

    void addTo(With steps) {
        if (rules.isDated() && (!rules.isOrdered() || rules.deletions().byFullDelivery() || comparesAtOneTime())) {
            steps.step(
                    "newest",
                    "The load date up to which every key has been read",
                    "select " + new ReadProgress(rules).readForEveryKey() + " as vw_load_ts");
        }
        if (rules.isOrdered()) {
            highest(steps);
            byOrder(steps);
        } else if (rules.isDated()) {
            byLoadDate(steps);
        } else {
            steps.step("placed", "Rows that are dated by the run are never in the past", """
                    select v.*, false as vw_past
                    from vetted v
                    where v.vw_problem is null""");
        }
    }

    private boolean comparesAtOneTime() {
        return rules.past() == HistoryRules.Past.SKIPPED_BY_TIMESTAMP_OF_CHANGE;
    }

    private void byLoadDate(With steps) {
        ReadProgress progress = new ReadProgress(rules);
        boolean byDriver = rules.deletions().byDriver() && progress.marksDates();
        steps.step(
                "marked",
                "The latest load date at which a key came without a new version",
                progress.marksDates()
                        ? "select row_key as vw_key, max(load_ts) as vw_load_ts from %s\n%sgroup by row_key"
                                .formatted(
                                        progress.table(),
                                        when(!byDriver, "where row_key in (select vw_key from vetted)\n"))
                        : "select vw_key, vw_load_ts from latest where false");
        List<String> past = new ArrayList<>(List.of(isSettled("v.vw_load_ts"), "v.vw_load_ts <= m.vw_load_ts"));
        new ExcusedRows(rules).isFromLoadedFile("v").ifPresent(past::add);
        if (byDriver) {
            steps.step("driven", "The same for a driving key, with its versions", """
                    select l.vw_driver, max(greatest(l.vw_load_ts, coalesce(m.vw_load_ts, l.vw_load_ts))) as vw_load_ts
                    from latest l
                    left join marked m on m.vw_key = l.vw_key
                    group by l.vw_driver""");
            past.add("v.vw_load_ts <= d.vw_load_ts");
        }
        String isLatest =
                "v.vw_load_ts = max(v.vw_load_ts) over (partition by v.vw_key) and coalesce(v.vw_load_ts >= m.vw_load_ts, true)\n  and l.vw_load_ts <= "
                        + rules.load()
                                .dialect()
                                .plusMicroseconds("v.vw_load_ts", String.valueOf(MOST_MICROSECONDS_LATE));
        steps.step(
                "placed",
                "A row is in the past if its key has been delivered at that date or a later one",
                Sql.of("""
                select v.*, coalesce({past}, false){unless} as vw_past
                from vetted v
                left join latest l on l.vw_key = v.vw_key
                left join marked m on m.vw_key = v.vw_key
                {driven}
                where v.vw_problem is null
                """)
                        .with("past", Sql.or(past))
                        .with("unless", unlessItFills(isLatest))
                        .with("driven", when(byDriver, "left join driven d on d.vw_driver = v.vw_driver")));
    }

    /** A key's latest row fills the attributes that the table has just gained, if it agrees with its version in the others. */
    private String unlessItFills(String isLatest) {
        return rules.load()
                .definition()
                .gainsAttributesAt()
                .filter(now -> rules.past() == HistoryRules.Past.CHECKED)
                .map(now -> {
                    List<String> fills = new ArrayList<>(List.of(isLatest));
                    if (rules.deletions().tracked()) {
                        fills.add("not v.vw_gone and not l.vw_gone");
                    }
                    rules.compared().stream()
                            .filter(value -> !value.since().equals(Optional.of(now)))
                            .forEach(value -> fills.add(value.of("v.") + " is not distinct from " + value.of("l.")));
                    return "\n  and not coalesce(" + Sql.and(fills) + ", false)";
                })
                .orElse("");
    }

    private void highest(With steps) {
        Optional<ChangePoint> since = rules.orderedSince();
        steps.step(
                "highest",
                "The highest order value read for each key, stored or not",
                Sql.of("""
                select vw_key, max(vw_order) as vw_order{marked}{unordered}
                from (
                  select vw_key, vw_order, {gone} as vw_gone{unordered_date} from stored
                  union all
                  select m.*{no_date} from ({marks}) m
                ) seen
                group by vw_key
                """)
                        .with(
                                "marked",
                                when(rules.oldRowsReturn(), ", max(case when vw_gone then vw_order end) as vw_marked"))
                        .with("unordered", when(since.isPresent(), ", max(vw_unordered_ts) as vw_unordered_ts"))
                        .with("gone", rules.deletions().tracked() ? "vw_gone" : "false")
                        .with(
                                "unordered_date",
                                since.map(point ->
                                                ",\n  case when vw_order is null and %s then vw_load_ts end as vw_unordered_ts"
                                                        .formatted(rules.predates("vw_written", point)))
                                        .orElse(""))
                        .with(
                                "no_date",
                                when(
                                        since.isPresent(),
                                        ", " + rules.load().dialect().nullOf(DataType.TIMESTAMP)))
                        .with("marks", new ReadProgress(rules).marks()));
    }

    private void byOrder(With steps) {
        String below = rules.past() == HistoryRules.Past.SKIPPED_IF_OLDER || comparesAtOneTime() ? "<" : "<=";
        List<String> past = new ArrayList<>(List.of(
                "v.vw_order " + below + " h.vw_order", "v.vw_order " + below + " max(v.vw_order) " + EARLIER_ROWS));
        if (comparesAtOneTime() && rules.isDated()) {
            past.add("(v.vw_order = h.vw_order and v.vw_load_ts < (select vw_load_ts from newest))");
        }
        List<String> columns = new ArrayList<>(List.of("v.*"));
        rules.orderedSince().filter(since -> rules.isDated()).ifPresent(since -> {
            String unordered =
                    "(h.vw_unordered_ts is not null and (v.vw_load_ts <= h.vw_unordered_ts or v.vw_load_ts < %s))"
                            .formatted(rules.load().dialect().timestamp(since.loadDate()));
            past.add(unordered);
            columns.add("-- From the days before orderBy was set, when load dates were the only order\n" + unordered
                    + " as vw_unordered");
        });
        new ExcusedRows(rules)
                .isFromLoadedFile("v")
                .filter(loaded -> rules.findsLateRows())
                .ifPresent(past::add);
        String fills = unlessItFills(
                "v.vw_order = h.vw_order and row_number() over (partition by v.vw_key order by v.vw_order desc, v.vw_load_ts) = 1");
        columns.add("coalesce(" + Sql.or(past) + ", false)" + fills + " as vw_past");
        if (rules.deletions().byDriver()) {
            columns.add("""
                    v.vw_driver is null or coalesce(v.vw_order = max(case when not v.vw_gone then v.vw_order end)
                      over (partition by v.vw_driver, v.vw_load_ts), false) as vw_leads""");
        }
        if (rules.oldRowsReturn()) {
            columns.add(mayReturn());
        }
        steps.step(
                "placed",
                "A row is in the past if its key has been read further, in this run or an earlier one",
                Sql.of("""
                select
                  {columns}
                from vetted v
                left join highest h on h.vw_key = v.vw_key
                {latest}
                where v.vw_problem is null
                """)
                        .with("columns", String.join(",\n", columns))
                        .with(
                                "latest",
                                when(
                                        !fills.isEmpty() || (rules.oldRowsReturn() && rules.isDated()),
                                        "left join latest l on l.vw_key = v.vw_key")));
    }

    private String mayReturn() {
        return Sql.of("""
                -- Even an old row brings back a key that a delivery merely lacked
                not v.vw_gone
                  and v.vw_order = max(v.vw_order) over (partition by v.vw_key, v.vw_load_ts)
                  and coalesce(v.vw_order > h.vw_marked, true)
                  and coalesce(v.vw_order > max(case when v.vw_gone then v.vw_order end)
                    {earlier}, true)
                  {later}
                  as vw_may_return
                """)
                .with("earlier", EARLIER_ROWS)
                .with(
                        "later",
                        when(rules.isDated(), "and coalesce(not l.vw_gone or v.vw_load_ts > l.vw_load_ts, true)"))
                .toString();
    }
}
