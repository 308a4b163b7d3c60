package org.vaultwright.codegen.vault.load;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;
import org.vaultwright.codegen.vault.staging.StagedTable;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.FileScan;
import org.vaultwright.core.plan.StepAction;

/** Stops a run whose full delivery would leave a table's history wrong, whatever the source says of bad rows. */
record FullDeliveryGuards(HistoryRules rules, StagedTable verdicts) {

    /** {@code stored} gives a query whose step {@code stored} has all the table's versions. */
    void add(Supplier<With> stored) {
        if (rules.deletions().byFullDelivery()) {
            limitDeletions(stored.get());
        }
        if (rules.source().isFull()
                && rules.isDated()
                && rules.findsLateRows()
                && !rules.load().isFirst()) {
            refuseThePast(stored.get());
        }
    }

    private void limitDeletions(With with) {
        TableLoad load = rules.load();
        Source source = rules.source().card();
        NewVersions.latest(with, load.dialect());
        with.step(
                "dates",
                "What each load date does to the number of live keys",
                Sql.of("""
                select vw_load_ts, sum(vw_lacking) as lacking, sum(vw_gain) as vw_gain
                from {verdicts}
                where vw_verdict = 'version'
                group by vw_load_ts
                """).with("verdicts", verdicts.table()));
        String query = with.select(Sql.of("""
                select vw_load_ts as load_date, lacking, live
                from (
                  select d.*, l.vw_live + sum(vw_gain) over (order by vw_load_ts) - vw_gain as live
                  from dates d
                  cross join (select count(*) as vw_live from latest where not vw_gone) l
                ) counted
                where lacking > 100 and lacking > live * {share}
                """)
                .with("share", BigDecimal.valueOf(source.maxDeletes()).toPlainString()));
        Name table = load.sql().table().name();
        load.source().withoutLastLineEnd().forEach(this::refuseCutOff);
        load.guard(
                "Count the deletions from " + table,
                new StepAction.Guard(
                        query,
                        "A full delivery of %s lacks more of the live keys of %s than its maxDeletes of %s allows"
                                .formatted(source.name(), table, source.maxDeletes()),
                        "If it was cut off, deliver it again. If the keys are gone, raise 'maxDeletes' for this run."));
    }

    private void refuseCutOff(FileScan.DataFile file) {
        TableLoad load = rules.load();
        String query = Sql.of("""
                select count(*) as lacking
                from {verdicts}
                where vw_verdict = 'version' and vw_lacking = 1 and {date}
                having count(*) > 0
                """)
                .with("verdicts", verdicts.table())
                .with(
                        "date",
                        file.date() == null
                                ? "true"
                                : "vw_load_ts = " + load.dialect().timestamp(file.date()))
                .toString();
        load.guard(
                "See that " + file.label() + " is whole",
                new StepAction.Guard(
                        query,
                        "%s looks cut off: it lacks live keys of %s, and unlike the file before it, its last row has no line end"
                                .formatted(file.label(), load.sql().table().name()),
                        "Deliver it again. If it is whole, end its last row with a line end."));
    }

    private void refuseThePast(With with) {
        TableLoad load = rules.load();
        ExcusedRows excused = new ExcusedRows(rules);
        String past = "select vw_load_ts from (\n%s\n) p where vw_load_ts < %s"
                .formatted(load.source().deliveryDates(), new ReadProgress(rules).newestLoadDate());
        with.step(
                "past",
                "The new full deliveries from before the newest that was loaded",
                past + "\n  and not " + excused.isExcused("p", ExcusedRows.WHOLE_DELIVERY));
        List<String> changes = new ArrayList<>(
                List.of(Sql.of("""
                select vw_load_ts from {verdicts}
                where vw_verdict in ('version', 'late') and vw_load_ts in (select vw_load_ts from past)
                """).with("verdicts", verdicts.table()).toString()));
        if (rules.deletions().byFullDelivery()) {
            changes.add(Sql.of("""
                    select p.vw_load_ts
                    from (
                      select vw_key, vw_gone, vw_load_ts, lead(vw_load_ts) over (partition by vw_key order by vw_load_ts) as vw_until
                      from stored where exists (select 1 from past)
                    ) v
                    join past p on v.vw_load_ts <= p.vw_load_ts and coalesce(p.vw_load_ts < v.vw_until, true)
                    where not v.vw_gone
                      and not exists (select 1 from {rows} s where {key} = v.vw_key and s.vw_load_ts = p.vw_load_ts)
                    """)
                    .with("rows", load.source().rows())
                    .with("key", load.stagedKey())
                    .toString());
        }
        String query = with.select("select vw_load_ts as load_date, count(*) as changes\nfrom (\n"
                + Sql.unionAll(changes) + "\n) c\ngroup by vw_load_ts");
        load.guard(
                "Look for full deliveries from the past of "
                        + load.sql().table().name(),
                new StepAction.Guard(
                        query,
                        "A full delivery of %s lies in the past, and would change the history of %s"
                                .formatted(
                                        rules.source().name(),
                                        load.sql().table().name()),
                        "To load it in its place, run: vaultwright restate --source "
                                + rules.source().name()));
        excused.note(past, ExcusedRows.WHOLE_DELIVERY);
    }
}
