package org.vaultwright.codegen.derived;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.LoadMetadata;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;
import org.vaultwright.codegen.vault.RowText;
import org.vaultwright.core.model.Hashing;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.ResolvedCard;
import org.vaultwright.core.resolved.Table;
import org.vaultwright.core.resolved.VaultTable;

/**
 * Finds the keys whose inputs have changed since a derived table was last written.
 *
 * <p>An input with a {@code run_id} has a watermark: its highest run, how many rows it had up to there,
 * and which vault it was. If that no longer holds, the table starts over. Any other input is compared
 * with the digests of its rows as they were last seen.
 */
public final class ChangedKeyFinder {
    private static final Column KEY = Column.of(Name.of("vw_key"), DataType.TEXT, Column.Role.HASH_KEY);
    private static final Column DIGEST = Column.of(Name.of("vw_digest"), DataType.TEXT, Column.Role.HASH_DIFF);

    private final ModelPlanning planning;
    private final Dialect dialect;
    private final InputTables inputs;
    private final Table owner;
    private final DerivedTable kept;
    private final Map<Name, KeyedBy> marked = new LinkedHashMap<>();
    private final List<String> digests = new ArrayList<>();

    private final Map<Name, List<String>> revisits = new LinkedHashMap<>();

    private Optional<Long> unnotedRun = Optional.empty();

    private record KeyedBy(VaultTable table, Column key, List<String> conditions) {}

    /**
     * What was staged.
     *
     * @param keys a query of the changed keys; all keys when it starts over
     * @param startsOver the condition that nothing can be trusted of what the table holds
     * @param work a query that has no row if neither the table nor its watermarks need writing
     * @param digests what keeps the digests of the rows that were seen, to be committed with the table's rows
     * @param notes to be committed with them too
     */
    public record Found(
            String keys, String startsOver, String work, List<Statement> digests, List<Statement.Note> notes) {

        public List<Statement> bookkeeping() {
            return Stream.concat(digests.stream(), notes.stream()).toList();
        }
    }

    public ChangedKeyFinder(ModelPlanning planning, InputTables inputs, Table owner, DerivedTable kept) {
        this.planning = planning;
        this.dialect = planning.dialect();
        this.inputs = inputs;
        this.owner = owner;
        this.kept = kept;
    }

    /**
     * Watches an input.
     *
     * @param keys the columns that hold the keys which a row bears on. A watermark needs only the first.
     * @param values the other columns that are read
     */
    public void watch(ResolvedCard input, List<Column> keys, List<Column> values) {
        if (input instanceof VaultTable table && RemoteTableCopy.hasRunId(table)) {
            marked.put(table.name(), new KeyedBy(table, keys.get(0), List.of()));
            return;
        }
        String digest = digest(Stream.concat(keys.stream(), values.stream()).toList());
        keys.forEach(key -> digests.add(Sql.of("""
                select {key} as vw_key,
                  {digest} as vw_digest
                from {table} i where {key} is not null
                """)
                .with("key", dialect.name(key.name()))
                .with("digest", digest)
                .with("table", inputs.table(input))
                .toString()));
    }

    /** Watches those rows of an input with a {@code run_id} that meet a condition. */
    public void watchWhere(VaultTable input, Column key, String condition) {
        marked.put(input.name(), new KeyedBy(input, key, List.of(condition)));
    }

    /** Takes a table that has no watermarks yet to have read its inputs up to this run, where it would start over. */
    public void assumeRead(long run) {
        unnotedRun = Optional.of(run);
    }

    /**
     * Counts some keys as changed until the table has once been written under a rule, which a release may have lacked.
     *
     * @param keys a query with {@code vw_key}
     */
    public void revisit(Name rule, String keys) {
        revisits.computeIfAbsent(rule, unknown -> new ArrayList<>()).add(keys);
    }

    /** Stages how far the inputs reach, for a table that is rebuilt whole. Gives what to commit with its rows. */
    public List<Statement> stageMarks(StagingStep staging) {
        List<Statement> bookkeeping = new ArrayList<>();
        if (!digests.isEmpty()) {
            String seen = seen().name();
            bookkeeping.add(Statement.of("delete from " + seen));
            bookkeeping.add(Statement.of("insert into " + seen + "\nselect vw_key, vw_digest from "
                    + staging.table("digests", Sql.unionAll(digests))));
        }
        if (!marked.isEmpty()) {
            bookkeeping.addAll(notes(staging.table("marks", marks(true))));
        }
        bookkeeping.addAll(rulesApplied());
        return bookkeeping;
    }

    /**
     * Stages the changed keys.
     *
     * @param held queries of the keys that the table holds, which all count as changed when it starts over
     */
    public Found stage(StagingStep staging, List<String> held) {
        Optional<SideTable> seen = digests.isEmpty() ? Optional.empty() : Optional.of(seen());
        String marks = staging.table(
                "marks",
                marks(kept.isOutdated() || seen.filter(SideTable::isLate).isPresent()));
        String startsOver = "exists (select 1 from " + marks + " where vw_after < 0)";
        List<String> parts = new ArrayList<>();
        marked.values().forEach(input -> parts.add(newKeys(input, marks)));
        held.forEach(query -> parts.add(query + "\nwhere " + startsOver));
        revisits.forEach((rule, queries) -> queries.forEach(query -> parts.add("select vw_key from (" + query
                + ") earlier\nwhere " + new LoadMetadata(planning).lacks(owner.name(), rule))));
        String now = seen.isEmpty() ? "" : staging.table("digests", Sql.unionAll(digests));
        seen.ifPresent(before -> parts.add(Sql.of("""
                select vw_key from (
                  select vw_key, vw_digest, 1 as vw_side from {now}
                  union all
                  select vw_key, vw_digest, -1 from {before}) compared
                group by vw_key, vw_digest
                having sum(vw_side) <> 0 or (select min(vw_after) from {marks}) < 0
                """)
                .with("now", now)
                .with("before", before.name())
                .with("marks", marks)
                .toString()));
        String keys =
                "select vw_key from " + staging.table("changed", Sql.of("""
                select distinct vw_key from (
                  {parts}) changed
                """).with("parts", Sql.unionAll(parts)));

        List<Statement> keepDigests = new ArrayList<>();
        seen.map(SideTable::name).ifPresent(before -> {
            keepDigests.add(new Statement.Delete(Statement.Selection.among(before, "vw_key", keys)).uncounted());
            keepDigests.add(Statement.of("insert into " + before + "\nselect vw_key, vw_digest from " + now
                    + " where vw_key in (" + keys + ")"));
        });
        String work =
                "select vw_input as vw_key from " + marks + " where vw_after < 0 or vw_has_moved\nunion all\n" + keys;
        return new Found(
                keys,
                startsOver,
                work,
                keepDigests,
                Stream.concat(notes(marks).stream(), rulesApplied().stream()).toList());
    }

    private List<Statement.Note> rulesApplied() {
        return revisits.keySet().stream()
                .map(rule -> new LoadMetadata(planning).noteOnce(owner.name(), rule))
                .toList();
    }

    private SideTable seen() {
        return SideTable.define(
                planning, owner, name -> ModelPlanning.ownName("seen", name), List.of(KEY, DIGEST), KEY.name());
    }

    private String marks(boolean startOver) {
        With with = new With();
        String own = Sql.of("""
                select '' as vw_input, '' as vw_mark, 0 as vw_last,
                  case when {trusted} then 1 else 0 end as vw_holds, '' as vw_noted
                """)
                .with(
                        "trusted",
                        startOver
                                ? "false"
                                : kept.notedDefinition() + " = " + kept.definition() + "\n  and (select 1 from "
                                        + kept.name() + " limit 1) is not null")
                .toString();
        with.step(
                "marks",
                "how far each input reaches now, and whether what the last run noted still holds",
                Sql.unionAll(Stream.concat(
                                Stream.of(own), marked.values().stream().map(input -> mark(input.table())))
                        .toList()));
        return with.select("""
                select vw_input, vw_mark, case when min(vw_holds) over () = 1 then vw_last else -1 end as vw_after,
                  vw_mark is distinct from vw_noted as vw_has_moved
                from marks""");
    }

    private String mark(VaultTable input) {
        return Sql.of("""
                select {name}, {reached} || '/' || {rows} || '/' || max(vw_vault), max(vw_last),
                  case when {unnoted}max(vw_noted) = {last} || '/' || {rowsThen} || '/' || max(vw_vault) then 1 else 0 end, max(vw_noted)
                from ({runs}) runs
                cross join (
                  select max(vw_noted) as vw_noted, max({parsed}) as vw_last
                  from (select
                    {noted} as vw_noted) noted) previous
                """)
                .with("name", dialect.text(input.name().folded()))
                .with("reached", dialect.cast("max(run_id)", DataType.TEXT))
                .with("rows", dialect.cast("sum(vw_rows)", DataType.TEXT))
                .with("last", dialect.cast("max(vw_last)", DataType.TEXT))
                .with(
                        "rowsThen",
                        dialect.cast("sum(case when run_id <= vw_last then vw_rows else 0 end)", DataType.TEXT))
                .with("runs", inputs.rowsByRun(input))
                .with(
                        "unnoted",
                        unnotedRun.map(run -> "max(vw_noted) is null or ").orElse(""))
                .with(
                        "parsed",
                        dialect.cast(
                                "split_part("
                                        + unnotedRun
                                                .map(run -> "coalesce(vw_noted, '" + run + "')")
                                                .orElse("vw_noted") + ", '/', 1)",
                                DataType.INTEGER))
                .with("noted", new LoadMetadata(planning).latest(owner.name(), fact(input.name())))
                .toString();
    }

    private String newKeys(KeyedBy input, String marks) {
        return Sql.of("""
                select {key} as vw_key from {table} i
                where run_id > (select max(vw_after) from {marks} where vw_input = {name}){conditions}
                """)
                .with("key", dialect.name(input.key().name()))
                .with(
                        "conditions",
                        input.conditions().stream()
                                .map(condition -> "\n  and " + condition)
                                .collect(joining()))
                .with("table", inputs.table(input.table()))
                .with("marks", marks)
                .with("name", dialect.text(input.table().name().folded()))
                .toString();
    }

    private List<Statement.Note> notes(String marks) {
        return marked.keySet().stream()
                .map(input -> new LoadMetadata(planning)
                        .note(
                                owner.name(),
                                fact(input),
                                "(select coalesce(max(vw_mark), '0') from " + marks + " where vw_input = "
                                        + dialect.text(input.folded()) + ")"))
                .toList();
    }

    private static Name fact(Name input) {
        return Name.of("read:" + input.folded());
    }

    /** The input's number keeps equal rows of two inputs apart. */
    private String digest(List<Column> columns) {
        List<RowText.Value> values = columns.stream()
                .map(column ->
                        new RowText.Value(dialect.cast(dialect.name(column.name()), column.type()), column.type()))
                .distinct()
                .toList();
        return dialect.hash(Hashing.Algorithm.MD5, "'" + digests.size() + ":' || " + new RowText(dialect).of(values));
    }
}
