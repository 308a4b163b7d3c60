package org.vaultwright.core.explain;

import java.util.List;
import java.util.stream.Stream;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.HubOrLink;
import org.vaultwright.core.resolved.HubTable;
import org.vaultwright.core.resolved.LinkTable;

/** A key of a hub or a link. A link's parts are the business keys of its ends, then its dependent keys. */
public record BusinessKey(String hash, List<String> parts) {
    /** What the parts of a hub's or a link's keys are called. */
    static List<Name> partNames(HubOrLink parent) {
        if (parent instanceof HubTable hub) {
            return Named.names(hub.businessKeys());
        }
        LinkTable link = (LinkTable) parent;
        return Stream.concat(
                        link.ends().stream().flatMap(end -> partNames(end.hub()).stream()),
                        Named.names(link.dependentKeys()).stream())
                .toList();
    }

    /** Its parts; the hash for a key that its hub doesn't hold. */
    public String label() {
        return parts.isEmpty() ? hash : String.join(", ", parts);
    }
}
