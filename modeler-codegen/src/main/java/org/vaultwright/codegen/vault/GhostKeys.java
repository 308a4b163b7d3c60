package org.vaultwright.codegen.vault;

import org.vaultwright.core.resolved.VaultConventions;

/** The keys that stand for "no key", as SQL. */
public final class GhostKeys {
    private GhostKeys() {}

    /** The condition that a hash key is a real one. Another tool's keys may have any length and either letter case. */
    public static String isReal(VaultConventions vault, String hashKey) {
        return vault.hasTwoGhosts() ? isNeither(hashKey) : hashKey + " <> " + beside(vault, hashKey);
    }

    /** Whether a key is neither all zeros nor the error key of other tools, all f. */
    public static String isNeither(String hashKey) {
        return "lower(%s) not in (repeat('0', length(%<s)), repeat('f', length(%<s)))".formatted(hashKey);
    }

    /** The ghost key of the table that holds this hash key. */
    public static String beside(VaultConventions vault, String hashKey) {
        return "repeat('0', %s)"
                .formatted(
                        vault.external()
                                ? "length(" + hashKey + ")"
                                : vault.hashing().ghostKey().length());
    }
}
