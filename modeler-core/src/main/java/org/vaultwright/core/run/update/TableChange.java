package org.vaultwright.core.run.update;

import org.vaultwright.core.resolved.CardId;

/** What an update would do to a table. A row that would change counts as one lost and one gained. */
public record TableChange(CardId table, long before, long gained, long lost) {}
