package org.vaultwright.core.explain;

import java.util.List;
import org.vaultwright.core.resolved.CardId;

/**
 * What a change of an SCD2 table does to its keys' histories.
 *
 * @param examples a few of the keys whose history would differ
 * @param obstacle why they couldn't be counted; empty if they were
 */
public record HistoryChange(CardId table, long changedKeys, long keys, List<BusinessKey> examples, String obstacle) {}
