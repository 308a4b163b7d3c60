package org.vaultwright.core.imports.hop;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toSet;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.vaultwright.core.model.Materialize;
import org.vaultwright.core.model.SqlTable;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.RefMarks;
import org.vaultwright.core.sql.SqlCode;
import org.vaultwright.core.sql.SqlLexer;
import org.vaultwright.core.sql.SqlToken;

/** The SQL tables of one Business Vault, and why those that can't be carried over can't. */
final class HopSql {

    private final Function<String, Name> names;
    private final Map<Name, String> obstacles = new HashMap<>();

    /** {@code others} are the tables that the model can read, less its own that are written in SQL. */
    HopSql(List<HopTable> tables, Collection<Name> others, Function<String, Name> names) {
        this.names = names;
        Set<Name> known = new HashSet<>(others);
        known.addAll(tables.stream().map(HopTable::name).toList());
        // Leaving one out may take those with it that read it.
        int before;
        do {
            before = obstacles.size();
            tables.forEach(table -> obstacle(sql(table), known).ifPresent(reason -> {
                obstacles.putIfAbsent(table.name(), reason);
                known.remove(table.name());
            }));
        } while (obstacles.size() > before);
    }

    void add(HopTable table, HopCanvas canvas) {
        String obstacle = obstacles.get(table.name());
        if (obstacle != null) {
            canvas.leaveOut(table, obstacle);
            return;
        }
        HopNode node = table.node();
        node.skip("referenceStyle", "sql_refs", "derivatives");
        if (RefMarks.in(sql(table)).isEmpty()) {
            table.remark("Its SQL has no ref(), so it reads the tables that Hop loaded and not the new ones.");
        }
        canvas.add(
                table,
                SqlTable.BLANK
                        .withSql(sql(table))
                        .withMaterialize(
                                node.text("materialization").equals("VIEW") ? Materialize.VIEW : Materialize.TABLE));
    }

    String sql(HopTable table) {
        String sql = withoutModelNames(table.node().text("sqlQuery"));
        return RefMarks.replace(sql, name -> RefMarks.to(names.apply(name.text())));
    }

    /** Hop may write {@code ref('model', 'table')}. */
    private static String withoutModelNames(String sql) {
        SqlCode code = SqlCode.of(sql);
        Set<SqlToken> dropped = refsWithModels(code)
                .boxed()
                .flatMap(index -> Stream.of(code.at(index + 2), code.at(index + 3)))
                .collect(toSet());
        return SqlLexer.replace(sql, token -> dropped.contains(token) ? "" : token.text());
    }

    static List<String> modelsNamedIn(String sql) {
        SqlCode code = SqlCode.of(sql);
        return refsWithModels(code)
                .mapToObj(index -> StringUtils.strip(code.at(index + 2).text(), "'\""))
                .toList();
    }

    private static IntStream refsWithModels(SqlCode code) {
        return code.indexes()
                .filter(index -> code.at(index - 1).is("{")
                        && code.at(index).is("ref")
                        && code.at(index + 3).is(","));
    }

    private static Optional<String> obstacle(String sql, Set<Name> known) {
        // Jinja knows nothing of SQL, so it counts in literals and comments too.
        if (Stream.of("{{", "{%", "{#").anyMatch(RefMarks.replace(sql, name -> "")::contains)) {
            return Optional.of("its SQL uses Jinja other than ref()");
        }
        return RefMarks.in(sql).stream()
                .filter(not(known::contains))
                .findFirst()
                .map(name -> "it reads " + name + ", which is left out, or is in no model that this one links to");
    }
}
