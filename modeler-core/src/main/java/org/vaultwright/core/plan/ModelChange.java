package org.vaultwright.core.plan;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.CardId;

/**
 * One difference of a model from an earlier state, and what the next update does about it.
 *
 * @param column the one column that it is about, if it is about one
 * @param what continues a sentence that begins with its {@link #object}
 * @param downstream the columns, as {@code table.column}, or the tables that are made of what changes
 */
@RecordBuilder
public record ModelChange(
        Place place, @Nullable Name column, Kind kind, String what, Effect effect, List<String> downstream)
        implements ModelChangeBuilder.With {
    /** From the mildest to the gravest. */
    public enum Effect {
        /** The update alters in place, or has nothing to do. */
        SAFE,
        /** It computes a derived table afresh. */
        REBUILD,
        /** It removes, renames or retypes something that readers may use. */
        BREAKING,
        /** It stops. */
        REFUSED
    }

    public enum Kind {
        NEW,
        REMOVED,
        RENAMED,
        COLUMN,
        /** The tables show that some setting has changed, but not which. */
        DEFINITION,
        SETTING,
        ERROR
    }

    public static ModelChange of(Place place, Kind kind, String what, Effect effect) {
        return new ModelChange(place, null, kind, what, effect, List.of());
    }

    public static ModelChange refusal(Finding error) {
        return of(error.place(), Kind.ERROR, error.message() + " (" + error.code() + ")", Effect.REFUSED);
    }

    public Optional<CardId> card() {
        return place.card().map(key -> new CardId(place.file(), key));
    }

    /** The name of the card that changes; empty for a file's own settings. */
    public String object() {
        return place.card().flatMap(key -> place.object()).map(Name::text).orElse("");
    }

    /** Whether an SCD2 table that exists is computed afresh. */
    public boolean mayChangeHistory() {
        return place.keys().indexOf(CardKind.SCD2.section()) == 0
                && (effect == Effect.REBUILD || effect == Effect.BREAKING);
    }
}
