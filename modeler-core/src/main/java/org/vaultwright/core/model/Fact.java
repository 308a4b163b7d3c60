package org.vaultwright.core.model;

import static org.vaultwright.core.model.CardKind.HUB;
import static org.vaultwright.core.model.CardKind.LINK;
import static org.vaultwright.core.model.ReferenceRole.KEY;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.shape.Inline;
import org.vaultwright.core.model.shape.Keyed;
import org.vaultwright.core.model.value.Name;

/**
 * A fact.
 *
 * @param where empty if all rows are kept
 * @param keepDeleted keeps the rows that their source has deleted, and marks them
 */
@RecordBuilder
public record Fact(
        Name name,
        String description,

        @Refers(
                to = {HUB, LINK},
                wire = KEY)
        @Nullable
        Name grain,

        List<PickedColumn> measures,
        @Keyed List<DimensionKey> dimensions,
        @Keyed List<Calculation> calculations,
        String where,
        boolean keepDeleted,
        @Keyed List<Reconciliation> reconcile,
        @Nullable Materialize materialize,
        @Inline TableOptions options)
        implements TableCard, FactBuilder.With {
    public static final Fact BLANK = new Fact(
            Name.EMPTY, "", null, List.of(), List.of(), List.of(), "", false, List.of(), null, TableOptions.BLANK);

    @Override
    public CardKind cardKind() {
        return CardKind.FACT;
    }
}
