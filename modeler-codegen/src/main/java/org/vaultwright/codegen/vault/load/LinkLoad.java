package org.vaultwright.codegen.vault.load;

import static org.vaultwright.codegen.vault.load.SqlFragments.as;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.Feed;
import org.vaultwright.core.resolved.LinkTable;
import org.vaultwright.core.resolved.LoadedColumn;

/** A link gains the relationships of all its feeds, those of its satellites included. */
record LinkLoad(TableLoad load, LinkTable link) {

    void plan() {
        new NewKeysInsert(load, link).insert(feeds(), columns(), link.dependentKeys());
        new HashRecipeGuard(load).vet(link);
    }

    /** All that a row has but its hash key and the standard columns. */
    List<Column> columns() {
        return Stream.of(
                        link.ends().stream().map(LinkTable.End::column).toList(),
                        link.dependentKeys(),
                        LoadedColumn.columns(link.attributes()))
                .flatMap(List::stream)
                .toList();
    }

    List<NewKeysInsert.Input> feeds() {
        NewKeysInsert first = new NewKeysInsert(load, link);
        List<NewKeysInsert.Input> feeds = new ArrayList<>();
        for (Feed.OfLink feed : link.feeds()) {
            load.sourceOf(feed).ifPresent(source -> {
                List<String> values = new ArrayList<>();
                for (int i = 0; i < link.ends().size(); i++) {
                    values.add(as(
                            source.key(feed.ends().get(i)),
                            load.sql().name(link.ends().get(i))));
                }
                values.addAll(first.keys(source, feed, link.dependentKeys()));
                values.addAll(load.values(source, link.attributes()));
                feeds.add(new NewKeysInsert.Input(source, feed, values, feeds.size() + 1));
            });
        }
        return feeds;
    }
}
