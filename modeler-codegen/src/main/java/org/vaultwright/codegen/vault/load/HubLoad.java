package org.vaultwright.codegen.vault.load;

import java.util.ArrayList;
import java.util.List;
import org.vaultwright.core.resolved.Feed;
import org.vaultwright.core.resolved.HubTable;

/** A hub gains the keys of all its feeds, those of its links and satellites included. */
record HubLoad(TableLoad load, HubTable hub) {

    void plan() {
        NewKeysInsert first = new NewKeysInsert(load, hub);
        List<NewKeysInsert.Input> feeds = new ArrayList<>();
        int precedence = 0;
        for (List<Feed.OfHub> together : hub.precedence()) {
            int rank = ++precedence;
            together.forEach(feed -> load.sourceOf(feed)
                    .ifPresent(source -> feeds.add(new NewKeysInsert.Input(
                            source, feed, first.keys(source, feed, hub.businessKeys()), rank))));
        }
        first.insert(feeds, hub.businessKeys(), hub.businessKeys());
        new HashRecipeGuard(load).vet(hub);
    }
}
