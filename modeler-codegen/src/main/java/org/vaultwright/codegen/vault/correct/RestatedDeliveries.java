package org.vaultwright.codegen.vault.correct;

import static java.util.function.Predicate.not;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.plan.RunLog;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;
import org.vaultwright.codegen.vault.delivery.PastDeliveries;
import org.vaultwright.codegen.vault.ledger.Ledger;
import org.vaultwright.codegen.vault.ledger.TableLedgers;
import org.vaultwright.codegen.vault.load.RestatedLoad;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.plan.Correction;
import org.vaultwright.core.plan.DeliveriesAtHand;
import org.vaultwright.core.plan.FileScan;
import org.vaultwright.core.plan.LoadedDelivery;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.ResolvedVault;

/** Refuses a restatement whose deliveries aren't all at hand, and records which ones it has loaded, dropped and left out. */
record RestatedDeliveries(ModelPlanning planning, Correction.Restate restate, RestatedLoad load) {
    /** {@code replaced} has, for each table, the condition that a row {@code t} of its ledger is loaded again. */
    List<Statement> record(Map<TableLedgers, String> replaced) {
        DeliveriesAtHand deliveries = load.atHand();
        Ledger record = Ledger.ofDeliveries(planning);
        List<Statement> statements = new ArrayList<>();
        List<LoadedDelivery> inDoubt = deliveries.inDoubt().stream()
                .filter(delivery -> restate.backfillsUntil() == null && delivery.reaches(restate.start()))
                .toList();
        String missing = stage("missing", "Find the deliveries that aren't at hand", notGiven(inDoubt));
        if (!restate.dropMissing()) {
            refuseMissing(missing, replaced);
        } else if (restate.table() == null) {
            statements.addAll(record.setAside(isAmong("select delivery_no from " + missing)));
        }
        refuseIfStillGiven(deliveries.leavingOut());
        statements.addAll(leaveOut(record));
        statements.addAll(load.record());
        List<LoadedDelivery> corrected = deliveries.recorded().stream()
                .filter(delivery -> deliveries.unread().stream()
                        .anyMatch(file -> file.date() != null && file.label().equals(delivery.name())))
                .filter(delivery -> !delivery.isLeftOut() && delivery.reaches(restate.start()))
                .toList();
        statements.addAll(record.setAside("t.run_id <> " + planning.run().id() + " and " + isAmong(corrected)));
        return statements.stream()
                .map(statement -> Statement.of(statement.sql()))
                .toList();
    }

    /** A query for the {@code delivery_no} of those deliveries of which the source no longer has as many rows at their dates. */
    private String notGiven(List<LoadedDelivery> deliveries) {
        Dialect dialect = planning.dialect();
        DeliveriesAtHand atHand = load.atHand();
        List<FileScan.DataFile> unread = atHand.unread();
        Stream<String> spokenFor =
                atHand.files().stream().filter(not(unread::contains)).map(FileScan.DataFile::label);
        With with = new With();
        with.step(
                "asked",
                "The deliveries in question",
                "select * from " + planning.table(LoadedDelivery.TABLE) + " t where " + isAmong(deliveries));
        with.step(
                "points",
                "The rows at each load date, between the deliveries' first and last",
                Sql.of("""
                select vw_load_ts, 1 as vw_kind, count(*) as vw_rows, {none} as delivery_no
                from ({rows}) r
                where vw_delivery not in ({spoken_for}) and exists (select 1 from asked)
                group by vw_load_ts
                union all
                select first_load_ts, 0, 0, delivery_no from asked
                union all
                select last_load_ts, 2, 0, delivery_no from asked
                """)
                        .with("none", dialect.nullOf(DataType.INTEGER))
                        .with("rows", load.rowsRead())
                        .with(
                                "spoken_for",
                                Sql.list(Stream.concat(Stream.of(PastDeliveries.ARCHIVE), spokenFor)
                                        .map(dialect::text))));
        return with.select(Sql.of("""
                select t.delivery_no
                from asked t
                join (
                  select delivery_no, max(vw_so_far) - min(vw_so_far) as vw_given
                  from (select p.*, sum(vw_rows) over (order by vw_load_ts, vw_kind rows unbounded preceding) as vw_so_far from points p) p
                  group by delivery_no
                ) g on g.delivery_no = t.delivery_no
                where g.vw_given < t.row_count or not {dated_by_column}
                """)
                .with(
                        "dated_by_column",
                        isAmong(deliveries.stream()
                                .filter(this::isDatedByColumn)
                                .toList())));
    }

    private void refuseMissing(String missing, Map<TableLedgers, String> replaced) {
        Dialect dialect = planning.dialect();
        DeliveriesAtHand atHand = load.atHand();
        long firstRecorded =
                atHand.recorded().stream().mapToLong(LoadedDelivery::run).min().orElse(Long.MAX_VALUE);
        List<String> unrecorded = new ArrayList<>();
        replaced.forEach(
                (table, isReplaced) -> unrecorded.add("select %s as vw_load_ts from %s t where t.%s < %s and %s"
                        .formatted(
                                table.loadDate(),
                                table.rows().table(),
                                table.rows().run(),
                                firstRecorded,
                                isReplaced)));
        Stream<String> leftOut = atHand.leftOutFiles().stream()
                .flatMap(file -> Stream.ofNullable(file.date()))
                .map(date -> "select " + dialect.timestamp(date));
        String query = Sql.of("""
                select name as delivery, run_id, first_load_ts as load_date
                from {deliveries} t where {missing}
                union all
                -- Where an earlier release recorded no deliveries, each stored load date counts as one
                select distinct {no_name}, {no_run}, vw_load_ts
                from (
                  {unrecorded}
                ) stored
                where date_trunc('second', vw_load_ts) not in (select date_trunc('second', vw_load_ts) from ({dates}) dates)
                order by 3
                """)
                .with("deliveries", planning.table(LoadedDelivery.TABLE))
                .with("missing", isAmong("select delivery_no from " + missing))
                .with("no_name", dialect.nullOf(DataType.TEXT))
                .with("no_run", dialect.nullOf(DataType.INTEGER))
                .with("unrecorded", Sql.unionAll(unrecorded))
                .with(
                        "dates",
                        Sql.unionAll(
                                Stream.concat(Stream.of(load.dates()), leftOut).toList()))
                .toString();
        guard(
                "See that the deliveries are at hand",
                new StepAction.Guard(
                        query,
                        "Deliveries of %s that were loaded%s aren't at hand"
                                .formatted(
                                        restate.source(),
                                        restate.from() == null ? "" : " from " + restate.from() + " on"),
                        "Put them back, or give a later --from. With --drop-missing their rows are set aside."));
    }

    /** A file can be passed over, but the next update would read a table's rows again. */
    private void refuseIfStillGiven(List<LoadedDelivery> leavingOut) {
        List<LoadedDelivery> ofTables = leavingOut.stream()
                .filter(delivery -> delivery.checksum().isEmpty() && isDatedByColumn(delivery))
                .toList();
        if (!ofTables.isEmpty()) {
            String gone = stage("gone", "Find the deliveries that the source has given up", notGiven(ofTables));
            guard(
                    "See that what is left out is gone",
                    new StepAction.Guard(
                            "select name as delivery, run_id from %s t where %s and delivery_no not in (select delivery_no from %s)"
                                    .formatted(planning.table(LoadedDelivery.TABLE), isAmong(ofTables), gone),
                            "%s still has the rows of a delivery that is to be left out".formatted(restate.source()),
                            "Remove them there, or leave them out with 'where'."));
        }
    }

    /** The entry of a delivery that is left out is replaced by one that says so. A file that was never loaded gets one. */
    private List<Statement> leaveOut(Ledger record) {
        Dialect dialect = planning.dialect();
        DeliveriesAtHand atHand = load.atHand();
        String insert = "insert into " + record.table() + " (" + dialect.names(record.columns()) + ")\n";
        List<Statement> statements = new ArrayList<>(List.of(Statement.of(insert
                + Sql.of("""
                select {run}, delivery_no, model, source, name, checksum, row_count, rejected_count,
                  first_load_ts, last_load_ts, ends_in_line_end, is_archived, true
                from {deliveries} t where {leaving}
                """)
                        .with("run", planning.run().id())
                        .with("deliveries", record.table())
                        .with("leaving", isAmong(atHand.leavingOut())))));
        statements.addAll(
                record.setAside("t.run_id <> " + planning.run().id() + " and " + isAmong(atHand.leavingOut())));
        int number = 0;
        for (FileScan.DataFile file : atHand.leftOutFiles()) {
            if (atHand.recorded().stream().noneMatch(delivery -> delivery.isOf(file))) {
                statements.add(Statement.of(insert
                        + Sql.of(
                                        "select {run}, ({run} + 1) * {most} - {number}, {model}, {source}, {name}, {checksum}, 0, 0, null, null, true, false, true")
                                .with("run", dialect.cast(planning.run().id(), DataType.INTEGER))
                                .with("most", LoadedDelivery.MOST_IN_A_RUN)
                                .with("number", ++number)
                                .with("model", RunLog.model(dialect, planning.model()))
                                .with("source", dialect.text(restate.source().folded()))
                                .with("name", dialect.text(file.label()))
                                .with("checksum", dialect.text(file.checksum()))));
            }
        }
        return statements;
    }

    private boolean isDatedByColumn(LoadedDelivery delivery) {
        ResolvedSource source = load.atHand().source();
        Optional<ResolvedSource> from = delivery.name().startsWith(DeliveriesAtHand.HISTORY)
                ? ((ResolvedVault) planning.model()).historyOf(source)
                : Optional.of(source);
        return from.filter(found -> found.loadDate() != null).isPresent();
    }

    private String isAmong(List<LoadedDelivery> deliveries) {
        return deliveries.isEmpty()
                ? "false"
                : isAmong(Sql.list(deliveries.stream().map(delivery -> String.valueOf(delivery.number()))));
    }

    /** The condition that the entry {@code t} is one of the source's with these numbers. */
    private String isAmong(String numbers) {
        return "(t.source = %s and t.delivery_no in (%s))"
                .formatted(planning.dialect().text(restate.source().folded()), numbers);
    }

    private String stage(String purpose, String title, String query) {
        String table = planning.staging(purpose, restate.source());
        planning.stage(title, load.atHand().source(), table, query, List.of(), load.staging());
        return table;
    }

    private void guard(String title, StepAction.Guard guard) {
        planning.add(Phase.VET, title, load.atHand().source(), guard, List.of());
    }
}
