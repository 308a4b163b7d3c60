package org.vaultwright.core.imports.database;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.edit.NewNames;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

/** A table that another tool made, with the first of its rows as text. */
record FoundTable(String label, String sql, List<FoundColumn> columns, List<List<@Nullable String>> sample)
        implements Named {
    private static final Pattern DIGEST =
            Pattern.compile("(?i)\\p{XDigit}{32}|\\p{XDigit}{40}|\\p{XDigit}{64}|-?\\d{1,3}(--?\\d{1,3}){15,63}");
    private static final Pattern GHOST = Pattern.compile("(?i)0+|f+");
    private static final Pattern HASH_KEY = Pattern.compile("^hk(_|$)|_(hk|pk|lk)$|h(ash)?_?key");
    private static final Pattern HASH_DIFF = Pattern.compile("h(ash)?_?diff|^hd_|_hd$");

    @Override
    public Name name() {
        return NewNames.identifier(Name.of(label.toLowerCase(Locale.ROOT)));
    }

    /** Whether one of the words of its name matches. */
    boolean isCalled(String words) {
        return name().text().matches("(.*_)?(" + words + ")(_.*)?");
    }

    /** The sample's values, less the NULLs. */
    List<String> values(FoundColumn column) {
        int at = columns.indexOf(column);
        return sample.stream().flatMap(row -> Stream.ofNullable(row.get(at))).toList();
    }

    static boolean isGhost(@Nullable String key) {
        return key == null || GHOST.matcher(key).matches();
    }

    /** The opposite, as a condition on a key's text. */
    static String isReal(String key) {
        return "replace(replace(lower(" + key + "), '0', ''), 'f', '') <> ''";
    }

    /** The columns whose values are digests, or whose names say so where there are no values. Its own key is the first. */
    List<FoundColumn> hashKeys() {
        return columns.stream()
                .filter(column -> !column.is(HASH_DIFF))
                .filter(column -> values(column).isEmpty()
                        ? column.is(HASH_KEY)
                        : values(column).stream().allMatch(DIGEST.asMatchPredicate()))
                .toList();
    }

    FoundColumn key() {
        return hashKeys().get(0);
    }

    Optional<FoundColumn> hashDiff() {
        return columns.stream().filter(column -> column.is(HASH_DIFF)).findFirst();
    }
}
