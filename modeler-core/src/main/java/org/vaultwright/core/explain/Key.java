package org.vaultwright.core.explain;

import java.util.List;

/** A key of a hub or a link. A link's parts are the business keys of its ends, then its dependent keys. */
public record Key(String hash, List<String> parts) {
    /** Its parts; the hash for a key that its hub doesn't hold. */
    public String label() {
        return parts.isEmpty() ? hash : String.join(", ", parts);
    }
}
