package org.vaultwright.core.model;

import static org.vaultwright.core.model.CardKind.CALENDAR;
import static org.vaultwright.core.model.CardKind.IDENTITY_MAP;
import static org.vaultwright.core.model.ReferenceRole.RULE;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.shape.Inline;
import org.vaultwright.core.model.shape.Keyed;
import org.vaultwright.core.model.value.Name;

/** The merged history of one or more inputs. */
@RecordBuilder
public record Scd2(
        Name name,
        String description,
        @Keyed List<Scd2Input> inputs,
        List<Mapping> mappings,
        @Nullable Name functionalTimestamp,
        @Refers(to = IDENTITY_MAP, wire = RULE) @Nullable Name identityMap,
        @Refers(to = CALENDAR, wire = RULE) @Nullable Name calendar,
        boolean businessKeys,
        @Keyed List<Calculation> calculations,
        @Inline Validity validity,
        @Inline TableOptions options)
        implements TableCard, Scd2Builder.With {
    public static final Scd2 BLANK = new Scd2(
            Name.EMPTY,
            "",
            List.of(),
            List.of(),
            null,
            null,
            null,
            true,
            List.of(),
            Validity.BLANK,
            TableOptions.BLANK);

    @Override
    public CardKind cardKind() {
        return CardKind.SCD2;
    }
}
