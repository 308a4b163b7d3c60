package org.vaultwright.app.diagram;

import java.util.List;
import java.util.Optional;
import org.vaultwright.core.model.value.Name;

/**
 * One line of a card.
 *
 * @param detail what stands at its right end, unless it has chips
 */
public record CardRow(String text, String detail, List<Chip> chips, Kind kind) {
    public enum Kind {
        /** A column, whose name is the text. */
        COLUMN,
        SETTING,
        /** What to do next with an unfinished card. */
        HINT,
        /** A column that the model asks of a source which lacks it. */
        MISSING,
        /** Stands for the rows that a long card leaves out. */
        MORE
    }

    public record Chip(String text, ThemeColour ink) {}

    static CardRow column(Name name, String detail) {
        return new CardRow(name.text(), detail, List.of(), Kind.COLUMN);
    }

    static CardRow setting(Object name, Object value) {
        return new CardRow(name.toString(), value.toString(), List.of(), Kind.SETTING);
    }

    static CardRow missing(Name column) {
        return new CardRow("Has no " + column, "", List.of(), Kind.MISSING);
    }

    static CardRow hint(String text) {
        return new CardRow(text, "", List.of(), Kind.HINT);
    }

    public Optional<Name> column() {
        return kind == Kind.COLUMN ? Optional.of(Name.of(text)) : Optional.empty();
    }
}
