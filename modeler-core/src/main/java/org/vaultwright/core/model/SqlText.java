package org.vaultwright.core.model;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What can be told of a user's SQL without parsing it. */
public final class SqlText {
    private static final Pattern TOKEN = Pattern.compile(
            "(?<comment>--[^\\n]*|/\\*.*?\\*/)|(?<literal>'[^']*')|\"[^\"]*\"|\\w+|\\S", Pattern.DOTALL);

    private SqlText() {}

    /** Whether the name stands in it, outside literals and comments. It may be a word that only looks the same. */
    public static boolean names(String sql, Name name) {
        String wanted = name.folded().replace("\"", "\"\"");
        if (!sql.toLowerCase(Locale.ROOT).contains(wanted)) {
            return false;
        }
        StringBuilder code = new StringBuilder();
        Matcher token = TOKEN.matcher(sql);
        while (token.find()) {
            token.appendReplacement(
                    code, token.group("comment") == null && token.group("literal") == null ? "$0" : " ");
        }
        return Pattern.compile("(?<![\\p{L}\\d_])" + Pattern.quote(wanted) + "(?![\\p{L}\\d_])")
                .matcher(code.toString().toLowerCase(Locale.ROOT))
                .find();
    }

    /** Less its closing semicolon and the comments after that, so that it can stand in brackets. */
    public static String unterminated(String sql) {
        int end = sql.length();
        Matcher token = TOKEN.matcher(sql);
        while (token.find()) {
            if (token.group("comment") == null) {
                end = token.group().equals(";") ? Math.min(end, token.start()) : sql.length();
            }
        }
        return sql.substring(0, end).strip();
    }
}
