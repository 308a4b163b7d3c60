package org.vaultwright.core.model;

import static org.vaultwright.core.model.CardKind.HUB;
import static org.vaultwright.core.model.CardKind.LINK;
import static org.vaultwright.core.model.ReferenceRole.KEY;
import static org.vaultwright.core.model.ReferenceRole.VALUES;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.shape.Keyed;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.TypedColumn;

/** An SCD2 input written in SQL. It returns its parent's hash key, the load date and these columns. */
@RecordBuilder
public record SourceQuery(
        Name name,
        String description,

        @Refers(
                to = {HUB, LINK},
                wire = KEY)
        @Nullable
        Name parent,

        @Refers(wire = VALUES) String sql,
        @Keyed List<TypedColumn> columns)
        implements Card, SourceQueryBuilder.With {
    public static final SourceQuery BLANK = new SourceQuery(Name.EMPTY, "", null, "", List.of());

    @Override
    public CardKind cardKind() {
        return CardKind.SOURCE_QUERY;
    }
}
