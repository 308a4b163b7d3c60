package org.vaultwright.core.model;

import static org.vaultwright.core.model.CardKind.SOURCE;
import static org.vaultwright.core.model.Refers.WhenGone.TAKES_ITS_ITEM;

import io.soabase.recordbuilder.core.RecordBuilder;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

/**
 * A total on which a fact and a source must agree.
 *
 * @param name the fact's measure or calculation that is summed
 * @param sql an aggregate over the source's rows
 */
@RecordBuilder
public record Reconciliation(
        Name name,

        @Refers(to = SOURCE, whenGone = TAKES_ITS_ITEM) @Nullable
        Name source,

        String sql) implements Named, ReconciliationBuilder.With {
    public static final Reconciliation BLANK = new Reconciliation(Name.EMPTY, null, "");
}
