package org.vaultwright.core.run.browse;

import java.util.Optional;

/** How many rows a table holds, ghost rows aside, and why if it holds none. */
public record Holding(long rows, Optional<Emptiness> emptiness) {}
