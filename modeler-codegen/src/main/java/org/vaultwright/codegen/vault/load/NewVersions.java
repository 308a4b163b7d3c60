package org.vaultwright.codegen.vault.load;

import static org.vaultwright.codegen.vault.load.SqlFragments.when;

import java.util.ArrayList;
import java.util.List;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;
import org.vaultwright.codegen.vault.staging.RowProblem;
import org.vaultwright.codegen.vault.staging.StagedTable;
import org.vaultwright.core.model.value.DataType;

/**
 * The one pattern that turns delivered rows into history, for satellites, references and snapshots alike. It goes on
 * from two steps that the table supplies, both with the columns of {@link HistoryRules#slots}: {@code vetted}, a row for each
 * key and moment, and {@code stored}, the table's versions with {@code vw_written}.
 *
 * <p>It is staged before any load, with a {@code vw_verdict} on each row that matters: {@code version} and its {@code
 * vw_stored_ts}, {@code repeat} for a new order value that stores nothing, or a problem.
 */
record NewVersions(HistoryRules rules) {

    static void latest(With steps, Dialect dialect) {
        steps.step("latest", "Each key's latest version", dialect.firstOfEach("stored", "vw_key", "vw_load_ts desc"));
    }

    StagedTable stage(With steps) {
        latest(steps, rules.load().dialect());
        new PastRowClassifier(rules).addTo(steps);
        if (rules.deletions().unstated()) {
            new ImpliedDeletions(rules).addTo(steps);
        }
        events(steps);
        changes(steps);
        dates(steps);
        if (rules.findsLateRows()) {
            new LateRows(rules).addTo(steps);
        }
        TableLoad load = rules.load();
        StagedTable verdicts = load.stage(
                "verdicts",
                "Find the changes for " + load.sql().table().name(),
                steps.select(verdicts()),
                "vw_verdict",
                "vw_key");
        if (rules.findsLateRows()) {
            new ExcusedRows(rules)
                    .note("select * from " + verdicts.table() + " where vw_verdict = 'excused'", "r.vw_key");
        }
        return verdicts;
    }

    private void events(With steps) {
        boolean unstated = rules.deletions().unstated();
        boolean returns = rules.oldRowsReturn();
        Dialect dialect = rules.load().dialect();
        Sql absences = Sql.of("""
                union all
                select {columns}, true, true, vw_lacking{past}
                from absences
                """)
                .with("past", when(returns, ", false"))
                .with("columns", rules.columns(slot -> switch (slot.name()) {
                    case "vw_key", "vw_load_ts" -> slot.name();
                    case "vw_gone" -> "true";
                    case "vw_record_source" -> dialect.text(rules.source().fixedRecordSource());
                    default -> dialect.nullOf(slot.type());
                }));
        String returning = " or (vw_may_return" + when(rules.deletions().byDriver(), " and vw_leads") + ")";
        Sql events = Sql.of("""
                select {columns}, false as vw_is_new{stored_flags}
                from latest
                union all
                select {columns}, true{row_flags}
                from placed
                where not vw_past{returning}
                {absences}
                """)
                .with("columns", rules.columns())
                .with(
                        "stored_flags",
                        when(
                                unstated,
                                returns
                                        ? ", vw_gone and vw_order is null as vw_absent, 0 as vw_lacking, false as vw_past"
                                        : ", false as vw_absent, 0 as vw_lacking"))
                .with("row_flags", when(unstated, ", false, 0") + when(returns, ", vw_past"))
                .with("returning", when(returns, returning))
                .with("absences", when(unstated, absences));
        steps.step(returns ? "candidates" : "events", "Each key's latest version, and all that follows it", events);
        if (returns) {
            steps.step(
                    "events",
                    "An old row counts only where it follows an absence",
                    Sql.of("""
                    select *
                    from (select c.*, lag(vw_absent) over ({sequence}) as vw_returns from candidates c) c
                    where not vw_past or vw_returns
                    """).with("sequence", rules.inSequence()));
        }
    }

    private void changes(With steps) {
        String before = "lag(%s) over (" + rules.inSequence() + ")";
        List<String> cases = new ArrayList<>(List.of("when not vw_is_new then true"));
        boolean onlyEnds = rules.deletions().stored() == HistoryRules.Deletion.AS_AN_END;
        if (rules.deletions().unstated()) {
            // Only a key that has been there can go missing.
            cases.add("""
                    when count(case when not vw_absent or not vw_is_new then 1 end)
                      over (%s rows between unbounded preceding and 1 preceding) = 0 then not %s""".formatted(rules.inSequence(), onlyEnds ? "vw_gone" : "vw_absent"));
        } else {
            cases.add(
                    "when " + before.replace("%s", "vw_key") + " is null then " + (onlyEnds ? "not vw_gone" : "true"));
        }
        if (rules.deletions().tracked()) {
            cases.add("when " + ComparedValue.GONE.differs("", before) + " then true");
            cases.add("when vw_gone then false");
        }
        rules.compared().forEach(value -> cases.add("when " + value.differs("", before) + " then true"));
        steps.step(
                "compared",
                "An event counts if it differs from the one before it",
                Sql.of("""
                select e.*,
                  case
                    {cases}
                    else {otherwise}
                  end as vw_counts
                from events e
                """)
                        .with("cases", String.join("\n", cases))
                        .with("otherwise", rules.past() == HistoryRules.Past.SKIPPED_BY_TIMESTAMP));
    }

    private void dates(With steps) {
        Dialect dialect = rules.load().dialect();
        String over = " over (" + rules.inSequence() + ")";
        String wasGone = "lag(vw_gone)" + over;
        List<String> columns = new ArrayList<>(List.of(
                rules.columns(slot -> rules.deletions().stored() == HistoryRules.Deletion.WITH_VALUES
                                && rules.carried().contains(slot)
                        ? "case when vw_gone and vw_is_new then lag(%1$s)%2$s else %1$s end"
                                .formatted(slot.name(), over)
                        : slot.name()),
                "vw_is_new",
                "row_number()" + over + " as vw_number"));
        boolean byTimestamp = rules.opensAtOrder();
        if (byTimestamp) {
            columns.add("case when not vw_is_new or vw_gone or " + wasGone
                    + " then vw_load_ts else vw_order end as vw_opens");
        }
        if (rules.deletions().byFullDelivery()) {
            columns.add("vw_lacking");
            columns.add(
                    "case when vw_gone then 0 else 1 end - case when not " + wasGone + " then 1 else 0 end as vw_gain");
        }
        steps.step(
                "versions",
                "The events that count, numbered",
                Sql.of("""
                select
                  {columns}
                from compared
                where vw_counts
                """).with("columns", String.join(",\n", columns)));
        String floor = "max(%s)\n  over (%s rows between unbounded preceding and current row)"
                .formatted(
                        dialect.plusMicroseconds(byTimestamp ? "vw_opens" : "vw_load_ts", "-vw_number"),
                        rules.inSequence());
        steps.step(
                "dated",
                "A version that isn't after the one before it is stored a microsecond after it",
                Sql.of("""
                select v.*,
                  {stored} as vw_stored_ts
                from versions v
                """).with("stored", dialect.plusMicroseconds(floor, "vw_number")));
    }

    private String verdicts() {
        Dialect dialect = rules.load().dialect();
        boolean counted = rules.deletions().byFullDelivery();
        String undated = ", " + dialect.nullOf(DataType.TIMESTAMP) + when(counted, ", 0, 0");
        List<String> verdicts = new ArrayList<>();
        verdicts.add(verdict(
                "'version' as vw_verdict, " + dialect.nullOf(DataType.TEXT) + " as vw_column",
                ", vw_stored_ts" + when(counted, ", vw_lacking, vw_gain"),
                "dated where vw_is_new"));
        if (rules.isOrdered()) {
            verdicts.add(verdict("'repeat', null", undated, "compared where not vw_counts and vw_order is not null"));
        }
        verdicts.add(verdict("vw_problem, vw_column", undated, "vetted where vw_problem is not null"));
        if (rules.findsLateRows()) {
            verdicts.add(verdict(
                    "case when %s then 'excused' else %s end, vw_column"
                            .formatted(
                                    new ExcusedRows(rules).isExcused("late", "late.vw_key"), RowProblem.LATE.literal()),
                    undated,
                    "late"));
        }
        return Sql.unionAll(verdicts);
    }

    private String verdict(String verdict, String dates, String from) {
        return "select " + verdict + ",\n  " + rules.columns() + dates + "\nfrom " + from;
    }
}
