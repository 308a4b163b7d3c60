package org.vaultwright.core.model;

import java.util.List;

/** The source columns that fill the link's end, or dependent key, of this name. */
public record KeyColumns(Name name, @Shorthand List<Name> columns) implements Named {
    public static final KeyColumns BLANK = new KeyColumns(Name.EMPTY, List.of());
}
