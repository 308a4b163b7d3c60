package org.vaultwright.codegen.vault.delivery;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.LoadMetadata;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.LoadedDelivery;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.ResolvedSource;

/**
 * The table {@code vw_archive_<source>}. Each of its rows says that a delivered row was in all archived deliveries from
 * {@code first_delivery} to {@code last_delivery}, which is NULL while the latest still has it. Only a row's first such
 * span holds its values. A row that one delivery has twice may be here twice, and is read once. An undo leaves it alone: a delivery that {@code vw_deliveries} doesn't list is never read.
 */
public record SourceArchive(ModelPlanning planning, ResolvedSource source) {
    private static final Name LATEST = Name.of("latest_delivery");

    public Name name() {
        return ModelPlanning.ownName("archive", source.name());
    }

    public boolean exists() {
        return source.card().isArchived() || planning.ownership().owned(name()).isPresent();
    }

    /** Adds the step that creates it, if one is needed. */
    public void define() {
        if (exists()) {
            planning.ownership().claim(source, name());
            if (planning.state().table(name()).isEmpty()) {
                StepAction create =
                        new StepAction.Execute(planning.dialect().createTable(planning.table(name()), columns()));
                planning.add(Phase.DEFINE, "Create the archive of " + source.name(), source, create, List.of());
            }
        }
    }

    private List<Column> columns() {
        DataType digest = planning.dialect().digestType();
        return List.of(
                Column.of(
                        Name.of("row_hash"),
                        digest,
                        digest.equals(DataType.TEXT) ? Column.Role.HASH_KEY : Column.Role.KEY),
                Column.of(Name.of("first_delivery"), DataType.INTEGER, Column.Role.KEY),
                Column.of(Name.of("last_delivery"), DataType.INTEGER, Column.Role.KEY),
                Column.of(Name.of("row_data"), DataType.TEXT, Column.Role.ATTRIBUTE));
    }

    /**
     * Stages the rows of a run's deliveries, and gives the statements that archive them.
     *
     * @param rows a relation with {@link DeliveryQuery#ARCHIVED} and {@link DeliveryQuery#NAME}
     * @param deliveries a staging table with the new rows of {@code vw_deliveries}
     * @param isOne whether there is known to be at most one of these
     */
    public List<Statement> add(String rows, String deliveries, boolean isOne, List<Step.Id> after) {
        String numbered = "(select * from " + deliveries + " where is_archived)";
        Function<String, Sql> sql = pattern -> sql(pattern)
                .with("rows", rows)
                .with("hash", hash("vw_archived"))
                .with("numbered", numbered)
                .with("first", "(select min(delivery_no) from " + numbered + " n)")
                .with("last", "(select max(delivery_no) from " + numbered + " n)");
        List<Statement> statements = new ArrayList<>(isOne ? addOne(sql, after) : addSeveral(sql, after));
        statements.add(new LoadMetadata(planning)
                .note(name(), LATEST, planning.dialect().cast("max(delivery_no)", DataType.TEXT))
                .followedBy("from " + numbered + " n\nhaving count(*) > 0"));
        return statements;
    }

    /** One join finds the few rows that came or went, and only those are staged. */
    private List<Statement> addOne(Function<String, Sql> sql, List<Step.Id> after) {
        if (isCreatedByThisRun()) {
            return List.of(Statement.of(sql.apply("""
                    -- The first rows of the archive
                    insert into {archive} (row_hash, first_delivery, row_data)
                    select {hash}, {first}, vw_archived
                    from {rows} s
                    where vw_delivery in (select name from {numbered} n)
                    """).toString()));
        }
        String changed = planning.staging("unlike", source.name());
        // The join and its filter name the hash three times.
        Sql delivered = sql.apply("""
                select {hash} as vw_hash, vw_archived from {rows} s where vw_delivery in (select name from {numbered} n)""");
        Sql query = sql.apply("""
                select s.vw_hash, s.vw_archived, a.row_hash as vw_gone
                from (
                  {delivered}
                ) s
                full join (select row_hash from {archive} where last_delivery is null) a on a.row_hash = s.vw_hash
                where s.vw_hash is null or a.row_hash is null
                """).with("delivered", planning.dialect().computedOnce(delivered.toString()));
        planning.stage(
                "Compare the rows of " + source.name() + " with its archive",
                source,
                changed,
                query.toString(),
                Name.listOf("vw_hash", "vw_gone"),
                after);
        UnaryOperator<String> filled =
                pattern -> sql.apply(pattern).with("changed", changed).toString();
        return List.of(
                ending(
                        "-- Rows that the new delivery lacks\n",
                        previousDelivery(),
                        filled.apply("(select distinct vw_gone from {changed} where {first} is not null) s"),
                        "s.vw_gone = a.row_hash and a.last_delivery is null"),
                Statement.of(filled.apply("""
                -- Rows that are new, or back again
                insert into {archive} (row_hash, first_delivery, row_data)
                select vw_hash, {first}, case when k.row_hash is null then vw_archived end
                from {changed} s
                left join (select distinct row_hash from {archive} where last_delivery is not null) k on k.row_hash = s.vw_hash
                where s.vw_hash is not null
                """)));
    }

    private List<Statement> addSeveral(Function<String, Sql> sql, List<Step.Id> after) {
        With with = new With();
        with.step("delivered", "Each row of each delivery, once", sql.apply("""
                select vw_hash, vw_place, d.delivery_no, min(vw_archived) as vw_data
                from (select {hash} as vw_hash, vw_archived, vw_delivery from {rows} s) s
                join (select n.*, row_number() over (order by delivery_no) as vw_place from {numbered} n) d on d.name = s.vw_delivery
                group by vw_hash, vw_place, d.delivery_no
                """));
        String spans = planning.staging("spans", source.name());
        String query = with.select("""
                -- The stretches of consecutive deliveries that have a row. The first holds its values
                select vw_hash, min(delivery_no) as vw_first, max(delivery_no) as vw_last, min(case when vw_copy = 1 then vw_data end) as vw_data
                from (select d.*, row_number() over (partition by vw_hash order by vw_place) as vw_copy from delivered d) d
                group by vw_hash, vw_place - vw_copy""");
        planning.stage(
                "Sort the rows of " + source.name() + " for the archive",
                source,
                spans,
                query,
                Name.listOf("vw_hash", "vw_first"),
                after);
        UnaryOperator<String> filled =
                pattern -> sql.apply(pattern).with("spans", spans).toString();
        return List.of(
                ending("-- Rows that the first new delivery lacks\n", previousDelivery(), "", filled.apply("""
                        last_delivery is null and {first} is not null
                          and not exists (select 1 from {spans} s where s.vw_hash = a.row_hash and s.vw_first = {first})
                        """)),
                Statement.of(filled.apply("""
                -- Rows that are new, or back again
                insert into {archive} (row_hash, first_delivery, last_delivery, row_data)
                select vw_hash, vw_first, nullif(vw_last, {last}), case when k.row_hash is null then vw_data end
                from {spans} s
                left join (select row_hash, count(*) - count(last_delivery) as vw_open from {archive} group by row_hash) k on k.row_hash = s.vw_hash
                where s.vw_first > {first} or coalesce(k.vw_open, 0) = 0
                """)),
                ending(
                        "-- Rows that a later one of the new deliveries lacks\n",
                        "s.vw_last",
                        spans + " s",
                        filled.apply("""
                        s.vw_hash = a.row_hash and s.vw_first = {first} and s.vw_last < {last}
                          and a.last_delivery is null and a.first_delivery < {first}
                        """)));
    }

    private String previousDelivery() {
        return planning.dialect().cast(new LoadMetadata(planning).latest(name(), LATEST), DataType.INTEGER);
    }

    private Statement ending(String comment, String lastDelivery, String from, String condition) {
        return new Statement.Update(
                comment,
                new Statement.Selection(
                        planning.table(name()), "a", List.of("row_hash", "first_delivery", "last_delivery"), condition),
                List.of(new Statement.Assignment("last_delivery", lastDelivery)),
                from,
                Statement.Effect.NONE);
    }

    /** A query for the {@code row_data} of these deliveries, each with its delivery's load date as one more field. */
    String rowsOf(List<LoadedDelivery> deliveries) {
        Dialect dialect = planning.dialect();
        With with = new With();
        with.step(
                "wanted",
                "The deliveries that are read from the archive",
                sql("""
                select delivery_no, coalesce({date}, '') as vw_date from {deliveries}
                where source = {source} and delivery_no in ({numbers})
                """)
                        .with("date", dialect.asText("first_load_ts", DataType.TIMESTAMP))
                        .with("deliveries", planning.table(LoadedDelivery.TABLE))
                        .with("source", dialect.text(source.name().folded()))
                        .with(
                                "numbers",
                                Sql.list(deliveries.stream().map(delivery -> String.valueOf(delivery.number())))));
        with.step(
                "present",
                "Their rows. Most rows of a delta are in one delivery only, and need no join by range",
                sql("""
                select a.row_hash, w.delivery_no as vw_place, w.vw_date from {archive} a
                join wanted w on w.delivery_no = a.first_delivery
                union all
                select a.row_hash, w.delivery_no, w.vw_date
                from (select * from {archive} where last_delivery is distinct from first_delivery) a
                join wanted w on w.delivery_no > a.first_delivery and w.delivery_no <= coalesce(a.last_delivery, {never})
                """).with("never", Long.MAX_VALUE));
        return with.select(sql("""
                select left(v.row_data, length(v.row_data) - 1) || ',"{field}":"' || p.vw_date || '"}' as row_data
                from (select distinct row_hash, vw_place, vw_date from present) p
                join (select row_hash, min(row_data) as row_data from {archive} group by row_hash) v on v.row_hash = p.row_hash
                """).with("field", JsonRows.ARCHIVED_AT));
    }

    /** Blanks the rows of erased persons, if a condition holds. A row's hash would give its values away too. */
    public Statement erase(String condition) {
        String rows = sql("select row_data from {archive} where row_data is not null and {condition}")
                .with("condition", condition)
                .toString();
        Sql blanked = sql("""
                select distinct held.row_hash as vw_hash, vw_blanked
                from ({erasing}) e
                join {archive} held on held.row_data = e.vw_stored
                where vw_blanked <> vw_stored
                """).with("erasing", new JsonRows(planning, source).erasing(rows));

        return new Statement.Update(
                "",
                new Statement.Selection(
                        planning.table(name()), "a", List.of("row_hash", "row_data"), "e.vw_hash = a.row_hash"),
                List.of(
                        new Statement.Assignment("row_hash", hash("e.vw_blanked")),
                        new Statement.Assignment("row_data", "case when a.row_data is not null then e.vw_blanked end")),
                Sql.subquery(blanked, "e"),
                Statement.Effect.NONE);
    }

    private boolean isCreatedByThisRun() {
        return planning.knowsState()
                && !planning.run().isScripted()
                && planning.state().table(name()).isEmpty();
    }

    private String hash(String json) {
        return planning.dialect().digest(json);
    }

    private Sql sql(String pattern) {
        return Sql.of(pattern).with("archive", planning.table(name()));
    }
}
