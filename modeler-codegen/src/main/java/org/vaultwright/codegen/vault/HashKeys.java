package org.vaultwright.codegen.vault;

import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.core.model.Hashing;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.EnumSpelling;

/** The key recipe as SQL. Each method gives a text that is never NULL, unless it says otherwise. */
public record HashKeys(Dialect dialect, Hashing hashing, UnaryOperator<String> upper) {

    /** For SQL that outlives the run, and so spells out how it upper-cases. */
    public HashKeys(Dialect dialect, Hashing hashing) {
        this(dialect, hashing, dialect::upper);
    }

    /** One part of a key: a column, and how it is read. */
    public record Part(String column, DataType type, boolean caseSensitive) {
        public static Part of(String column, DataType type) {
            return new Part(column, type, false);
        }
    }

    /** What a vault records of the recipe. Two recipes with one name give the same keys. */
    public String recipe() {
        return (hashing.isForeign() ? EnumSpelling.of(hashing.preset()) + " " : "") + EnumSpelling.of(hashing.digest());
    }

    public String ghost() {
        return "repeat('0', " + hashing.ghostKey().length() + ")";
    }

    /** The hash key of these parts, or the ghost key if all are empty. */
    public String of(List<Part> parts) {
        if (hashing.isForeign()) {
            return hashOrGhost(preset().text(parts));
        }
        if (parts.size() == 1) {
            return hashOrGhost(hashed(parts.get(0)));
        }
        String allEmpty = String.join(RowText.SEPARATOR, Collections.nCopies(parts.size(), RowText.EMPTY));
        return hashOrGhost(unless(joined(parts), allEmpty));
    }

    /**
     * A link's hash key, or the ghost key if all ends are empty.
     *
     * @param ends their hash keys
     * @param businessKeys those of all ends in order, which other tools hash in place of the hash keys
     */
    public String ofLink(List<String> ends, List<Part> businessKeys, List<Part> dependentKeys) {
        if (hashing.isForeign()) {
            String text = preset().text(Stream.concat(businessKeys.stream(), dependentKeys.stream())
                    .toList());
            return hashOrGhost("case when "
                    + Sql.or(ends.stream().map(end -> end + " <> " + ghost()).toList()) + " then " + text + " end");
        }
        // Hex digits need no escapes, and every engine upper-cases them alike.
        String joinedEnds = "upper(" + text().join(ends) + ")";
        String known = "nullif(" + joinedEnds + ", " + text().join(Collections.nCopies(ends.size(), ghost())) + ")";
        return hashOrGhost(dependentKeys.isEmpty() ? known : text().join(List.of(known, joined(dependentKeys))));
    }

    /** A part as a hub or a link stores it: trimmed, in its own letter case, and NULL if it is empty. */
    public String stored(Part part) {
        return hashing.isForeign() ? preset().stored(part) : spelled(part, dialect.asText(part.column(), part.type()));
    }

    /** The hashdiff of a row's columns, which may be none. */
    public String hashDiff(List<RowText.Value> values) {
        return dialect.hash(hashing.digest(), text().of(values));
    }

    private String hashed(Part part) {
        String text = dialect.asText(part.column(), part.type());
        boolean hasLetters = part.type().equals(DataType.TEXT) || part.type().equals(DataType.BOOLEAN);
        return spelled(part, hasLetters && !part.caseSensitive() ? upper.apply(text) : text);
    }

    private String spelled(Part part, String text) {
        return part.type().equals(DataType.TEXT) ? unless(dialect.trim(text), "") : text;
    }

    private String joined(List<Part> parts) {
        return text().join(parts.stream()
                .map(part -> text().part(hashed(part), part.type()))
                .toList());
    }

    private String unless(String text, String nothing) {
        return "nullif(" + text + ", " + dialect.text(nothing) + ")";
    }

    private String hashOrGhost(String text) {
        return "coalesce(" + dialect.hash(hashing.digest(), text) + ", " + ghost() + ")";
    }

    private PresetKeys preset() {
        return new PresetKeys(dialect, hashing.preset(), upper);
    }

    private RowText text() {
        return new RowText(dialect);
    }
}
