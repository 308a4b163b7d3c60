package org.vaultwright.codegen.vault.load;

import static java.util.Comparator.comparing;
import static org.vaultwright.codegen.vault.load.SqlFragments.when;

import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;
import org.vaultwright.codegen.vault.EmptySets;
import org.vaultwright.codegen.vault.RowText;
import org.vaultwright.codegen.vault.define.ChangePoint;
import org.vaultwright.codegen.vault.staging.RowProblem;
import org.vaultwright.codegen.vault.staging.StagedTable;
import org.vaultwright.core.model.Hashing;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.VaultConventions;

/** A multi-active satellite that is delivered in whole sets. Each set is reduced to a digest of its values, and then versioned like a single row. */
final class MultiActiveSetLoad {
    private final TableLoad load;
    private final SatelliteRows rows;
    private final SatelliteTable satellite;
    private final Dialect dialect;
    private final List<ComparedValue> attributes;

    /** A set in the past is compared in the attributes of its day, so there is a digest for each time that some were added. */
    private final List<Optional<ChangePoint>> eras;

    MultiActiveSetLoad(TableLoad load, SatelliteRows rows) {
        this.load = load;
        this.rows = rows;
        this.satellite = rows.satellite();
        this.dialect = load.dialect();
        this.attributes = ComparedValue.attributes(load, satellite);
        this.eras = attributes.stream()
                .map(ComparedValue::since)
                .distinct()
                .sorted(comparing(MultiActiveSetLoad::run))
                .toList();
    }

    void plan() {
        HistoryRules rules = new HistoryRules(
                load,
                HistoryRules.Past.CHECKED,
                null,
                new HistoryRules.Deletions(
                        true, load.source().source().isFull(), false, HistoryRules.Deletion.AS_AN_END),
                perEra(era -> new HistoryRules.Slot("vw_set_" + era, DataType.TEXT)),
                perEra(era -> ComparedValue.unnamed("vw_set_" + era, eras.get(era))));
        boolean byFullDelivery = rules.deletions().byFullDelivery();
        With steps = rows.delivered(List.of("vw_deleted as vw_gone"), List.of());
        deliveredSets(steps);
        steps.step("held", "The stored rows of the keys that matter", held(byFullDelivery));
        steps.step("stored", "The stored sets", sets("held", "", "max(vw_written) as vw_written"));
        StagedTable verdicts = new NewVersions(rules).stage(steps);
        if (!satellite.activeKeys().isEmpty()) {
            rows.vet(RowProblem.ACTIVE_KEY_CONFLICT, verdicts, List.of());
        }
        if (load.source().rejects()) {
            rows.vet(RowProblem.BROKEN_SET, verdicts, List.of());
        }
        if (rules.findsLateRows()) {
            rows.vet(RowProblem.LATE, verdicts, List.of());
        }
        new FullDeliveryGuards(rules, verdicts).add(() -> {
            With stored = new With();
            stored.step("stored", "The stored rows", held(true));
            return stored;
        });
        insert(verdicts);
        if (rules.isDated()) {
            rows.noteDates(rules);
        }
    }

    private void deliveredSets(With steps) {
        boolean keyed = !satellite.activeKeys().isEmpty();
        String activeKey =
                text(i -> satellite.activeKeys().contains(satellite.attributes().get(i)));
        String conflicting = "count(distinct vw_row_%d) > count(distinct vw_active_key)".formatted(eras.size() - 1);
        steps.step(
                "sets",
                "A key's rows at one load date, whatever their order and repeats",
                sets(
                        "delivered",
                        when(keyed, ", case when not vw_gone then " + activeKey + " end as vw_active_key"),
                        (keyed ? conflicting : "false") + " as vw_conflicting"));
        steps.step(
                "bad_rows",
                "Rows that fit no table",
                ImpliedDeletions.badRowKeys(load, rows.key(), List.of("vw_deleted"), "vw_fault is not null"));
        steps.step(
                "vetted",
                "One bad member holds back its whole set",
                Sql.of("""
                select s.*,
                  case
                    when vw_conflicting then {conflict}
                    when m.vw_key is not null or u.vw_key is not null then {broken}
                  end as vw_problem,
                  {no_column} as vw_column
                from sets s
                left join (select distinct vw_key, vw_load_ts from bad_rows where not vw_deleted) m on m.vw_key = s.vw_key and m.vw_load_ts = s.vw_load_ts
                left join (select distinct vw_key from bad_rows where vw_load_ts is null and not vw_deleted) u on u.vw_key = s.vw_key
                """)
                        .with("conflict", RowProblem.ACTIVE_KEY_CONFLICT.literal())
                        .with("broken", RowProblem.BROKEN_SET.literal())
                        .with("no_column", dialect.nullOf(DataType.TEXT)));
    }

    private Sql held(boolean ofAllKeys) {
        return load.sql()
                .of("""
                select {key} as vw_key, {load_ts} as vw_load_ts, {record_source} as vw_record_source, run_id as vw_written,
                  {gone} as vw_gone,
                  {attributes}
                from {table}
                where {key} {keys}
                """)
                .with("gone", EmptySets.isOne(dialect, satellite))
                .with("attributes", Sql.list(load.sql().names(satellite.attributes())))
                .with("keys", ofAllKeys ? "<> " + load.sql().keys().ghost() : "in (select vw_key from delivered)");
    }

    private Sql sets(String from, String memberColumns, String setColumn) {
        return Sql.of("""
                select vw_key, vw_load_ts, min(vw_record_source) as vw_record_source, {set_column},
                          count(case when not vw_gone then 1 end) = 0 as vw_gone,
                  {digests}
                from (
                  select t.*,
                    {copies}
                  from (
                    select r.*{member_columns},
                      {texts}
                    from {from} r
                  ) t
                ) members
                group by vw_key, vw_load_ts
                """)
                .with("set_column", setColumn)
                .with(
                        "digests",
                        String.join(
                                ",\n",
                                perEra(era -> dialect.hash(
                                                Hashing.Algorithm.SHA256,
                                                dialect.joined(
                                                        "case when vw_copy_%1$d = 1 then vw_row_%1$d end"
                                                                .formatted(era),
                                                        "'||'",
                                                        dialect.byCodePoint("vw_row_" + era)))
                                        + " as vw_set_" + era)))
                .with(
                        "copies",
                        String.join(
                                ",\n",
                                perEra(
                                        "row_number() over (partition by vw_key, vw_load_ts, vw_row_%1$d order by vw_key) as vw_copy_%1$d"
                                                ::formatted)))
                .with("member_columns", memberColumns)
                .with(
                        "texts",
                        String.join(
                                ",\n",
                                perEra(era -> "case when not vw_gone then "
                                        + text(i -> run(attributes.get(i).since()) <= run(eras.get(era)))
                                        + " end as vw_row_" + era)))
                .with("from", from);
    }

    private void insert(StagedTable verdicts) {
        With steps = rows.delivered(List.of(), List.of("not s.vw_deleted"));
        steps.step("members", "Those of the sets that have changed", Sql.of("""
                        select d.*, v.vw_stored_ts
                        from delivered d
                        join {verdicts} v on v.vw_verdict = 'version' and v.vw_key = d.vw_key and v.vw_load_ts = d.vw_load_ts
                        """).with("verdicts", verdicts.table()));
        steps.step(
                "new_rows",
                "Each once, and a row without values for a set that has none",
                Sql.of("""
                                select vw_key, vw_stored_ts, vw_record_source, {fields}
                        from (
                          select m.*,
                            row_number() over (partition by vw_key, vw_load_ts, {values}
                              order by {preference}) as vw_copy
                          from members m
                        ) copies
                        where vw_copy = 1
                                union all
                                select vw_key, vw_stored_ts, {system}, {no_fields}
                                from {verdicts}
                                where vw_verdict = 'version' and vw_gone
                                """)
                        .with("fields", Sql.list(load.sql().names(rows.fields())))
                        .with("system", dialect.text(VaultConventions.SYSTEM))
                        .with(
                                "no_fields",
                                Sql.list(rows.fields().stream()
                                        .map(field ->
                                                dialect.nullOf(field.column().type()))))
                        .with("verdicts", verdicts.table())
                        .with("values", Sql.list(attributes.stream().map(value -> value.of(""))))
                        .with("preference", Sql.list(rows.preference())));
        rows.insert(steps);
    }

    /** The attributes at these positions as one text. */
    private String text(IntPredicate chosen) {
        return new RowText(dialect)
                .of(IntStream.range(0, attributes.size())
                        .filter(chosen)
                        .mapToObj(i -> new RowText.Value(
                                attributes.get(i).of(""),
                                satellite.attributes().get(i).column().type()))
                        .toList());
    }

    private <T> List<T> perEra(IntFunction<T> make) {
        return IntStream.range(0, eras.size()).mapToObj(make).toList();
    }

    private static long run(Optional<ChangePoint> since) {
        return since.map(ChangePoint::run).orElse(-1L);
    }
}
