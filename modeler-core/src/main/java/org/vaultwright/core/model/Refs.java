package org.vaultwright.core.model;

import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The {@code {{ ref('name') }}} marks in a user's SQL. */
public final class Refs {
    /** A mark, or a comment or a literal, inside which a mark is only text. */
    private static final Pattern MARK = Pattern.compile(
            "\\{\\{\\s*ref\\s*\\(\\s*['\"]([^'\"]*)['\"]\\s*\\)\\s*}}|--[^\\n]*|/\\*.*?\\*/|'[^']*'|\"[^\"]*\"",
            Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

    private Refs() {}

    public static String to(Name name) {
        return "{{ ref('" + name + "') }}";
    }

    public static List<Name> in(String sql) {
        return MARK.matcher(sql)
                .results()
                .map(match -> match.group(1))
                .filter(Objects::nonNull)
                .map(Name::of)
                .distinct()
                .toList();
    }

    public static String replace(String sql, Function<Name, String> replacement) {
        return MARK.matcher(sql)
                .replaceAll(match -> Matcher.quoteReplacement(
                        match.group(1) == null ? match.group() : replacement.apply(Name.of(match.group(1)))));
    }
}
