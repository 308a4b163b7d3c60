package org.vaultwright.core.source;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A source's first rows as it delivers them, before any typing or filter.
 *
 * @param rows their cells are in the order of the profile's columns
 */
public record SourceSample(List<List<@Nullable String>> rows, SourceProfile profile) {}
