package org.vaultwright.core.run.browse;

import org.jspecify.annotations.Nullable;
import org.vaultwright.core.run.ResultColumn;

/** What a column holds. {@code distinct} doesn't count NULL. */
public record ColumnProfile(
        ResultColumn column,
        long rows,
        long nulls,
        long distinct,
        @Nullable String lowest,
        @Nullable String highest) {}
