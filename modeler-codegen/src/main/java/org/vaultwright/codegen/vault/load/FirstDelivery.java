package org.vaultwright.codegen.vault.load;

import static org.vaultwright.codegen.vault.load.Fragments.as;
import static org.vaultwright.codegen.vault.load.Fragments.when;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.resolve.Column;
import org.vaultwright.core.resolve.Feed;
import org.vaultwright.core.resolve.KeyedTable;

/** The pattern of hubs and links: a key that the table lacks is added as it was first delivered. */
record FirstDelivery(TableLoad load, KeyedTable table) {

    /**
     * The rows of a feed that have a key, as the hash key, the further columns, load date, record source and precedence.
     *
     * @param onlyNew leaves out the keys that the table holds
     */
    String rowsOf(StagedSource source, Feed feed, List<String> columns, int precedence, boolean onlyNew) {
        String hash = "s." + source.key(feed);
        return load.sql()
                .of("""
                select {hash} as vw_key, {columns},
                  vw_load_ts, vw_record_source, {precedence} as vw_precedence
                from {rows} s
                where vw_fault is null and {hash} <> {ghost}
                  {lacking}
                """)
                .with("hash", hash)
                .with("columns", Sql.list(columns))
                .with("precedence", precedence)
                .with("rows", source.table())
                .with(
                        "lacking",
                        when(
                                onlyNew,
                                load.sql()
                                        .of("and not exists (select 1 from {table} t where t.{key} = {hash})")
                                        .with("hash", hash)))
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
    void insert(List<String> feeds, List<Column> columns, List<Column> keys) {
        With steps = new With();
        steps.step("delivered", "Keys that %s doesn't hold yet".formatted(table.name()), Sql.unionAll(feeds));
        steps.step(
                "earliest",
                "The earliest load date wins, then the first feed, then the lowest text",
                load.dialect().firstOfEach("delivered", "vw_key", "vw_load_ts, " + Sql.list(precedence(keys))));
        load.add(Statement.adding(load.sql()
                .of("""
                insert into {table} ({key}, {columns}, {load_ts}, {record_source}, run_id)
                {query}
                """)
                .with("columns", Sql.list(load.sql().names(columns)))
                .with(
                        "query",
                        steps.select(load.sql()
                                .of("""
                        select vw_key, {columns}, vw_load_ts, vw_record_source, {run}
                        from earliest
                        """)
                                .with("columns", Sql.list(load.sql().names(columns)))))
                .toString()));
    }

    /** A feed's stored keys under the table's names. */
    List<String> keys(StagedSource source, Feed feed, List<Column> columns) {
        List<String> values = source.storedKeys(feed);
        return IntStream.range(0, columns.size())
                .mapToObj(i -> as(values.get(i), load.sql().name(columns.get(i))))
                .toList();
    }
}
