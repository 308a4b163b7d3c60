package org.vaultwright.core.model;

import static org.vaultwright.core.model.CardKind.HUB;
import static org.vaultwright.core.model.CardKind.REFERENCE;
import static org.vaultwright.core.model.ReferenceRole.KEY;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.shape.Inline;
import org.vaultwright.core.model.shape.Keyed;
import org.vaultwright.core.model.value.Name;

/**
 * A dimension of a hub, of a reference table, or of days.
 *
 * @param settleDays how long after its first version a key of a type 2 dimension may still be filled in
 * @param from the first day of a date dimension
 * @param fiscalYearStart a month, from 1
 * @param where empty if all rows are kept
 */
@RecordBuilder
public record Dimension(
        Name name,
        String description,
        Dimension.Kind kind,
        @Refers(to = HUB, wire = KEY) @Nullable Name hub,
        @Refers(to = REFERENCE, wire = KEY) @Nullable Name reference,
        @Nullable Name key,
        int type,
        int settleDays,
        List<PickedColumn> attributes,
        @Nullable LocalDate from,
        @Nullable LocalDate to,
        int fiscalYearStart,
        @Keyed List<Calculation> calculations,
        String where,
        boolean unknownMember,
        @Nullable Materialize materialize,
        @Inline TableOptions options)
        implements TableCard, DimensionBuilder.With {
    public static final Dimension BLANK = new Dimension(
            Name.EMPTY,
            "",
            Kind.STANDARD,
            null,
            null,
            null,
            1,
            1,
            List.of(),
            null,
            null,
            1,
            List.of(),
            "",
            true,
            null,
            TableOptions.BLANK);

    public enum Kind {
        STANDARD,
        DATE
    }

    public boolean isOfDays() {
        return kind == Kind.DATE;
    }

    public boolean isOfReference() {
        return !isOfDays() && reference != null;
    }

    public boolean isOfHub() {
        return !isOfDays() && reference == null;
    }

    @Override
    public CardKind cardKind() {
        return CardKind.DIMENSION;
    }
}
