package org.vaultwright.codegen.business;

import org.vaultwright.codegen.derived.ActiveLinks;
import org.vaultwright.codegen.derived.KeyFilter;
import org.vaultwright.codegen.derived.TableLocator;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.vault.GhostKeys;
import org.vaultwright.core.resolved.IdentityMapTable;
import org.vaultwright.core.resolved.VaultConventions;

/** The rows of an identity map's same-as link, which has the alias {@code l} here. */
record SameAsRows(Dialect dialect, TableLocator locator, IdentityMapTable map) {
    String link() {
        return locator.table(map.sameAs().link());
    }

    String key() {
        return "l." + dialect.name(map.sameAs().link().hashKey().name());
    }

    String duplicate() {
        return "l." + dialect.name(map.duplicate().name());
    }

    String master() {
        return "l." + dialect.name(map.master().name());
    }

    String hasRealEnds() {
        VaultConventions conventions = map.sameAs().link().conventions();
        return GhostKeys.isReal(conventions, duplicate()) + " and " + GhostKeys.isReal(conventions, master());
    }

    /** A query for those that count: the duplicate as {@code vw_key}, {@code vw_master} and {@code vw_since}. */
    String active(KeyFilter linkKeys) {
        return Sql.of("""
                select {duplicate} as vw_key, {master} as vw_master, vw_since
                from (
                  {active}) l
                where {real}
                """)
                .with("duplicate", duplicate())
                .with("master", master())
                .with("active", ActiveLinks.query(dialect, locator, map.sameAs(), linkKeys))
                .with("real", hasRealEnds())
                .toString();
    }
}
