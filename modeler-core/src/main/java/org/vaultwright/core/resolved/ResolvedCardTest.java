package org.vaultwright.core.resolved;

import org.vaultwright.core.model.value.Name;

/** A user's query that must return no row. */
public record ResolvedCardTest(Name name, UserSql sql) {}
