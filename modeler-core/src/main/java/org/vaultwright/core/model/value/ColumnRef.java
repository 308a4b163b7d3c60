package org.vaultwright.core.model.value;

import java.util.Optional;

/** A column named with its table, as in {@code sat_customer.email}. */
public record ColumnRef(Name table, Name column) {
    public static Optional<ColumnRef> parse(String text) {
        int dot = text.lastIndexOf('.');
        return dot < 0
                ? Optional.empty()
                : Optional.of(new ColumnRef(Name.of(text.substring(0, dot)), Name.of(text.substring(dot + 1))));
    }

    @Override
    public String toString() {
        return table + "." + column;
    }
}
