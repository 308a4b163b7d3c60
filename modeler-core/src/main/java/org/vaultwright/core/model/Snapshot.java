package org.vaultwright.core.model;

import static org.vaultwright.core.model.CardKind.SOURCE;
import static org.vaultwright.core.model.ReferenceRole.FEED;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.shape.Inline;
import org.vaultwright.core.model.value.Name;

/** The history of a source, kept without hubs. */
@RecordBuilder
public record Snapshot(
        Name name,
        String description,
        @Refers(to = SOURCE, wire = FEED) @Nullable Name source,
        List<Attribute> uniqueKey,
        List<Attribute> attributes,
        Strategy strategy,
        List<Name> checkColumns,
        List<Name> exceptColumns,
        @Nullable Name updatedAt,
        HardDeletes hardDeletes,
        Personal personal,
        @Inline Validity validity,
        @Inline TableOptions options)
        implements TableCard, SnapshotBuilder.With {
    public static final Snapshot BLANK = new Snapshot(
            Name.EMPTY,
            "",
            null,
            List.of(),
            List.of(),
            Strategy.CHECK,
            List.of(),
            List.of(),
            null,
            HardDeletes.IGNORE,
            Personal.BLANK,
            Validity.BLANK,
            TableOptions.BLANK);

    public enum Strategy {
        CHECK,
        TIMESTAMP
    }

    public enum HardDeletes {
        IGNORE,
        INVALIDATE,
        NEW_RECORD
    }

    @Override
    public CardKind cardKind() {
        return CardKind.SNAPSHOT;
    }
}
