package org.vaultwright.codegen.vault;

import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.core.hash.PresetRecipe;
import org.vaultwright.core.model.Hashing;
import org.vaultwright.core.model.value.DataType;

/** {@link PresetRecipe} as SQL. */
record PresetKeys(Dialect dialect, Hashing.Preset preset, UnaryOperator<String> upper) {

    /** The text that is hashed, which is NULL if all parts are empty. */
    String text(List<HashKeys.Part> parts) {
        String text = parts.size() == 1 ? hashed(parts.get(0)) : joined(parts);
        if (quotes()) {
            for (char control : PresetRecipe.CONTROLS) {
                text = dialect.replaceFirst(text, "chr(" + (int) control + ")", dialect.text(""));
            }
        }
        return text;
    }

    /** Only spaces are trimmed, and to datavault4dbt an empty text is a key like any other. */
    String stored(HashKeys.Part part) {
        if (!part.type().equals(DataType.TEXT)) {
            return asText(part);
        }
        String trimmed = dialect.trimSpaces(part.column());
        return quotes() ? trimmed : "nullif(" + trimmed + ", '')";
    }

    private boolean quotes() {
        return preset == Hashing.Preset.DATAVAULT4DBT;
    }

    private String joined(List<HashKeys.Part> parts) {
        String empty = dialect.text(RowText.EMPTY);
        String allEmpty = String.join(RowText.SEPARATOR, Collections.nCopies(parts.size(), RowText.EMPTY));
        List<String> texts = parts.stream()
                .map(part -> "coalesce(" + hashed(part) + ", " + empty + ")")
                .toList();
        return "nullif(" + new RowText(dialect).join(texts) + ", " + dialect.text(allEmpty) + ")";
    }

    private String hashed(HashKeys.Part part) {
        boolean isText = part.type().equals(DataType.TEXT);
        String text = stored(part);
        if (quotes()) {
            text = "('\"' || " + (isText ? swapped(text) : text) + " || '\"')";
        }
        if (part.caseSensitive() || !(isText || part.type().equals(DataType.BOOLEAN))) {
            return text;
        }
        String letters = dialect.text(PresetRecipe.KEPT_LETTERS);
        String standIns = dialect.text(PresetRecipe.STAND_INS);
        return "translate(%s, %s, %s)"
                .formatted(upper.apply("translate(%s, %s, %s)".formatted(text, letters, standIns)), standIns, letters);
    }

    private String swapped(String part) {
        String text = part;
        for (PresetRecipe.Swap swap : PresetRecipe.SWAPS) {
            text = swap.everywhere()
                    ? "replace(%s, %s, %s)".formatted(text, dialect.text(swap.from()), dialect.text(swap.to()))
                    : dialect.replaceFirst(text, escaped(swap.from()), escaped(swap.to()));
        }
        return text;
    }

    private String escaped(String literal) {
        return dialect.text(literal.replace("\\", "\\\\"));
    }

    /** Both tools cast, which keeps a decimal's declared zeros and drops those of a time's fraction. */
    private String asText(HashKeys.Part part) {
        DataType type = part.type();
        if (type.kind() == DataType.Kind.DECIMAL && !type.equals(DataType.DECIMAL) && type.precision() > type.scale()) {
            return dialect.cast(part.column(), DataType.TEXT);
        }
        String text = dialect.asText(part.column(), type);
        return type.equals(DataType.TIMESTAMP) ? dialect.withoutTrailingZeros(text) : text;
    }
}
