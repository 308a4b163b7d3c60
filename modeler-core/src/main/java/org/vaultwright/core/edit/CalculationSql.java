package org.vaultwright.core.edit;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.vaultwright.core.model.Name;

/** The SQL expressions of calculations, which name their row's columns without a table. */
final class CalculationSql {
    /** A literal or a comment; a type, an interval's unit or a date's part; a quoted name; or a word that isn't a function. */
    private static final Pattern TOKEN = Pattern.compile(
            "'[^']*'|--[^\\n]*|/\\*.*?\\*/|(?:\\bas\\s|::|\\.|\\bextract\\s*\\(|\\binterval\\s+(?:'[^']*'|\\d+))\\s*\\w*"
                    + "|\"(?<quoted>[^\"]*)\"|\\b(?!(?:case|when|then|else|end|from)\\b)(?<word>\\w++)(?!\\s*[('])",
            Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

    private CalculationSql() {}

    static String renameColumn(String sql, Name from, Name to) {
        String spelled = to.isIdentifier() ? to.text() : '"' + to.text().replace("\"", "\"\"") + '"';
        Matcher token = TOKEN.matcher(sql);
        StringBuilder out = new StringBuilder();
        while (token.find()) {
            String quoted = token.group("quoted");
            String column = quoted == null ? token.group("word") : quoted;
            if (column != null && Name.of(column).equals(from)) {
                token.appendReplacement(out, Matcher.quoteReplacement(spelled));
            }
        }
        return token.appendTail(out).toString();
    }
}
