package org.vaultwright.app.diagram;

import java.util.List;
import org.vaultwright.core.model.value.EnumSpelling;
import org.vaultwright.core.plan.ModelChange;

/** A colour by its purpose. The stylesheet of each {@link ColourScheme} gives it a value. */
public enum ThemeColour {
    CANVAS,
    GRID,
    CARD,
    BORDER,
    SHADOW,
    TEXT,
    MUTED,
    WIRE,
    ON_COLOUR,
    ACCENT,
    SUCCESS,
    WARNING,
    DANGER,
    PAPER,
    SOURCE,
    HUB,
    LINK,
    SATELLITE,
    REFERENCE,
    BUSINESS,
    MART,
    FACT,
    NEUTRAL,
    INPUT_1,
    INPUT_2,
    INPUT_3,
    INPUT_4,
    INPUT_5,
    INPUT_6;

    private static final List<ThemeColour> INPUTS = List.of(INPUT_1, INPUT_2, INPUT_3, INPUT_4, INPUT_5, INPUT_6);

    /** The colour of the input at this position, from 0, in an SCD2 table. */
    public static ThemeColour ofInput(int position) {
        return INPUTS.get(Math.floorMod(position, INPUTS.size()));
    }

    /** Its name in the stylesheets. */
    public String token() {
        return "-vw-" + EnumSpelling.of(this);
    }

    public static ThemeColour of(ModelChange.Effect effect) {
        return switch (effect) {
            case SAFE -> SUCCESS;
            case REBUILD -> ACCENT;
            case BREAKING -> WARNING;
            case REFUSED -> DANGER;
        };
    }
}
