package org.vaultwright.core.model;

import java.util.List;
import org.vaultwright.core.model.shape.Shorthand;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

/** The source columns that fill the link's end, or dependent key, of this name. */
public record KeyColumns(Name name, @Shorthand List<Name> columns) implements Named {
    public static final KeyColumns BLANK = new KeyColumns(Name.EMPTY, List.of());
}
