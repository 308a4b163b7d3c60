package org.vaultwright.core.model;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.sql.SqlCode;
import org.vaultwright.core.sql.SqlLexer;
import org.vaultwright.core.sql.SqlSyntax;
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

    /** The names in an expression that may be those of its row's columns. */
    public static List<Name> columnsIn(String sql) {
        SqlCode code = SqlCode.of(sql);
        return code.indexes()
                .filter(code::isBareColumn)
                .mapToObj(index -> Name.of(code.at(index).name()))
                .distinct()
                .toList();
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

    /** Whether anything that is added on its last line could become part of a comment. */
    public static boolean endsInComment(String sql) {
        return Stream.of(SqlSyntax.values())
                .map(syntax -> SqlLexer.tokens(sql, syntax))
                .anyMatch(tokens ->
                        !tokens.isEmpty() && tokens.get(tokens.size() - 1).kind() == SqlToken.Kind.COMMENT);
    }

    /** An expression in which a column of its row has another name. */
    public static String renameColumn(String sql, Name from, Name to) {
        String spelled = to.isIdentifier() ? to.text() : '"' + to.text().replace("\"", "\"\"") + '"';
        SqlCode code = SqlCode.of(sql);
        Set<SqlToken> uses = code.indexes()
                .filter(index -> code.isBareColumn(index)
                        && Name.of(code.at(index).name()).equals(from))
                .mapToObj(code::at)
                .collect(toSet());
        return SqlLexer.replace(sql, token -> uses.contains(token) ? spelled : token.text());
    }

    /** Whether an expression of this source names the column, itself or through derived columns. */
    public static boolean dependsOn(Source source, String sql, Name column) {
        List<String> reached = new ArrayList<>(List.of(sql));
        for (int index = source.derived().size() - 1; index >= 0; index--) {
            Calculation derived = source.derived().get(index);
            if (reached.stream().anyMatch(each -> names(each, derived.name()))) {
                reached.add(derived.sql());
            }
        }
        return reached.stream().anyMatch(each -> names(each, column));
    }
}
