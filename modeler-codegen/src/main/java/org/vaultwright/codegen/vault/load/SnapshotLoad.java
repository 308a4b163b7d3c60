package org.vaultwright.codegen.vault.load;

import static org.vaultwright.codegen.vault.load.SqlFragments.when;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;
import org.vaultwright.codegen.vault.VaultTableSql;
import org.vaultwright.codegen.vault.VaultViews;
import org.vaultwright.codegen.vault.define.ReadPositions;
import org.vaultwright.codegen.vault.ledger.NaturalKey;
import org.vaultwright.codegen.vault.ledger.VersionLog;
import org.vaultwright.codegen.vault.staging.RowProblem;
import org.vaultwright.codegen.vault.staging.StagedSource;
import org.vaultwright.codegen.vault.staging.StagedTable;
import org.vaultwright.core.model.Snapshot;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.OpenEnd;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.LoadedColumn;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.SnapshotTable;

/** A snapshot: the versions of a satellite, stored as intervals under the source's own key. */
final class SnapshotLoad {
    private final TableLoad load;
    private final SnapshotTable snapshot;
    private final StagedSource source;
    private final VaultTableSql sql;
    private final Dialect dialect;
    private final NaturalKey key;
    private final List<LoadedColumn> fields;
    private final @Nullable TypedColumn orderBy;
    private final HistoryRules rules;

    /** The staged row's {@code updatedAt}, or else its {@code orderBy}; null if it has neither. */
    private final @Nullable String order;

    private final List<String> usable = new ArrayList<>(List.of("s.vw_fault is null"));

    SnapshotLoad(TableLoad load, SnapshotTable snapshot) {
        this.load = load;
        this.snapshot = snapshot;
        this.source = load.source();
        this.sql = load.sql();
        this.dialect = load.dialect();
        this.key = new NaturalKey(load.dialect(), snapshot.uniqueKey());
        this.fields = Stream.concat(snapshot.uniqueKey().stream(), snapshot.attributes().stream())
                .toList();
        this.orderBy = source.source().orderBy();
        TypedColumn updatedAt = snapshot.updatedAt();
        Snapshot.HardDeletes hardDeletes = snapshot.card().hardDeletes();
        boolean compares = snapshot.card().strategy() == Snapshot.Strategy.CHECK;
        HistoryRules.Past byTimestamp =
                compares ? HistoryRules.Past.SKIPPED_BY_TIMESTAMP_OF_CHANGE : HistoryRules.Past.SKIPPED_BY_TIMESTAMP;
        this.rules = new HistoryRules(
                load,
                updatedAt == null ? HistoryRules.Past.CHECKED : byTimestamp,
                load.definition().marks().map(ReadPositions::orderType).orElse(null),
                new HistoryRules.Deletions(
                        true,
                        hardDeletes != Snapshot.HardDeletes.IGNORE,
                        false,
                        hardDeletes == Snapshot.HardDeletes.NEW_RECORD
                                ? HistoryRules.Deletion.WITH_VALUES
                                : HistoryRules.Deletion.BARE),
                HistoryRules.Slot.of(load, fields),
                compares ? ComparedValue.exactly(load, snapshot.checked()) : List.of());
        this.order = updatedAt == null
                ? (orderBy == null ? null : sortable(orderBy))
                : dialect.cast("s." + source.column(updatedAt), DataType.TIMESTAMP);
    }

    void plan() {
        if (snapshot.uniqueKey().size() == 1) {
            require(
                    RowProblem.EMPTY_KEY,
                    "s." + source.column(snapshot.uniqueKey().get(0).from()) + " is not null");
        }
        if (snapshot.updatedAt() != null) {
            OpenEnd end = snapshot.span().openEnd();
            require(
                    RowProblem.EMPTY_UPDATED_AT,
                    end.moment() == null
                            ? order + " is not null"
                            : "coalesce(" + order + " < " + dialect.timestamp(end) + ", false)");
        }
        With steps = delivered();
        StagedTable verdicts =
                new NewVersions(rules).stage(stored(steps, !rules.deletions().byFullDelivery()));
        List<String> match = new ArrayList<>(
                List.of("v.vw_key = " + load.stagedKey(), "v.vw_load_ts = s.vw_load_ts", "not s.vw_deleted"));
        if (order != null) {
            match.add("v.vw_order = " + order);
        }
        match.addAll(usable);
        load.vet(RowProblem.CONFLICT, source, verdicts, match, snapshot.attributes());
        if (rules.findsLateRows()) {
            load.vet(RowProblem.LATE, source, verdicts, match, snapshot.attributes());
        }
        new FullDeliveryGuards(rules, verdicts).add(() -> stored(new With(), false));
        if (!load.isRestated()) {
            write(verdicts);
        }
        log(verdicts);
        ReadProgress progress = new ReadProgress(rules);
        if (rules.isOrdered()) {
            progress.noteMarks(verdicts, true);
        }
        progress.noteDates(
                "select %s as vw_key, vw_load_ts\nfrom %s s\nwhere %s and not s.vw_deleted"
                        .formatted(load.stagedKey(), source.rows(), Sql.and(usable)),
                "select vw_key, vw_load_ts from " + verdicts.table() + " where vw_verdict = 'version'");
    }

    /** A deleted row counts as missing, so nothing is asked of it. */
    private void require(RowProblem problem, String condition) {
        load.vet(problem, Sql.and(usable) + " and not s.vw_deleted\n  and not (" + condition + ")");
        usable.add(condition);
    }

    private With delivered() {
        List<String> moment = new ArrayList<>(List.of("vw_key", "vw_load_ts"));
        if (snapshot.updatedAt() != null) {
            moment.add("vw_order");
        }
        With steps = new With();
        steps.step(
                "delivered",
                "The rows that reach " + snapshot.name(),
                Sql.of("""
                select {key} as vw_key, vw_load_ts, false as vw_gone, vw_record_source, vw_deleted,
                  {order}
                  {order_by}
                  {fields}
                from {rows} s
                where {usable}
                """)
                        .with("key", load.stagedKey())
                        .with("order", when(order != null, order + " as vw_order,"))
                        .with("order_by", orderBy == null ? "" : sortable(orderBy) + " as vw_order_by,")
                        .with("fields", Sql.list(load.values(source, fields)))
                        .with("rows", source.rows())
                        .with("usable", Sql.and(usable)));
        steps.step(
                "counting",
                "Of a key's rows at one moment the highest counts, and a deleted one counts as missing",
                orderBy == null
                        ? "select * from delivered where not vw_deleted"
                        : Sql.of("""
                        select *
                        from (select d.*, rank() over (partition by {moment} order by vw_order_by desc) as vw_rank from delivered d) d
                        where vw_rank = 1 and not vw_deleted
                        """).with("moment", String.join(", ", moment)));
        new ConflictingRows(
                        moment,
                        ComparedValue.exactly(load, snapshot.attributes()),
                        ConflictingRows.lowest(load, List.of()))
                .addTo(steps, "counting");
        if (rules.deletions().byFullDelivery()) {
            String rejected = "not (" + Sql.and(usable) + ") and (s.vw_fault is not null or not s.vw_deleted)";
            steps.step(
                    "bad_rows",
                    "Rows that can't be loaded",
                    ImpliedDeletions.badRowKeys(load, load.stagedKey(), List.of(), rejected));
        }
        return steps;
    }

    private With stored(With steps, boolean onlyDelivered) {

        steps.step(
                "intervals",
                "The versions that it holds",
                about("""
                select k.*, lead({from}) over (partition by vw_key order by {from}) as vw_next
                from (select t.*, {stored_key} as vw_key from {table} t) k
                {among}
                """).with("among", when(onlyDelivered, "where vw_key in (select vw_key from delivered)")));
        String gone =
                snapshot.flagsDeletions() ? "coalesce(" + sql.name(SatelliteTable.IS_DELETED) + ", false)" : "false";
        // A version opens at its updatedAt, unless a mark says that it was moved.
        String storedOrder = snapshot.updatedAt() == null
                ? rules.comparable("m.vw_order")
                : "case when not " + gone + " then coalesce(m.vw_order, "
                        + sql.name(snapshot.span().from()) + ") end";
        steps.step(
                "stored",
                "The same as events: a version that ends with no successor is followed by a deletion",
                about("""
                select {opening}, {from} as vw_written
                from intervals i
                {marks}
                union all
                select {closing}, {from}
                from intervals i
                where not ({open}) and {to} is distinct from vw_next
                """)
                        .with(
                                "opening",
                                rules.columns(slot ->
                                        storedValue(slot, snapshot.span().from(), storedOrder, gone)))
                        .with(
                                "closing",
                                rules.columns(slot ->
                                        storedValue(slot, snapshot.span().to(), dialect.nullOf(slot.type()), "true")))
                        .with("marks", rules.isOrdered() ? marks() : ""));
        return steps;
    }

    private Sql marks() {
        return about("""
                left join (
                  select row_key as vw_row_key, load_ts as vw_from, min(order_value) as vw_order
                  from {marks}
                  group by row_key, load_ts
                ) m on m.vw_row_key = i.vw_key and m.vw_from = i.{from}
                """).with("marks", new ReadProgress(rules).table());
    }

    private String storedValue(HistoryRules.Slot slot, Column date, String orderValue, String gone) {
        return switch (slot.name()) {
            case "vw_load_ts" -> sql.name(date);
            case "vw_order" -> orderValue;
            case "vw_gone" -> gone;
            case "vw_record_source" -> dialect.nullOf(DataType.TEXT);
            default -> slot.name();
        };
    }

    private void write(StagedTable verdicts) {
        String validTo = about("{to}").toString();
        List<String> deciding =
                Stream.concat(key.columns().stream(), Stream.of(validTo)).toList();
        load.add(new Statement.Update(
                "-- An open version ends where the key's next one begins\n",
                new Statement.Selection(
                        load.planning().table(snapshot),
                        "t",
                        deciding,
                        about("n.vw_key = {stored_key} and {open}").toString()),
                List.of(new Statement.Assignment(validTo, "n.vw_stored_ts")),
                Sql.subquery(
                        "select vw_key, min(vw_stored_ts) as vw_stored_ts from %s where vw_verdict = 'version' group by vw_key"
                                .formatted(verdicts.table()),
                        "n"),
                Statement.Effect.CHANGES));
        boolean flagged = snapshot.flagsDeletions();
        if (flagged) {
            load.add(Statement.of(
                    about("""
                    -- The versions from before it flagged deletions
                    update {table} set {flag} = false where {flag} is null
                    """).with("flag", sql.name(SatelliteTable.IS_DELETED)).toString()));
        }
        load.insert(
                snapshot.columns(),
                about("""
                select {fields}, vw_stored_ts, coalesce(vw_next, {open_end}){flag}
                from (
                  select v.*, lead(vw_stored_ts) over (partition by vw_key order by vw_stored_ts) as vw_next
                  from {verdicts} v
                  where vw_verdict = 'version'
                ) versions
                {live}
                """)
                        .with("fields", Sql.list(sql.names(fields)))
                        .with("open_end", dialect.timestamp(snapshot.span().openEnd()))
                        .with("flag", when(flagged, ", vw_gone"))
                        .with("verdicts", verdicts.table())
                        .with(
                                "live",
                                when(
                                        rules.deletions().stored() != HistoryRules.Deletion.WITH_VALUES,
                                        "where not vw_gone")));
    }

    private void log(StagedTable verdicts) {
        List<Named> values = new ArrayList<>(fields);
        snapshot.isDeleted().ifPresent(values::add);
        load.add(new VersionLog(load.definition())
                .add(
                        values,
                        about("""
            select vw_key, vw_load_ts, vw_stored_ts, {is_row}, {run}, {fields}{flag}
            from {verdicts}
            where vw_verdict = 'version'
            """)
                                .with(
                                        "is_row",
                                        rules.deletions().stored() == HistoryRules.Deletion.WITH_VALUES
                                                ? "true"
                                                : "not vw_gone")
                                .with("fields", Sql.list(sql.names(fields)))
                                .with("flag", when(snapshot.flagsDeletions(), ", vw_gone"))
                                .with("verdicts", verdicts.table())));
    }

    private String sortable(TypedColumn column) {
        String value = "s." + source.column(column);
        return column.type().equals(DataType.TEXT) ? dialect.byCodePoint(value) : value;
    }

    private Sql about(String pattern) {
        return sql.of(pattern)
                .with("from", sql.name(snapshot.span().from()))
                .with("to", sql.name(snapshot.span().to()))
                .with("open", VaultViews.isOpen(dialect, snapshot))
                .with("stored_key", key.stored("t."));
    }
}
