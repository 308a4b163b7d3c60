package org.vaultwright.core.model;

import static org.vaultwright.core.model.CardKind.HUB;
import static org.vaultwright.core.model.CardKind.LINK;
import static org.vaultwright.core.model.CardKind.SATELLITE;
import static org.vaultwright.core.model.ReferenceRole.KEY;
import static org.vaultwright.core.model.ReferenceRole.POINTER;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.shape.Inline;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Periods;

@RecordBuilder
public record Pit(
        Name name,
        String description,

        @Refers(
                to = {HUB, LINK},
                wire = KEY)
        @Nullable
        Name parent,

        @Refers(to = SATELLITE, wire = POINTER) List<Name> satellites,
        Cadence cadence,
        Anchor anchor,
        int horizonDays,
        @Nullable LocalDate start,
        @Nullable LocalDate end,
        Name snapshotDate,
        String pointerSuffix,
        boolean hashPointers,
        Keep keep,
        @Inline TableOptions options)
        implements TableCard, PitBuilder.With {
    public static final Pit BLANK = new Pit(
            Name.EMPTY,
            "",
            null,
            List.of(),
            Cadence.DAILY,
            Anchor.END,
            1,
            null,
            null,
            Name.of("snapshot_date"),
            "_ldts",
            false,
            Keep.BLANK,
            TableOptions.BLANK);

    /** For how many of the latest periods of each length a snapshot stays. With none set, all stay. */
    public record Keep(Periods daily, Periods weekly, Periods monthly, Periods yearly) {
        public static final Keep BLANK = new Keep(Periods.NONE, Periods.NONE, Periods.NONE, Periods.NONE);
    }

    public enum Cadence {
        DAILY,
        WEEKLY,
        MONTHLY,
        QUARTERLY,
        YEARLY
    }

    public enum Anchor {
        END,
        START
    }

    @Override
    public CardKind cardKind() {
        return CardKind.PIT;
    }
}
