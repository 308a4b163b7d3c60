package org.vaultwright.codegen.vault.correct;

import static java.util.function.Predicate.not;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.plan.RunLog;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.vault.ledger.TableLedgers;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.resolved.HubOrLink;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.ResolvedVault;

/**
 * What a restatement does to a hub or a link. A key takes the load date and the record source of its earliest delivery that
 * remains, and goes if only a dropped delivery can have brought it.
 *
 * @param isInPeriod the condition that the row {@code t} has a load date which is restated
 */
record RestatedKeys(ModelPlanning planning, TableLedgers ledgers, ResolvedSource source, String isInPeriod) {
    /** The condition that the row {@code t} came with one of the deliveries that are replaced. */
    String isInQuestion() {
        return (referring().isShared() ? new RunLog(planning).isOwn("t.run_id") : "t.run_id <> 0") + " and "
                + isInPeriod + " and " + isFromSource();
    }

    /** A query for the rows that stay as they are. {@code delivered} has the keys and load dates of the deliveries. */
    String kept(String delivered) {
        return sql("""
                select t.*
                from {target} t
                left join (select vw_key, min(vw_load_ts) as vw_first from ({delivered}) d group by vw_key) d on d.vw_key = t.{key}
                where t.run_id = 0 or (not coalesce({in_question}, false) and coalesce(t.{load_ts} <= d.vw_first, true))
                """).with("delivered", delivered).toString();
    }

    /** Its load, after setting aside the rows that this adds anew. */
    List<Statement> around(List<Statement> load) {
        List<Statement> statements = new ArrayList<>();
        for (Statement statement : load) {
            if (statement instanceof Statement.Insert insert) {
                statements.addAll(ledgers.rows()
                        .setAside(sql("t.{key} in (select vw_key from ({new_rows}) n)")
                                .with("new_rows", insert.query())));
            }
            statements.add(statement);
        }
        return ledgers.counted(statements);
    }

    /** To be run once the tables that refer to it are restated and tidied. Their rows tell what else has delivered a key. */
    List<Statement> tidy() {
        List<Statement> statements = new ArrayList<>();
        String isStale = sql("t.run_id <> {run} and {in_question}").toString();
        List<String> references = referring().rows();
        if (!references.isEmpty()) {
            String earliest = sql("""
                    select *
                    from (
                      select r.*, row_number() over (partition by vw_key order by vw_load_ts, {by_source}) as vw_place
                      from (
                        {references}
                      ) r
                      where vw_key in (select {key} from {target} t where t.run_id = {run} or ({in_question}))
                    ) r
                    where vw_place = 1
                    """)
                    .with("by_source", planning.dialect().byCodePoint("vw_record_source"))
                    .with("references", Sql.unionAll(references))
                    .toString();
            String movesTo = sql("""
                    e.vw_key = t.{key}
                      and ((t.run_id = {run} and e.vw_load_ts < t.{load_ts}) or ({stale} and e.vw_load_ts <> t.{load_ts}))
                    """).with("stale", isStale).toString();
            statements.add(
                    ledgers.rows().keep("exists (select 1 from (\n" + earliest + "\n) e where " + movesTo + ")"));
            statements.add(new Statement.Update(
                    "",
                    ledgers.rows().where(movesTo),
                    List.of(
                            new Statement.Assignment(sql("{load_ts}").toString(), "e.vw_load_ts"),
                            new Statement.Assignment(sql("{record_source}").toString(), "e.vw_record_source"),
                            new Statement.Assignment("run_id", planning.run().id())),
                    Sql.subquery(earliest, "e"),
                    Statement.Effect.CHANGES));
        }
        List<String> isGone =
                new ArrayList<>(List.of(isStale, "t.run_id > " + referring().lastRunOfUntracedFeeds(source)));
        isGone.addAll(referring().noneHasKey());
        statements.addAll(ledgers.rows().setAside(Sql.and(isGone)));
        return ledgers.counted(statements);
    }

    private KeyReferences referring() {
        return new KeyReferences(planning, table());
    }

    /** By its record source. Where that can't tell the sources apart, no row counts as this one's. */
    private String isFromSource() {
        List<ResolvedSource> others = table().sources().stream()
                .filter(not(source.name()::equals))
                .map(vault()::source)
                .flatMap(this::withHistory)
                .toList();
        if (others.isEmpty()) {
            return "true";
        }
        List<String> ours = fixedRecordSources(withHistory(source).toList());
        List<String> theirs = fixedRecordSources(others);
        String recordSource = sql("t.{record_source}").toString();
        if (!Collections.disjoint(ours, theirs)) {
            return "false";
        }
        if (theirs.size() == others.size()) {
            return recordSource + " not in (" + Sql.list(theirs) + ")";
        }
        return ours.isEmpty() ? "false" : recordSource + " in (" + Sql.list(ours) + ")";
    }

    private Stream<ResolvedSource> withHistory(ResolvedSource main) {
        return Stream.concat(Stream.of(main), vault().historyOf(main).stream());
    }

    private List<String> fixedRecordSources(List<ResolvedSource> sources) {
        return sources.stream()
                .filter(each -> each.recordSource() == null)
                .map(each -> planning.dialect().text(each.fixedRecordSource()))
                .toList();
    }

    private HubOrLink table() {
        return (HubOrLink) ledgers.table();
    }

    private ResolvedVault vault() {
        return (ResolvedVault) planning.model();
    }

    private Sql sql(String pattern) {
        Sql sql = ledgers.definition().sql().of(pattern);
        return pattern.contains("{in_question}") ? sql.with("in_question", isInQuestion()) : sql;
    }
}
