package org.vaultwright.core.model;

import io.soabase.recordbuilder.core.RecordBuilder;
import org.vaultwright.core.model.shape.Shorthand;
import org.vaultwright.core.model.value.Name;

/** Free text on a canvas. The text is its description. */
@RecordBuilder
public record Note(Name name, @Shorthand String description) implements Card, NoteBuilder.With {
    public static final Note BLANK = new Note(Name.EMPTY, "");

    @Override
    public CardKind cardKind() {
        return CardKind.NOTE;
    }
}
