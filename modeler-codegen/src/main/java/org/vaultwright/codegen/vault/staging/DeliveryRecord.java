package org.vaultwright.codegen.vault.staging;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.plan.RecordTable;
import org.vaultwright.codegen.plan.RunLog;
import org.vaultwright.codegen.source.ReadExtent;
import org.vaultwright.codegen.source.SourceReading;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;
import org.vaultwright.codegen.vault.delivery.PastDeliveries;
import org.vaultwright.codegen.vault.delivery.SourceArchive;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.plan.DeliveriesAtHand;
import org.vaultwright.core.plan.FileScan;
import org.vaultwright.core.plan.LoadedDelivery;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.ResolvedVault;

/** Lists in {@code vw_deliveries} what a run has read of a source, once all its tables have loaded that. */
public record DeliveryRecord(ModelPlanning planning, StagedSource source) {

    /**
     * Stages what it needs, and gives the statements that record the new deliveries and archive them.
     *
     * @param period the condition on a load date, in the slot {@code date}, that all rows of a recorded delivery must meet
     * @param unfiltered stages the rows for the archive
     */
    public List<Statement> add(String period, Supplier<Optional<StagedSource>> unfiltered) {
        // A restatement lists its deliveries before it takes the earlier ones off the record.
        if (!source.source().card().isArchived() && planning.correction().isEmpty()) {
            return List.of(insert(Sql.subquery(listing(period), "d")));
        }
        StagedTable deliveries = stage(listing(period));
        List<Statement> statements = new ArrayList<>(List.of(insert(deliveries.table() + " d")));
        if (source.source().card().isArchived()) {
            unfiltered
                    .get()
                    .ifPresent(rows -> statements.addAll(new SourceArchive(planning, rows.source())
                            .add(
                                    rows.rows(),
                                    deliveries.table(),
                                    rows.source().connection().isPresent()
                                            || rows.files().size() == 1,
                                    List.of(rows.step(), deliveries.step()))));
        }
        return statements;
    }

    /** A source as its archive takes it: with the rows that its own rules leave out. */
    static ResolvedSource unfiltered(ResolvedSource source) {
        return source.withCard(source.card().withWhere("").withDedupe(Source.Dedupe.BLANK));
    }

    /** Reads a source once more, for its archive alone. */
    public static Optional<StagedSource> readForTheArchive(
            ModelPlanning planning, ResolvedSource source, ReadExtent extent) {
        // A rule may fail on a row that 'where' leaves out.
        return SourceReading.plan(
                        planning,
                        unfiltered(source.withCard(source.card().withRules(List.of()))),
                        extent.forTheArchive())
                .map(delivery -> new StagedSource(planning, delivery, List.of(), "_whole"));
    }

    private String listing(String period) {
        Dialect dialect = planning.dialect();
        With with = new With();
        with.step("counted", "The rows of each delivery", Sql.of("""
                select vw_delivery, count(*) as vw_rows, min(vw_load_ts) as vw_first, max(vw_load_ts) as vw_last
                from {rows} s
                group by vw_delivery
                """).with("rows", source.rows()));
        with.step("named", "Each delivery, though it may have no rows", named());
        return with.select(Sql.of("""
                select {run} as run_id,
                  {run} * {most} + row_number() over (order by coalesce(n.vw_date, c.vw_first), {by_name}) as delivery_no,
                  n.vw_delivery as name, n.vw_checksum as checksum, coalesce(c.vw_rows, 0) as row_count,
                  coalesce(n.vw_date, c.vw_first) as first_load_ts, coalesce(n.vw_date, c.vw_last) as last_load_ts,
                  n.vw_line_end as ends_in_line_end, {is_archived} as is_archived
                from named n
                left join counted c on c.vw_delivery = n.vw_delivery
                -- One with rows from too far ahead is read again when their day has come
                where coalesce(n.vw_date, c.vw_last, {now}) <= {now} + interval '1 day'
                  and {within}
                  {unrecorded}
                """)
                .with("run", dialect.cast(planning.run().id(), DataType.INTEGER))
                .with("most", LoadedDelivery.MOST_IN_A_RUN)
                .with(
                        "is_archived",
                        source.source().card().isArchived()
                                ? "n.vw_delivery not like " + dialect.text(DeliveriesAtHand.HISTORY + "%")
                                : "false")
                .with(
                        "within",
                        Stream.of("c.vw_first", "c.vw_last")
                                .map(date -> "coalesce("
                                        + Sql.of(period).with("date", "coalesce(n.vw_date, " + date + ")") + ", true)")
                                .distinct()
                                .collect(joining(" and ")))
                .with("now", planning.run().time())
                .with("by_name", dialect.byCodePoint("n.vw_delivery"))
                .with("deliveries", RecordTable.DELIVERIES.in(planning))
                .with("unrecorded", source.source().isDated() ? "and not " + isRecorded() : ""));
    }

    private StagedTable stage(String query) {
        String table = planning.staging("deliveries", source.name());
        return new StagedTable(
                table,
                planning.stage(
                        "List the deliveries of " + source.name(),
                        source.source(),
                        table,
                        query,
                        List.of(),
                        List.of(source.step())));
    }

    /** {@code listed} is a relation with the alias {@code d}. */
    private Statement insert(String listed) {
        Dialect dialect = planning.dialect();
        return Statement.of(Sql.of("""
                insert into {deliveries} ({columns})
                select run_id, delivery_no, {model}, {source}, name, checksum, row_count, {rejected},
                  first_load_ts, last_load_ts, ends_in_line_end, is_archived, false
                from {listed}
                {rejects}
                """)
                .with("deliveries", RecordTable.DELIVERIES.in(planning))
                .with("columns", dialect.names(RecordTable.DELIVERIES.columns()))
                .with("model", RunLog.model(dialect, planning.model()))
                .with("source", dialect.text(source.name().folded()))
                .with("rejected", source.rejects() ? "coalesce(r.vw_rejected, 0)" : "0")
                .with("listed", listed)
                .with("rejects", source.rejects() ? rejects() : "")
                .toString());
    }

    private Sql rejects() {
        return Sql.of("""
                left join (
                  select vw_delivery, count(*) as vw_rejected
                  from {rows} s
                  where vw_row_data in (select row_data from {rejects} where source = {source})
                  group by vw_delivery
                ) r on r.vw_delivery = d.name
                """)
                .with("rows", source.rows())
                .with("rejects", RecordTable.REJECTS.in(planning))
                .with("source", planning.dialect().text(source.name().text()));
    }

    /** Where no checksum is at hand, as for a table or in an exported script, the rows' count and dates stand for it. */
    private Sql isRecorded() {
        return Sql.of("""
                exists (
                  select 1 from {deliveries} d
                  where d.model = {model} and d.source = {source} and d.name = n.vw_delivery and d.checksum = n.vw_checksum
                    and (n.vw_checksum <> '' or (d.row_count = c.vw_rows and d.first_load_ts = c.vw_first and d.last_load_ts = c.vw_last)))
                """)
                .with("deliveries", RecordTable.DELIVERIES.in(planning))
                .with("model", RunLog.model(planning.dialect(), planning.model()))
                .with("source", planning.dialect().text(source.name().folded()));
    }

    private String named() {
        Dialect dialect = planning.dialect();
        String runTime = source.source().isDated()
                ? dialect.nullOf(DataType.TIMESTAMP)
                : planning.run().time();
        String unlisted = "select vw_delivery, '' as vw_checksum, %s as vw_date, true as vw_line_end from counted"
                .formatted(runTime);
        if (source.files().isEmpty()) {
            return unlisted + "\nwhere vw_delivery <> " + dialect.text(PastDeliveries.ARCHIVE);
        }
        String files = source.files().stream()
                .map(file -> "(%s, %s, %s, %s)"
                        .formatted(
                                dialect.text(file.label()),
                                dialect.text(file.checksum()),
                                file.date() == null ? runTime : dialect.timestamp(file.date()),
                                file.endsInLineEnd()))
                .collect(joining(
                        ",\n  ",
                        "select * from (values\n  ",
                        ") as files (vw_delivery, vw_checksum, vw_date, vw_line_end)"));
        boolean hasHistoryTable = ((ResolvedVault) planning.model())
                .historyOf(source.source())
                .flatMap(ResolvedSource::connection)
                .isPresent();
        if (source.source().connection().isEmpty() && !hasHistoryTable) {
            return files;
        }
        return files + "\nunion all\n" + unlisted + "\nwhere vw_delivery not in ("
                + Sql.list(Stream.concat(
                                Stream.of(PastDeliveries.ARCHIVE),
                                source.files().stream().map(FileScan.DataFile::label))
                        .map(dialect::text))
                + ")";
    }
}
