package org.vaultwright.core.source;

import static java.util.stream.Collectors.joining;

import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.vaultwright.core.model.Name;

/** A source's {@code table}. */
public final class TableName {
    private static final Pattern PART = Pattern.compile("(?:\"[^\"]*\")+(?=\\s*(?:\\.|$))|[^.\\s][^.]*");
    private static final Pattern SAFE = Pattern.compile("(\"[^\"]*\")+|[\\p{L}_][\\p{L}\\d_]*");

    private TableName() {}

    /**
     * As SQL. A plain or quoted part means what it does in the user's own SQL; any other gets quotes.
     *
     * @param naming the engine's spelling of a plain part, which may be a reserved word
     */
    public static String sql(String written, Function<Name, String> naming) {
        return PART.matcher(written)
                .results()
                .map(MatchResult::group)
                .map(String::strip)
                .map(part -> SAFE.matcher(part).matches() ? part : '"' + part.replace("\"", "\"\"") + '"')
                .map(part -> Name.of(part).isIdentifier() ? naming.apply(Name.of(part)) : part)
                .collect(joining("."));
    }
}
