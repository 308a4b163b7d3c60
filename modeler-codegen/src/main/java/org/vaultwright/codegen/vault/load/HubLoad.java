package org.vaultwright.codegen.vault.load;

import java.util.ArrayList;
import java.util.List;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.vault.HashKeys;
import org.vaultwright.codegen.vault.TableSql;
import org.vaultwright.core.model.DataType;
import org.vaultwright.core.plan.Action;
import org.vaultwright.core.resolve.Feed;
import org.vaultwright.core.resolve.HubTable;

/** A hub gains the keys of all its feeds, those of its links and satellites included. */
record HubLoad(TableLoad load, HubTable hub) {

    void plan() {
        FirstDelivery first = new FirstDelivery(load, hub);
        List<String> feeds = new ArrayList<>();
        int precedence = 0;
        for (List<Feed.OfHub> together : hub.precedence()) {
            int rank = ++precedence;
            together.forEach(feed -> load.sourceOf(feed)
                    .ifPresent(source -> feeds.add(
                            first.rowsOf(source, feed, first.keys(source, feed, hub.businessKeys()), rank, true))));
        }
        first.insert(feeds, hub.businessKeys(), hub.businessKeys());
        if (load.definition().isUnclaimed()) {
            refuseAnotherRecipe();
        }
    }

    /** Nothing is recorded of a hub that another tool began, but its own rows show how they were hashed. */
    private void refuseAnotherRecipe() {
        TableSql sql = load.sql();
        List<HashKeys.Part> parts = hub.businessKeys().stream()
                .map(key -> new HashKeys.Part(
                        sql.name(key), DataType.TEXT, hub.card().caseSensitive()))
                .toList();
        String query = sql.of("""
                select {key}, {business_keys}
                from {table}
                -- A ghost's key is nothing but zeros, or nothing but f
                where replace(replace(lower({key}), '0', ''), 'f', '') <> ''
                  and {key} <> {hash}
                """)
                .with("business_keys", Sql.list(sql.names(hub.businessKeys())))
                .with("hash", sql.keys().of(parts))
                .toString();
        load.guard(
                "See how " + hub.name() + " was hashed",
                new Action.Guard(
                        query,
                        hub.name()
                                + " holds keys that were hashed by another recipe, so each would be added a second time",
                        "Set 'hashing' to the recipe of the tool that loaded it."));
    }
}
