package org.vaultwright.core.run.browse;

import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.value.DataType;

/**
 * A column of a table that a connection can see.
 *
 * @param type null where the engine's has no counterpart among ours
 * @param references the table that it points to as a foreign key; else empty
 */
public record ListedColumn(String name, @Nullable DataType type, boolean isKey, String references) {}
