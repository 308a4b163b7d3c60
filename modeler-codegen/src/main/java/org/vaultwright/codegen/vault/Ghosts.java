package org.vaultwright.codegen.vault;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.core.resolve.Conventions;

/** The keys that stand for "no key", as SQL. */
public final class Ghosts {
    private Ghosts() {}

    /** The condition that a hash key is a real one. Another tool may spell its all-f key in either case. */
    public static String isReal(Dialect dialect, Conventions vault, String hashKey) {
        List<String> ghosts = vault.ghostKeys().stream()
                .flatMap(key -> Stream.of(key, key.toUpperCase(Locale.ROOT)))
                .distinct()
                .map(key -> "repeat(" + dialect.text(key.substring(0, 1)) + ", " + key.length() + ")")
                .toList();
        return ghosts.size() == 1
                ? hashKey + " <> " + ghosts.get(0)
                : hashKey + " not in (" + String.join(", ", ghosts) + ")";
    }
}
