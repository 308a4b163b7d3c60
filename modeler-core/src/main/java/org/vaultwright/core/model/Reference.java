package org.vaultwright.core.model;

import static org.vaultwright.core.model.CardKind.SOURCE;
import static org.vaultwright.core.model.ReferenceRole.FEED;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.shape.Inline;
import org.vaultwright.core.model.value.Name;

/** A look-up table that holds each key's latest values. */
@RecordBuilder
public record Reference(
        Name name,
        String description,
        @Refers(to = SOURCE, wire = FEED) @Nullable Name source,
        List<Attribute> keys,
        List<Attribute> attributes,
        Personal personal,
        @Inline TableOptions options)
        implements TableCard, ReferenceBuilder.With {
    public static final Reference BLANK =
            new Reference(Name.EMPTY, "", null, List.of(), List.of(), Personal.BLANK, TableOptions.BLANK);

    @Override
    public CardKind cardKind() {
        return CardKind.REFERENCE;
    }
}
