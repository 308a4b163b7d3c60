package org.vaultwright.core.source;

import static java.util.stream.Collectors.joining;

import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A source's {@code table}. */
public final class TableName {
    private static final Pattern PART = Pattern.compile("(?:\"[^\"]*\")+(?=\\s*(?:\\.|$))|[^.\\s][^.]*");
    private static final Pattern SAFE = Pattern.compile("(\"[^\"]*\")+|[\\p{L}_][\\p{L}\\d_]*");

    private TableName() {}

    /** As SQL. A plain or quoted part means what it does in the user's own SQL; any other gets quotes. */
    public static String sql(String written) {
        return PART.matcher(written)
                .results()
                .map(MatchResult::group)
                .map(String::strip)
                .map(part -> SAFE.matcher(part).matches() ? part : '"' + part.replace("\"", "\"\"") + '"')
                .collect(joining("."));
    }
}
