package org.vaultwright.codegen.derived;

import org.vaultwright.core.resolved.ResolvedCard;

/** Where a query finds what a model reads. */
@FunctionalInterface
public interface TableLocator {
    /** What may follow {@code from} for a table or a source query; it needs an alias. */
    String table(ResolvedCard card);
}
