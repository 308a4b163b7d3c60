package org.vaultwright.core.model;

import org.vaultwright.core.model.shape.RecordComponents;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

/** Anything that stands on a canvas. */
public sealed interface Card extends Named permits TableCard, Source, SourceQuery, SourceCalendar, Note {
    CardKind cardKind();

    String description();

    default Card renamed(Name name) {
        return RecordComponents.with(this, "name", name);
    }

    default Card describedAs(String description) {
        return RecordComponents.with(this, "description", description);
    }

    /** Its entry in a layout or a subject area. A source, a calendar or a note may share a table's name. */
    default Name layoutKey() {
        return cardKind().layoutKey(name());
    }
}
