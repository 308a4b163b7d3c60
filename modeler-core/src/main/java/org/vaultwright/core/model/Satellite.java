package org.vaultwright.core.model;

import static org.vaultwright.core.model.CardKind.HUB;
import static org.vaultwright.core.model.CardKind.LINK;
import static org.vaultwright.core.model.CardKind.SOURCE;
import static org.vaultwright.core.model.ReferenceRole.FEED;
import static org.vaultwright.core.model.ReferenceRole.KEY;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.shape.Inline;
import org.vaultwright.core.model.shape.Keyed;
import org.vaultwright.core.model.shape.Shorthand;
import org.vaultwright.core.model.value.Name;

@RecordBuilder
public record Satellite(
        Name name,
        String description,

        @Refers(
                to = {HUB, LINK},
                wire = KEY)
        @Nullable
        Name parent,

        @Refers(to = SOURCE, wire = FEED) @Nullable Name source,
        Keys keys,
        Kind kind,
        List<Attribute> attributes,
        List<Attribute> extras,
        Compare compare,
        @Nullable Name hashDiff,
        List<Name> activeKeys,
        @Nullable Rows rows,
        List<Name> drivingKey,
        Personal personal,
        @Inline TableOptions options)
        implements TableCard, SatelliteBuilder.With {
    public static final Satellite BLANK = new Satellite(
            Name.EMPTY,
            "",
            null,
            null,
            Keys.BLANK,
            Kind.STANDARD,
            List.of(),
            List.of(),
            Compare.EXACT,
            null,
            List.of(),
            null,
            List.of(),
            Personal.BLANK,
            TableOptions.BLANK);

    public enum Kind {
        STANDARD,
        MULTI_ACTIVE,
        EFFECTIVITY,
        STATUS,
        RECORD_TRACKING
    }

    /** What the delivered rows of a multi-active satellite are. */
    public enum Rows {
        /** A key's rows at one load date are its whole set. */
        SETS,
        /** Each row changes or removes one member of its key's latest set. */
        MEMBERS
    }

    public enum Compare {
        EXACT,
        NORMALIZED
    }

    /** Written as a sequence where the parent is a hub, and as a mapping where it is a link. */
    public record Keys(
            @Shorthand List<Name> ofHub, @Shorthand @Keyed List<KeyColumns> ofLink) {
        public static final Keys BLANK = new Keys(List.of(), List.of());
    }

    @Override
    public CardKind cardKind() {
        return CardKind.SATELLITE;
    }
}
