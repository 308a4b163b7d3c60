package org.vaultwright.core.run;

import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.DataType;

/**
 * A column of a query or a table.
 *
 * @param label as the engine spells it
 * @param type null where the engine's has no counterpart among ours
 * @param exact false if the column can hold a value that a cast to the type would round or refuse
 */
public record ResultColumn(String label, @Nullable DataType type, boolean exact) {}
