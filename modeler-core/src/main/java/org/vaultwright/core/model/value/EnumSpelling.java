package org.vaultwright.core.model.value;

import java.util.Locale;

/** How files and messages spell a choice. */
public final class EnumSpelling {
    private EnumSpelling() {}

    public static String of(Enum<?> choice) {
        return choice.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
