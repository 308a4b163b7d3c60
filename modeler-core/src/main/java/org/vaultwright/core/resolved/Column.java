package org.vaultwright.core.resolved;

import java.util.List;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.TypedColumn;

/** A column of a table, with the columns that its values come from. */
public record Column(Name name, DataType type, Role role, String description, List<Origin> origins, List<Name> formerly)
        implements Named {
    public enum Role {
        /** The hash key that identifies the row, or the key that it describes. */
        HASH_KEY,
        /** The hash key of another table. */
        FOREIGN_HASH,
        /** A business key, a dependent key, or any other key that isn't a hash. */
        KEY,
        ATTRIBUTE,
        EXTRA,
        CALCULATION,
        LOAD_DATE,
        RECORD_SOURCE,
        HASH_DIFF,
        ORDER,
        RUN_ID,
        VALID_FROM,
        VALID_TO
    }

    public record Origin(CardId card, Name column) {}

    public static Column of(Name name, DataType type, Role role) {
        return new Column(name, type, role, "", List.of(), List.of());
    }

    public static Column attribute(TypedColumn column) {
        return of(column.name(), column.type(), Role.ATTRIBUTE).describedAs(column.description());
    }

    public Column from(List<Origin> sources) {
        return new Column(name, type, role, description, sources, formerly);
    }

    public Column formerlyCalled(List<Name> names) {
        return new Column(name, type, role, description, origins, names);
    }

    public Column describedAs(String text) {
        return new Column(name, type, role, text, origins, formerly);
    }

    /** A column of another table that holds this one's values. */
    public Column carried(CardId owner, Name as, Role inRole) {
        return new Column(as, type, inRole, description, List.of(new Origin(owner, name)), List.of());
    }

    public Column carried(CardId owner) {
        return carried(owner, name, role);
    }

    /** Whether a table with rows can't do without it, since nothing could fill it afterwards. */
    public boolean isEssential() {
        return switch (role) {
            case HASH_KEY, FOREIGN_HASH, KEY, LOAD_DATE, RECORD_SOURCE, VALID_FROM, VALID_TO -> true;
            case ATTRIBUTE, EXTRA, CALCULATION, HASH_DIFF, ORDER, RUN_ID -> false;
        };
    }

    public boolean isHash() {
        return role == Role.HASH_KEY || role == Role.FOREIGN_HASH || role == Role.HASH_DIFF;
    }
}
