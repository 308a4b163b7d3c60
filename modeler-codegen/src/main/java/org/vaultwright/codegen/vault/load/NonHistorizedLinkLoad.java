package org.vaultwright.codegen.vault.load;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;
import org.vaultwright.codegen.vault.VaultTableSql;
import org.vaultwright.codegen.vault.staging.RowProblem;
import org.vaultwright.codegen.vault.staging.StagedSource;
import org.vaultwright.codegen.vault.staging.StagedTable;
import org.vaultwright.core.resolved.Feed;
import org.vaultwright.core.resolved.HubOrLink;
import org.vaultwright.core.resolved.LinkTable;

/** A non-historized link keeps its attributes as first delivered. Other values, then or later, are a conflict. */
record NonHistorizedLinkLoad(TableLoad load, LinkTable link) {

    /** Gives the verdicts: a row for each new key, and one for each key and load date in conflict. */
    StagedTable plan() {
        VaultTableSql sql = load.sql();
        new HashRecipeGuard(load).vet(link);
        LinkLoad rows = new LinkLoad(load, link);
        NewKeysInsert first = new NewKeysInsert(load, link);
        String columns = Sql.list(sql.names(rows.columns()));
        List<ComparedValue> compared = ComparedValue.exactly(load, link.attributes());
        With steps = new With();
        steps.step(
                "delivered",
                "The rows of every feed",
                Sql.unionAll(rows.feeds().stream()
                        .map(feed -> feed.source().source().marksDeletions()
                                ? first.rowsOf(feed, "not " + onlyNamesKnownKey(feed))
                                : first.rowsOf(feed))
                        .toList()));
        new ConflictingRows(List.of("vw_key", "vw_load_ts"), compared, first.precedence(link.dependentKeys()))
                .addTo(steps, "delivered");
        String ofKey = "over (partition by v.vw_key order by v.vw_load_ts)";
        steps.step(
                "judged",
                "Each row beside the stored one, or else the first that was delivered",
                sql.of("""
                select v.*,
                  t.{key} is null and row_number() {of_key} = 1 as vw_is_first,
                  case when t.{key} is null then
                    {against_first}
                  else
                    {against_stored}
                  end as vw_restated
                from vetted v
                left join {table} t on t.{key} = v.vw_key
                where v.vw_problem is null
                """)
                        .with("of_key", ofKey)
                        .with(
                                "against_first",
                                ComparedValue.firstOf(
                                        compared, value -> value.differs("v.", "first_value(%s) " + ofKey)))
                        .with(
                                "against_stored",
                                ComparedValue.firstOf(
                                        compared,
                                        value -> value.since()
                                                        .map(since -> "t.run_id > " + since.run() + " and ")
                                                        .orElse("")
                                                + value.of("v.") + " is distinct from " + value.of("t."))));
        StagedTable verdicts = load.stage(
                "verdicts",
                "Compare the rows for " + link.name(),
                steps.select(Sql.of("""
                select case when vw_is_first then 'first' else {conflict} end as vw_verdict, vw_restated as vw_column,
                  vw_key, {columns}, vw_load_ts, vw_record_source
                from judged
                where vw_is_first or vw_restated is not null
                union all
                select vw_problem, vw_column,
                  vw_key, {columns}, vw_load_ts, vw_record_source
                from vetted
                where vw_problem is not null
                """)
                        .with("conflict", RowProblem.RESTATED.literal())
                        .with("columns", columns)));
        for (Feed.OfLink feed : link.feeds()) {
            load.sourceOf(feed)
                    .ifPresent(source -> load.vet(
                            RowProblem.RESTATED,
                            source,
                            verdicts,
                            List.of(
                                    "v.vw_key = s." + source.key(feed),
                                    "v.vw_load_ts = s.vw_load_ts",
                                    "s.vw_fault is null"),
                            link.attributes()));
        }
        load.insert(
                first.withStandardColumns(rows.columns()),
                sql.of("""
                select vw_key, {columns}, vw_load_ts, vw_record_source, {run}
                from {verdicts}
                where vw_verdict = 'first'
                """).with("columns", columns).with("verdicts", verdicts.table()));
        return verdicts;
    }

    /** A deletion that brings no attributes doesn't restate them. */
    private String onlyNamesKnownKey(NewKeysInsert.Input feed) {
        StagedSource source = feed.source();
        return load.sql()
                .of("""
                (s.vw_deleted and {empty}
                  and (exists (select 1 from {table} t where t.{key} = s.{staged})
                    or exists (select 1 from {rows} o where o.{staged} = s.{staged} and not o.vw_deleted and o.vw_fault is null)))
                """)
                .with(
                        "empty",
                        link.attributes().stream()
                                .map(field -> "s." + source.column(field.from()) + " is null")
                                .collect(joining(" and ")))
                .with("staged", source.key(feed.feed()))
                .with("rows", source.rows())
                .toString();
    }

    /** A query for the keys that are in conflict and that the link will not hold. */
    static String rejectedKeys(ModelPlanning planning, HubOrLink link, StagedTable verdicts) {
        return new VaultTableSql(planning, link)
                .of("""
                select vw_key
                from {verdicts} v
                where not exists (select 1 from {table} t where t.{key} = v.vw_key)
                group by vw_key
                having count(case when vw_verdict = 'first' then 1 end) = 0
                """)
                .with("verdicts", verdicts.table())
                .toString();
    }
}
