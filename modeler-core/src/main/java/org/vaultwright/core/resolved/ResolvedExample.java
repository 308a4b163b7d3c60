package org.vaultwright.core.resolved;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.Example;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;

/**
 * An example whose names have been looked up.
 *
 * @param given the rows of each table of the vault, those of hubs and links that other rows imply included
 * @param runTime the midnight after its newest load date
 */
public record ResolvedExample(Example card, Place place, Table table, List<GivenRow> given, Moment runTime) {
    /**
     * A row of one of the vault's tables.
     *
     * @param key empty in a reference table or a snapshot
     * @param values of the columns that aren't NULL, hash keys aside
     */
    public record GivenRow(VaultTable table, Optional<Key> key, Map<Name, String> values) {}

    /** A hub's business keys, or a link's dependent keys with its ends. An empty part is NULL. */
    public record Key(List<String> parts, List<Key> ends) {}

    /** All that must be built, each after what it reads. */
    public List<Table> tables() {
        return TableLists.withUpstream(Stream.concat(given.stream().map(GivenRow::table), Stream.of(table))
                .toList());
    }
}
