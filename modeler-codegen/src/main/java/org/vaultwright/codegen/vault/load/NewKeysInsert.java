package org.vaultwright.codegen.vault.load;

import static org.vaultwright.codegen.vault.load.SqlFragments.as;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;
import org.vaultwright.codegen.vault.staging.StagedSource;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.Feed;
import org.vaultwright.core.resolved.HubOrLink;
import org.vaultwright.core.resolved.VaultConventions;

/** The pattern of hubs and links: a key that the table lacks is added as it was first delivered. */
record NewKeysInsert(TableLoad load, HubOrLink table) {

    /**
     * A feed as this run reads it.
     *
     * @param columns all but the hash key and the standard columns, as a select list on the staged rows
     * @param precedence at one load date, the lowest wins
     */
    record Input(StagedSource source, Feed feed, List<String> columns, int precedence) {
        String key() {
            return "s." + source.key(feed);
        }

        /** A deletion with an empty end names no relationship to add. */
        String isUsable() {
            return "vw_fault is null"
                    + source.isPartialDeletion(feed)
                            .map(partial -> " and not " + partial)
                            .orElse("");
        }
    }

    /** Its rows {@code s} that have a key and meet the conditions: hash key, columns, load date, record source and precedence. */
    String rowsOf(Input input, String... conditions) {
        return load.sql()
                .of("""
                select {hash} as vw_key, {columns},
                  vw_load_ts, vw_record_source, {precedence} as vw_precedence
                from {rows} s
                where {conditions}
                """)
                .with("hash", input.key())
                .with("columns", Sql.list(input.columns()))
                .with("precedence", input.precedence())
                .with("rows", input.source().rows())
                .with(
                        "conditions",
                        Sql.and(Stream.concat(
                                        Stream.of(input.isUsable() + " and " + input.key() + " <> "
                                                + load.sql().keys().ghost()),
                                        Stream.of(conditions))
                                .toList()))
                .toString();
    }

    /** What settles which of a key's rows counts as the first. */
    List<String> precedence(List<Column> keys) {
        List<String> order = new ArrayList<>(List.of("vw_precedence"));
        load.sql().names(keys).forEach(key -> order.add(load.dialect().byCodePoint(key) + " nulls first"));
        order.add(load.dialect().byCodePoint("vw_record_source") + " nulls first");
        return order;
    }

    /** Adds the insert. {@code keys} are those of the {@code columns} whose spelling can differ between rows. */
    void insert(List<Input> inputs, List<Column> columns, List<Column> keys) {
        With steps = new With();
        List<String> chosen = new ArrayList<>(List.of("earliest"));
        if (load.isFirst() && !load.isSmall() && leads(inputs)) {
            chosen.add(setLoneRowsApart(steps, inputs));
        } else {
            steps.step(
                    "delivered",
                    "The rows of every feed",
                    Sql.unionAll(inputs.stream().map(this::rowsOf).toList()));
        }
        steps.step(
                "lacking",
                "Keys that %s doesn't hold yet".formatted(table.name()),
                // As a join it lets the engine hold the smaller side in memory, which for a delta isn't the table.
                load.sql().of("""
                        select d.* from delivered d
                        left join {stored} t on t.{key} = d.vw_key
                        where t.{key} is null
                        """).with("stored", load.planning().stored(table.name())));
        steps.step(
                "earliest",
                "The earliest load date wins, then the first feed, then the lowest text",
                load.dialect().firstOfEach("lacking", "vw_key", "vw_load_ts, " + Sql.list(precedence(keys))));
        String names = Sql.list(load.sql().names(columns));
        List<String> selects = chosen.stream()
                .map(step -> load.sql()
                        .of("select vw_key, {columns}, vw_load_ts, vw_record_source, {run}\nfrom {step}")
                        .with("columns", names)
                        .with("step", step)
                        .toString())
                .toList();
        load.insertNewKeys(withStandardColumns(columns), steps.select(Sql.unionAll(selects)));
    }

    /** The hash key, these columns, the load date, the record source and the run. */
    List<Column> withStandardColumns(List<Column> columns) {
        VaultConventions conventions = table.conventions();
        return Stream.of(
                        List.of(table.hashKey()),
                        columns,
                        List.of(
                                conventions.loadDate(),
                                conventions.recordSource(),
                                conventions.runId().orElseThrow()))
                .flatMap(List::stream)
                .toList();
    }

    /** A feed's stored keys under the table's names. */
    List<String> keys(StagedSource source, Feed feed, List<Column> columns) {
        List<String> values = source.storedKeys(feed);
        return IntStream.range(0, columns.size())
                .mapToObj(i -> as(values.get(i), load.sql().name(columns.get(i))))
                .toList();
    }

    /** Whether the first feed wins every key that it has, since all rows share the run's date. */
    private static boolean leads(List<Input> inputs) {
        return inputs.stream().noneMatch(input -> input.source().source().isDated())
                && inputs.stream()
                        .skip(1)
                        .allMatch(input -> input.precedence() > inputs.get(0).precedence());
    }

    /** In a first load every key is new, and sorting them all would take longer than storing them. */
    private String setLoneRowsApart(With steps, List<Input> inputs) {
        Input lead = inputs.get(0);
        StagedSource source = lead.source();
        Feed telling = source.tellingApart(lead.feed());
        String repeated = source.repeated(telling).table();
        String key = "s." + source.key(telling);
        String leadKeys =
                "(select %s as vw_key from %s s where %s)".formatted(lead.key(), source.table(), lead.isUsable());
        List<String> contested =
                new ArrayList<>(List.of(rowsOf(lead, key + " in (select vw_key from " + repeated + ")")));
        inputs.stream()
                .skip(1)
                .forEach(input -> contested.add(rowsOf(input, load.dialect().lacks(leadKeys, "vw_key", input.key()))));
        steps.step(
                "lone",
                "New keys that have one row in the first feed, which nothing can precede",
                rowsOf(lead, load.dialect().lacks(repeated, "vw_key", key), isNew(lead.key())));
        steps.step("delivered", "The rows of the other keys", Sql.unionAll(contested));
        return "lone";
    }

    private String isNew(String key) {
        return load.dialect()
                .lacks(load.planning().stored(table.name()), load.sql().name(table.hashKey()), key);
    }
}
