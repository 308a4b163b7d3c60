package org.vaultwright.codegen.business;

import static java.util.stream.Collectors.joining;

import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.resolved.HubOrLink;
import org.vaultwright.core.resolved.HubTable;

/** How a message names a key. */
final class KeyLabels {
    private KeyLabels() {}

    /** A hub's business keys, in the row of this alias; the hash key for a link, or where the hub lacks the key. */
    static String of(Dialect dialect, HubOrLink parent, String alias, String hashKey) {
        if (!(parent instanceof HubTable hub)) {
            return hashKey;
        }
        String parts = hub.businessKeys().stream()
                .map(key -> "coalesce(" + dialect.cast(alias + "." + dialect.name(key.name()), DataType.TEXT) + ", '')")
                .collect(joining(" || ', ' || "));
        return "case when " + alias + "." + dialect.name(hub.hashKey().name()) + " is null then " + hashKey + " else "
                + parts + " end";
    }
}
