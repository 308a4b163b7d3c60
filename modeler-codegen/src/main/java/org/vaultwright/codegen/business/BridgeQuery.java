package org.vaultwright.codegen.business;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.vaultwright.codegen.derived.ActiveLinks;
import org.vaultwright.codegen.derived.KeyFilter;
import org.vaultwright.codegen.derived.TableLocator;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;
import org.vaultwright.codegen.vault.GhostKeys;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.BridgeTable;
import org.vaultwright.core.resolved.BridgeTable.Hop;
import org.vaultwright.core.resolved.Column;

/** The rows of a bridge: its links' active relationships, joined in order. */
record BridgeQuery(Dialect dialect, TableLocator locator, BridgeTable table) {
    /** The rows that begin at some rows of the first link. */
    String sql(KeyFilter firstLink) {
        With with = new With();
        List<Hop> hops = table.hops();
        List<String> columns = new ArrayList<>();
        for (int index = 0; index < hops.size(); index++) {
            Hop hop = hops.get(index);
            with.step(
                    "active_" + (index + 1),
                    "the active relationships of " + hop.active().link().name(),
                    ActiveLinks.query(dialect, locator, hop.active(), index == 0 ? firstLink : KeyFilter.ALL));
            hop.adds().forEach(column -> columns.add(addedColumn(column)));
        }
        return with.select(
                "select " + Sql.list(columns) + "\n" + joined(hops.size(), index -> "active_" + (index + 1)));
    }

    /** A query of the first link's rows from which a path leads to one of these rows of any link, active or not. */
    String leadingTo(String keys, String bridge) {
        List<String> paths = new ArrayList<>(List.of(keys));
        for (int index = 1; index < table.hops().size(); index++) {
            Column reached = hashKey(index);
            paths.add(Sql.of("""
                    select {first}
                    {links}
                    where {reached} in ({keys})
                    union
                    select {heldFirst} from {bridge} where {heldReached} in ({keys})
                    """)
                    .with("first", addedColumn(hashKey(0)))
                    .with(
                            "links",
                            joined(
                                    index + 1,
                                    each -> locator.table(
                                            table.hops().get(each).active().link())))
                    .with("reached", addedColumn(reached))
                    .with("keys", keys)
                    .with("heldFirst", dialect.name(hashKey(0).name()))
                    .with("bridge", bridge)
                    .with("heldReached", dialect.name(reached.name()))
                    .toString());
        }
        return String.join("\nunion\n", paths);
    }

    Column hashKey(int hop) {
        return table.hops().get(hop).active().link().hashKey();
    }

    private String joined(int count, IntFunction<String> relation) {
        StringBuilder from = new StringBuilder("from " + relation.apply(0) + " l1");
        for (int index = 1; index < count; index++) {
            Hop hop = table.hops().get(index);
            List<String> conditions = new ArrayList<>();
            for (BridgeTable.Join join : hop.joins()) {
                String end = "l" + (index + 1) + "." + dialect.name(join.end().name());
                conditions.add(end + " = " + addedColumn(join.earlier()));
                conditions.add(GhostKeys.isReal(hop.active().link().conventions(), end));
            }
            from.append("\njoin " + relation.apply(index) + " l" + (index + 1) + " on " + Sql.and(conditions));
        }
        return from.toString();
    }

    /** A column of the bridge, in the link that adds it. */
    private String addedColumn(Column column) {
        int hop = IntStream.range(0, table.hops().size())
                .filter(index -> Named.find(table.hops().get(index).adds(), column.name())
                        .isPresent())
                .findFirst()
                .orElseThrow();
        return "l" + (hop + 1) + "." + dialect.name(column.name());
    }
}
