package org.vaultwright.core.resolved;

import java.util.List;
import java.util.stream.Stream;

/** A link, less the relationships that the latest row of any of these satellites marks inactive or deleted. */
public record ActiveLink(LinkTable link, List<SatelliteTable> effectivity) {
    public Stream<Table> tables() {
        return Stream.concat(Stream.of(link), effectivity.stream());
    }
}
