package org.vaultwright.core.model.value;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A name as its author spelled it. Letter case and surrounding spaces never tell two apart. */
public final class Name implements Comparable<Name> {
    public static final Name EMPTY = of("");

    /** The most characters that every supported engine keeps; one cuts longer names without an error. */
    public static final int LONGEST = 63;

    private static final Pattern IDENTIFIER = Pattern.compile("[A-Za-z0-9_]+");

    private final String text;
    private final String folded;

    private Name(String text) {
        this.text = text;
        this.folded = text.strip().toLowerCase(Locale.ROOT);
    }

    public static Name of(String text) {
        return new Name(text);
    }

    public static List<Name> listOf(String... texts) {
        return Stream.of(texts).map(Name::of).toList();
    }

    public String text() {
        return text;
    }

    /** The lower-case form by which names are compared. */
    public String folded() {
        return folded;
    }

    /** Whether it may name a table or a column. */
    public boolean isIdentifier() {
        return IDENTIFIER.matcher(text).matches();
    }

    public Name plus(String suffix) {
        return of(text + suffix);
    }

    /** The name less the first of these lower-case prefixes that it has. */
    public Name without(String... prefixes) {
        return Stream.of(prefixes)
                .filter(prefix -> text.regionMatches(true, 0, prefix, 0, prefix.length()))
                .findFirst()
                .map(prefix -> of(text.substring(prefix.length())))
                .orElse(this);
    }

    @Override
    public int compareTo(Name other) {
        return folded.compareTo(other.folded);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Name name && hashCode() == name.hashCode() && folded.equals(name.folded);
    }

    @Override
    public int hashCode() {
        return folded.hashCode();
    }

    @Override
    public String toString() {
        return text;
    }
}
