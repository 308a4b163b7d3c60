package org.vaultwright.codegen.derived;

import java.util.List;
import java.util.stream.Stream;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.vault.GhostKeys;
import org.vaultwright.core.resolved.VaultConventions;

/** Narrows a query to some hash keys. */
@FunctionalInterface
public interface KeyFilter {
    KeyFilter ALL = column -> List.of();

    /** The conditions that a column must meet. */
    List<String> on(String column);

    /** The keys in a query, or in a list of literals. */
    static KeyFilter among(String keys) {
        return column -> List.of(column + " in (" + keys + ")");
    }

    /** The whole condition for a column of a vault's table: a real key that passes the filter. */
    default String realKey(VaultConventions vault, String column) {
        return Sql.and(Stream.concat(Stream.of(GhostKeys.isReal(vault, column)), on(column).stream())
                .toList());
    }
}
