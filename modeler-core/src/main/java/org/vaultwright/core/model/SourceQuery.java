package org.vaultwright.core.model;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An SCD2 input written in SQL. It returns its parent's hash key, the load date and these columns. */
@RecordBuilder
public record SourceQuery(
        Name name,
        String description,
        @Nullable Name parent,
        String sql,
        @Keyed List<TypedColumn> columns) implements Card, SourceQueryBuilder.With {
    public static final SourceQuery BLANK = new SourceQuery(Name.EMPTY, "", null, "", List.of());

    @Override
    public CardKind cardKind() {
        return CardKind.SOURCE_QUERY;
    }
}
