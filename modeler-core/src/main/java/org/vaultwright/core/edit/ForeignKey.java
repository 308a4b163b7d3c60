package org.vaultwright.core.edit;

import org.vaultwright.core.model.Name;

/** What a database declares of a source's column: that it holds the keys of another table. */
public record ForeignKey(Name source, Name column, Name table) {}
