package org.vaultwright.codegen.vault.load;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;
import org.vaultwright.codegen.vault.EmptySets;
import org.vaultwright.codegen.vault.RowText;
import org.vaultwright.codegen.vault.VaultTableSql;
import org.vaultwright.codegen.vault.staging.RowProblem;
import org.vaultwright.codegen.vault.staging.StagedTable;
import org.vaultwright.core.model.Hashing;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.resolved.LoadedColumn;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.VaultConventions;

/**
 * A multi-active satellite whose rows each change or remove one member. The members are versioned one by one, as if
 * each were a key, and wherever one has a new version its key's whole set is stored.
 */
final class MultiActiveMemberLoad {

    private static final HistoryRules.Slot PARENT = new HistoryRules.Slot("vw_parent", DataType.TEXT);

    private final TableLoad load;
    private final SatelliteRows rows;
    private final SatelliteTable satellite;
    private final VaultTableSql sql;
    private final Dialect dialect;
    private final @Nullable LoadedColumn order;
    private final HistoryRules rules;

    MultiActiveMemberLoad(TableLoad load, SatelliteRows rows) {
        this.load = load;
        this.rows = rows;
        this.satellite = rows.satellite();
        this.sql = load.sql();
        this.dialect = load.dialect();
        this.order = satellite.order();
        this.rules = new HistoryRules(
                load,
                HistoryRules.Past.CHECKED,
                order == null ? null : order.column().type(),
                new HistoryRules.Deletions(true, false, false, HistoryRules.Deletion.AS_AN_END),
                Stream.concat(Stream.of(PARENT), HistoryRules.Slot.of(load, rows.fields()).stream())
                        .toList(),
                ComparedValue.attributes(load, satellite));
    }

    void plan() {
        With steps = delivered();
        stored(steps);
        StagedTable verdicts = new NewVersions(rules).stage(steps);
        String member = member("s." + rows.key(), field -> load.value(load.source(), field, "s."));
        List<String> position = new ArrayList<>(List.of("v.vw_parent = s." + rows.key()));
        if (order != null) {
            position.add("v.vw_order = s." + load.source().column(order.from()));
        }
        rows.vet(RowProblem.CONFLICT, verdicts, member, position);
        ReadProgress progress = new ReadProgress(rules);

        if (rules.findsLateRows()) {
            rows.vet(RowProblem.LATE, verdicts, member, position);
        }
        insert(verdicts);
        if (rules.isOrdered()) {
            progress.noteMarks(verdicts, true);
        }
        if (rules.isDated()) {
            progress.noteDates(
                    rows.keysAndDates(member),
                    "select vw_key, vw_load_ts from " + verdicts.table() + " where vw_verdict = 'version'");
        }
    }

    private With delivered() {
        List<String> columns = new ArrayList<>(List.of("vw_deleted as vw_gone"));
        List<String> position = new ArrayList<>(List.of("vw_key", "vw_load_ts"));
        if (order != null) {
            columns.add(rules.comparable(load.source().column(order.from())) + " as vw_order");
            position.add("vw_order");
        }
        With steps = rows.delivered(columns, List.of());
        String changes = rules.columns(slot -> switch (slot.name()) {
            case "vw_key" -> member("d.vw_key", field -> "d." + sql.name(field));
            case "vw_parent" -> "d.vw_key";
            default ->
                rules.carried().contains(slot) ? "case when not vw_gone then d." + slot.name() + " end" : slot.name();
        });
        steps.step("changes", "Each row under the member that it names", "select " + changes + "\nfrom delivered d");
        List<ComparedValue> values = Stream.concat(Stream.of(ComparedValue.GONE), rules.compared().stream())
                .toList();
        new ConflictingRows(position, values, rows.preference()).addTo(steps, "changes");
        return steps;
    }

    private void stored(With steps) {
        steps.step("held", "The stored sets of these keys, numbered", held("select vw_parent from changes"));
        steps.step("set_dates", "Each set once", "select distinct vw_parent, vw_set, vw_load_ts from held");
        steps.step(
                "departures", "A member is gone at the first set that lacks it, and at the latest if that does", """
                select h.vw_key, h.vw_parent, d.vw_load_ts
                from (select h.*, lead(vw_set) over (partition by vw_key order by vw_set desc) as vw_next from held h where not vw_gone) h
                join set_dates d on d.vw_parent = h.vw_parent and d.vw_set = h.vw_set - 1
                where h.vw_next is null or h.vw_next < h.vw_set - 1
                union
                select c.vw_key, c.vw_parent, d.vw_load_ts
                from changes c
                join set_dates d on d.vw_parent = c.vw_parent and d.vw_set = 1
                where not exists (select 1 from held h where h.vw_key = c.vw_key and h.vw_set = 1 and not h.vw_gone)""");
        steps.step(
                "stored",
                "The versions of the members. One that is only carried along was written when it first came",
                Sql.of("""
                select {columns}, min(run_id) over (partition by vw_key, {attributes}) as vw_written
                from held
                where not vw_gone
                union all
                select {departure}, null
                from departures
                """)
                        .with("columns", rules.columns())
                        .with("attributes", Sql.list(sql.names(satellite.attributes())))
                        .with("departure", rules.columns(slot -> switch (slot.name()) {
                            case "vw_key", "vw_parent", "vw_load_ts" -> slot.name();
                            case "vw_gone" -> "true";
                            default -> dialect.nullOf(slot.type());
                        })));
    }

    /** The stored rows of some keys. A key's latest set is its {@code vw_set} 1, and the one before is 2. */
    private Sql held(String keys) {
        return sql.of("""
                select {columns},
                  run_id, dense_rank() over (partition by s.{key} order by s.{load_ts} desc) as vw_set
                from {table} s
                where s.{key} in ({keys})
                """).with("keys", keys).with("columns", rules.columns(slot -> switch (slot.name()) {
            case "vw_key" -> member("s." + sql.name(satellite.hashKey()), sql::name);
            case "vw_parent" -> "s." + sql.name(satellite.hashKey());
            case "vw_load_ts" -> "s." + sql.name(satellite.loadDate());
            case "vw_order" -> rules.comparable("s." + sql.name(requireNonNull(order)));
            case "vw_gone" -> EmptySets.isOne(dialect, satellite);
            case "vw_record_source" -> "s." + sql.name(satellite.conventions().recordSource());
            default -> "s." + slot.name();
        }));
    }

    private void insert(StagedTable verdicts) {
        With steps = new With();
        steps.step(
                "changed",
                "The members' new versions, numbered",
                Sql.of("""
                select {columns}, vw_stored_ts, row_number() over (partition by vw_key order by vw_stored_ts) as vw_number
                from {verdicts}
                where vw_verdict = 'version'
                """).with("columns", rules.columns()).with("verdicts", verdicts.table()));
        steps.step(
                "states",
                "and as number 0, the members of their keys' latest sets",
                Sql.of("""
                select * from changed
                union all
                select {columns}, vw_load_ts, 0
                from (
                  {held}
                ) held
                where vw_set = 1 and not vw_gone
                """).with("columns", rules.columns()).with("held", held("select vw_parent from changed")));
        steps.step("moments", "When a key gets a new set", "select distinct vw_parent, vw_stored_ts from changed");
        steps.step("in_force", "Each member's version at each of them", """
                select m.vw_stored_ts, k.vw_key,
                  max(coalesce(c.vw_number, 0)) over (partition by k.vw_key order by m.vw_stored_ts rows unbounded preceding) as vw_number
                from moments m
                join (select distinct vw_parent, vw_key from states) k on k.vw_parent = m.vw_parent
                left join changed c on c.vw_key = k.vw_key and c.vw_stored_ts = m.vw_stored_ts""");
        List<String> values = new ArrayList<>(sql.names(rows.fields()));
        if (order != null) {
            values.add("vw_order");
        }
        steps.step(
                "new_rows",
                "The sets. One without members is a row without values",
                Sql.of("""
                select m.vw_parent as vw_key, m.vw_stored_ts, {values},
                  case when s.vw_parent is null then {system} else s.vw_record_source end as vw_record_source
                from moments m
                left join (
                  select s.*, f.vw_stored_ts as vw_set_ts
                  from in_force f
                  join states s on s.vw_key = f.vw_key and s.vw_number = f.vw_number
                  where not s.vw_gone
                ) s on s.vw_parent = m.vw_parent and s.vw_set_ts = m.vw_stored_ts
                """).with("values", Sql.list(values)).with("system", dialect.text(VaultConventions.SYSTEM)));
        rows.insert(steps);
    }

    /** A hash of a key and a row's active keys, as those are compared. */
    private String member(String key, Function<LoadedColumn, String> value) {
        List<RowText.Value> activeKeys = satellite.activeKeys().stream()
                .map(field -> new RowText.Value(
                        rules.compared()
                                .get(satellite.attributes().indexOf(field))
                                .form()
                                .apply(value.apply(field)),
                        field.column().type()))
                .toList();
        return dialect.hash(Hashing.Algorithm.SHA256, key + " || " + new RowText(dialect).of(activeKeys));
    }
}
