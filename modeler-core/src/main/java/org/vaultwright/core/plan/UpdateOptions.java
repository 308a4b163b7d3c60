package org.vaultwright.core.plan;

import io.soabase.recordbuilder.core.RecordBuilder;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.Moment;
import org.vaultwright.core.model.Name;

/**
 * What an update is asked to do.
 *
 * @param now the run time; null for the clock's
 * @param table loads only this table and what it needs
 * @param source loads only what this source feeds
 * @param adopt takes over the tables that are noted as another model's, or that another tool began
 */
@RecordBuilder
public record UpdateOptions(
        @Nullable Moment now,
        @Nullable Name table,
        @Nullable Name source,
        boolean rebuild,
        boolean noDdl,
        boolean publish,
        boolean adopt)
        implements UpdateOptionsBuilder.With {
    public static final UpdateOptions DEFAULT = new UpdateOptions(null, null, null, false, false, false, false);
}
