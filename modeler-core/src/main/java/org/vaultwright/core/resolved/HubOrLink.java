package org.vaultwright.core.resolved;

import java.util.List;
import org.vaultwright.core.model.value.Name;

/** A hub or a link: what a satellite describes. */
public sealed interface HubOrLink extends VaultTable permits HubTable, LinkTable {
    Column hashKey();

    /** Everything that brings it keys, each once, in the order that settles ties: its own feeds, then links, then satellites. */
    List<? extends Feed> feeds();

    @Override
    default List<Name> sources() {
        return feeds().stream().map(Feed::source).distinct().toList();
    }
}
