package org.vaultwright.core.model;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;

@RecordBuilder
public record Dimension(
        Name name,
        String description,
        @Nullable Name hub,
        @Nullable Name key,
        int type,
        List<Pick> attributes,
        @Keyed List<Calculation> calculations,
        boolean unknownMember,
        @Nullable Materialize materialize,
        @Inline TableOptions options)
        implements TableCard, DimensionBuilder.With {
    public static final Dimension BLANK =
            new Dimension(Name.EMPTY, "", null, null, 1, List.of(), List.of(), true, null, TableOptions.BLANK);

    @Override
    public CardKind cardKind() {
        return CardKind.DIMENSION;
    }
}
