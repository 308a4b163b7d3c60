package org.vaultwright.core.imports.database;

import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.edit.NewNames;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

/**
 * A column of another tool's table.
 *
 * @param label as the engine spells it
 * @param stored the engine's name of its type
 * @param type null where that has no counterpart among ours
 * @param exact whether a cast to that type keeps every value
 * @param narrow whether the engine would round, pad or refuse a value of that type
 * @param sql the column in a query
 * @param text its value as text in a query, where bytes are lower-case hex
 */
record FoundColumn(
        String label, String stored, @Nullable DataType type, boolean exact, boolean narrow, String sql, String text)
        implements Named {

    @Override
    public Name name() {
        return NewNames.identifier(Name.of(label.toLowerCase(Locale.ROOT)));
    }

    static boolean holdsBytes(String stored) {
        return stored.matches("(?i)bytea|blob|binary");
    }

    boolean holdsBytes() {
        return holdsBytes(stored);
    }

    boolean is(Pattern naming) {
        return naming.matcher(name().text()).find();
    }
}
