package org.vaultwright.core.explain;

import java.util.List;
import org.vaultwright.core.model.value.Name;

/**
 * One key's history in an SCD2 table, and how it came about. Values are text, as {@code query} prints them.
 *
 * @param key the key that was asked for
 * @param durable the key under which its history stands: itself, unless an identity map merges it
 * @param lanes one for each input, in input order
 * @param versions those of the durable key
 * @param beforeMapping the key's own versions from before it was merged
 * @param notes what a reader should know about this answer
 */
public record Explanation(
        Name table,
        BusinessKey key,
        BusinessKey durable,
        List<Name> targets,
        List<InputHistory> lanes,
        List<ExplainedVersion> versions,
        List<ExplainedVersion> beforeMapping,
        List<String> notes) {}
