package org.vaultwright.codegen.vault.load;

import static java.util.Comparator.comparing;
import static org.vaultwright.codegen.vault.load.Fragments.when;

import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;
import org.vaultwright.codegen.vault.RowText;
import org.vaultwright.codegen.vault.define.Since;
import org.vaultwright.core.model.DataType;
import org.vaultwright.core.model.Hashing;
import org.vaultwright.core.resolve.SatelliteTable;

/** A multi-active satellite. Each set is reduced to a digest of its values, and then versioned like a single row. */
final class MultiActiveLoad {
    private final TableLoad load;
    private final SatelliteRows rows;
    private final SatelliteTable satellite;
    private final Dialect dialect;
    private final List<Compared> attributes;

    /** A set in the past is compared in the attributes of its day, so there is a digest for each time that some were added. */
    private final List<Optional<Since>> eras;

    MultiActiveLoad(TableLoad load, SatelliteRows rows) {
        this.load = load;
        this.rows = rows;
        this.satellite = rows.satellite();
        this.dialect = load.dialect();
        this.attributes = Compared.attributes(load, satellite);
        this.eras = attributes.stream()
                .map(Compared::since)
                .distinct()
                .sorted(comparing(MultiActiveLoad::run))
                .toList();
    }

    void plan() {
        Rules rules = new Rules(
                load,
                Rules.Past.CHECKED,
                null,
                Rules.Deletions.NONE,
                perEra(era -> new Rules.Slot("vw_set_" + era, DataType.TEXT)),
                perEra(era -> Compared.unnamed("vw_set_" + era, eras.get(era))));
        With steps = rows.delivered(List.of(), List.of());
        deliveredSets(steps);
        storedSets(steps);
        TableLoad.Staged verdicts = new Versions(rules).stage(steps);
        if (!satellite.activeKeys().isEmpty()) {
            rows.vet(Problem.ACTIVE_KEY_CONFLICT, verdicts, List.of());
        }
        if (load.source().rejects()) {
            rows.vet(Problem.BROKEN_SET, verdicts, List.of());
        }
        if (rules.findsLateRows()) {
            rows.vet(Problem.LATE, verdicts, List.of());
        }
        insert(verdicts);
        if (rules.isDated()) {
            new Progress(rules).noteNewest(rows.loadDates());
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
                        when(keyed, ", " + activeKey + " as vw_active_key"),
                        (keyed ? conflicting : "false") + " as vw_conflicting"));
        steps.step(
                "misfits",
                "Rows that fit no table",
                Absences.misfits(load, rows.key(), List.of(), "vw_fault is not null and not vw_deleted"));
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
                left join (select distinct vw_key, vw_load_ts from misfits) m on m.vw_key = s.vw_key and m.vw_load_ts = s.vw_load_ts
                left join (select distinct vw_key from misfits where vw_load_ts is null) u on u.vw_key = s.vw_key
                """)
                        .with("conflict", Problem.ACTIVE_KEY_CONFLICT.literal())
                        .with("broken", Problem.BROKEN_SET.literal())
                        .with("no_column", dialect.nullOf(DataType.TEXT)));
    }

    private void storedSets(With steps) {
        steps.step(
                "held",
                "The stored rows of these keys",
                load.sql().of("""
                select {key} as vw_key, {load_ts} as vw_load_ts, {record_source} as vw_record_source, run_id as vw_written,
                  {attributes}
                from {table}
                where {key} in (select vw_key from delivered)
                """).with("attributes", Sql.list(load.sql().names(satellite.attributes()))));
        steps.step("stored", "The stored sets", sets("held", "", "max(vw_written) as vw_written"));
    }

    private Sql sets(String from, String memberColumns, String setColumn) {
        return Sql.of("""
                select vw_key, vw_load_ts, min(vw_record_source) as vw_record_source, {set_column},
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
                                perEra(era -> text(i -> run(attributes.get(i).since()) <= run(eras.get(era)))
                                        + " as vw_row_" + era)))
                .with("from", from);
    }

    private void insert(TableLoad.Staged verdicts) {
        With steps = rows.delivered(List.of(), List.of());
        steps.step("members", "Those of the sets that have changed", Sql.of("""
                        select d.*, v.vw_stored_ts
                        from delivered d
                        join {verdicts} v on v.vw_verdict = 'version' and v.vw_key = d.vw_key and v.vw_load_ts = d.vw_load_ts
                        """).with("verdicts", verdicts.table()));
        steps.step(
                "new_rows",
                "Each once",
                Sql.of("""
                        select *
                        from (
                          select m.*,
                            row_number() over (partition by vw_key, vw_load_ts, {values}
                              order by {preference}) as vw_copy
                          from members m
                        ) copies
                        where vw_copy = 1
                        """)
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

    private static long run(Optional<Since> since) {
        return since.map(Since::run).orElse(-1L);
    }
}
