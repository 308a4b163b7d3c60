package org.vaultwright.core.model;

import java.util.Locale;
import org.vaultwright.core.sql.SqlLexer;
import org.vaultwright.core.sql.SqlToken;

/** What can be told of a user's SQL without parsing it. */
public final class SqlText {
    private SqlText() {}

    /** Whether the name stands in it, outside literals and comments. It may be a word that only looks the same. */
    public static boolean names(String sql, Name name) {
        return sql.toLowerCase(Locale.ROOT).contains(name.folded().replace("\"", "\"\""))
                && SqlLexer.tokens(sql).stream()
                        .anyMatch(
                                token -> token.isName() && Name.of(token.name()).equals(name));
    }

    /** Less its closing semicolon and the comments after that, so that it can stand in brackets. */
    public static String unterminated(String sql) {
        int end = sql.length();
        for (SqlToken token : SqlLexer.tokens(sql)) {
            if (token.kind() != SqlToken.Kind.COMMENT) {
                end = token.is(";") ? Math.min(end, token.start()) : sql.length();
            }
        }
        return sql.substring(0, end).strip();
    }
}
