package org.vaultwright.codegen.vault.correct;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;
import org.vaultwright.codegen.vault.EmptySets;
import org.vaultwright.codegen.vault.RowText;
import org.vaultwright.codegen.vault.VaultTableSql;
import org.vaultwright.codegen.vault.ledger.RepeatedVersions;
import org.vaultwright.codegen.vault.ledger.TableLedgers;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.Snapshot;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.SnapshotTable;
import org.vaultwright.core.resolved.VaultConventions;

/**
 * Joins the versions that a backfill has added to the stored ones after them. What the first stored delivery would have ended is
 * ended at its load date, and a stored first version that now repeats is set aside.
 */
record BackfillSeam(TableLedgers ledgers, ResolvedSource source) {
    List<Statement> statements() {
        List<Statement> statements = new ArrayList<>();
        if (ledgers.table() instanceof SatelliteTable satellite) {
            statements.addAll(ledgers.counted(endings(satellite).stream().toList()));
        } else if (ledgers.table() instanceof SnapshotTable snapshot
                && snapshot.card().hardDeletes() != Snapshot.HardDeletes.IGNORE) {
            statements.add(endings(snapshot));
        }
        statements.addAll(new RepeatedVersions(ledgers)
                .drop(sql("select {row_key} from {rows} where {written} = {run}")
                        .toString()));
        return statements;
    }

    private Optional<Statement> endings(SatelliteTable satellite) {
        VaultTableSql sql = ledgers.definition().sql();
        Dialect dialect = sql.dialect();
        if (satellite.takesMembers()) {
            sql.planning()
                    .report(Finding.error(
                            "DV122",
                            satellite.place(),
                            "%s takes its rows as members, so each stored set would gain those of the older deliveries. That needs all later deliveries at hand. Restate the other tables with --table.",
                            satellite.name()));
        }
        boolean isSet = satellite.kind() == Satellite.Kind.MULTI_ACTIVE;
        List<String> reasons = new ArrayList<>();
        if (source.isFull() && (isSet || satellite.tracksPresence())) {
            reasons.add(lacking("live"));
        }
        if (!satellite.drivingKey().isEmpty()) {
            reasons.add(displaced(satellite));
        }
        if (reasons.isEmpty()) {
            return Optional.empty();
        }
        String isEnded = satellite.kind() == Satellite.Kind.STATUS ? "true" : "false";
        Function<Column, String> payload = column -> isSet ? dialect.nullOf(column.type()) : isEnded;
        List<String> values = satellite.columns().stream()
                .map(column -> switch (column.role()) {
                    case HASH_KEY -> "vw_key";
                    case LOAD_DATE -> "min(vw_end)";
                    case RECORD_SOURCE -> dialect.text(isSet ? VaultConventions.SYSTEM : source.fixedRecordSource());
                    case RUN_ID -> sql.planning().run().id();
                    case HASH_DIFF ->
                        sql.keys()
                                .hashDiff(satellite.payload().stream()
                                        .map(part -> new RowText.Value(payload.apply(part), part.type()))
                                        .toList());
                    default ->
                        satellite.payload().contains(column) ? payload.apply(column) : dialect.nullOf(column.type());
                })
                .toList();
        With with = new With();
        with.step(
                "live",
                "The keys that the older deliveries leave live",
                lastAdded(satellite.loadDate().name().folded(), "not " + isGone(satellite)));
        return Optional.of(new Statement.Insert(
                ledgers.rows().table(),
                sql.names(satellite.columns()),
                with.select("select " + Sql.list(values) + "\nfrom (\n" + Sql.unionAll(reasons)
                        + "\n) endings\ngroup by vw_key")));
    }

    private Statement endings(SnapshotTable snapshot) {
        VaultTableSql sql = ledgers.definition().sql();
        List<Column> values = ledgers.definition().loggedValues();
        String isLive = "vw_is_row"
                + snapshot.isDeleted()
                        .map(flag -> " and not coalesce(" + sql.name(flag) + ", false)")
                        .orElse("");
        With with = new With();
        with.step("live", "The keys that the older deliveries leave live", lastAdded("vw_stored_ts", isLive));
        return ledgers.log()
                .orElseThrow()
                .add(
                        values,
                        with.select(sql("""
                select l.vw_key, e.vw_end, e.vw_end, {is_row}, {run}, {values}
                from live l
                join ({lacking}) e on e.vw_key = l.vw_key and e.vw_end > l.vw_stored_ts
                """)
                                .with("is_row", snapshot.card().hardDeletes() == Snapshot.HardDeletes.NEW_RECORD)
                                .with(
                                        "values",
                                        Sql.list(values.stream()
                                                .map(column -> snapshot.isDeleted()
                                                                .filter(column::equals)
                                                                .isPresent()
                                                        ? "true"
                                                        : "l." + sql.name(column))))
                                .with("lacking", lacking("live"))));
    }

    private Sql lastAdded(String place, String condition) {
        return sql("""
                select *
                from (
                  select t.*, rank() over (partition by {row_key} order by {place} desc) as vw_age
                  from {rows} t where {written} = {run}
                ) added
                where vw_age = 1 and {condition}
                """)
                .with("place", ledgers.definition().sql().dialect().name(Name.of(place)))
                .with("condition", condition);
    }

    /** The table was empty before its first full delivery, so each key of that has a version at its date. */
    private String lacking(String live) {
        return sql("""
                select l.{row_key} as vw_key, f.vw_end
                from {live} l
                cross join (select min({date}) as vw_end from {rows} where {is_stored}) f
                where f.vw_end is not null
                  and not exists (select 1 from {rows} s where s.{row_key} = l.{row_key} and s.{date} = f.vw_end)
                """).with("live", live).toString();
    }

    private String displaced(SatelliteTable satellite) {
        VaultTableSql sql = ledgers.definition().sql();
        return sql("""
                select l.{key} as vw_key, f.vw_end
                from live l
                join {link} k on k.{key} = l.{key}
                join (
                  select {driver} as vw_driver, min(s.{load_ts}) as vw_end
                  from (select * from {rows} where {is_stored} and not {gone}) s
                  join {link} k on k.{key} = s.{key}
                  group by {driver}
                ) f on f.vw_driver = {driver}
                where not exists (select 1 from (select * from {rows} where {is_stored}) s where s.{key} = l.{key} and s.{load_ts} <= f.vw_end)
                """)
                .with("link", sql.planning().table(satellite.parent()))
                .with(
                        "driver",
                        satellite.drivingKey().stream()
                                .map(end -> "k." + sql.name(end))
                                .collect(joining(" || ")))
                .with("gone", isGone(satellite))
                .toString();
    }

    private String isGone(SatelliteTable satellite) {
        VaultTableSql sql = ledgers.definition().sql();
        return switch (satellite.kind()) {
            case STATUS -> sql.name(SatelliteTable.IS_DELETED);
            case EFFECTIVITY -> "(not " + sql.name(SatelliteTable.IS_ACTIVE) + ")";
            default -> EmptySets.isOne(sql.dialect(), satellite);
        };
    }

    private Sql sql(String pattern) {
        String written = ledgers.rows().run();
        String run = ledgers.definition().sql().planning().run().id();
        return ledgers.definition()
                .sql()
                .of(pattern)
                .with("rows", ledgers.rows().table())
                .with("row_key", ledgers.key())
                .with("date", ledgers.loadDate())
                .with("written", written)
                .with("is_stored", written + " <> " + run + (ledgers.log().isEmpty() ? " and run_id <> 0" : ""));
    }
}
