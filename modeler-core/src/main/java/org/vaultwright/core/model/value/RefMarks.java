package org.vaultwright.core.model.value;

import java.util.List;
import java.util.function.Function;
import org.vaultwright.core.sql.SqlLexer;
import org.vaultwright.core.sql.SqlToken;

/** The {@code {{ ref('name') }}} marks in a user's SQL. */
public final class RefMarks {
    private RefMarks() {}

    public static String to(Name name) {
        return "{{ ref('" + name + "') }}";
    }

    public static List<Name> in(String sql) {
        return SqlLexer.tokens(sql).stream()
                .filter(token -> token.kind() == SqlToken.Kind.REF)
                .map(token -> Name.of(token.name()))
                .distinct()
                .toList();
    }

    public static String replace(String sql, Function<Name, String> replacement) {
        return SqlLexer.replace(
                sql,
                token -> token.kind() == SqlToken.Kind.REF ? replacement.apply(Name.of(token.name())) : token.text());
    }
}
