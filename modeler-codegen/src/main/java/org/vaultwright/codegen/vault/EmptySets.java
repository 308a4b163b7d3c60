package org.vaultwright.codegen.vault;

import static java.util.stream.Collectors.joining;

import java.util.stream.Stream;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.VaultConventions;

/**
 * A multi-active set without members is stored as one row of the record source {@code SYSTEM} whose attributes are all
 * NULL. It ends the set before it, and the views hide it.
 */
public final class EmptySets {
    /** Format 1 was first released without such rows, and with views that would show them. */
    public static final Name RULE = Name.of("empty sets");

    private EmptySets() {}

    /** The condition that a stored row stands for an empty set. */
    public static String isOne(Dialect dialect, SatelliteTable satellite) {
        String recordSource =
                dialect.name(satellite.conventions().recordSource().name());
        return Stream.concat(
                        Stream.of("coalesce(" + recordSource + ", '') = " + dialect.text(VaultConventions.SYSTEM)),
                        satellite.payload().stream().map(column -> dialect.name(column.name()) + " is null"))
                .collect(joining(" and ", "(", ")"));
    }
}
