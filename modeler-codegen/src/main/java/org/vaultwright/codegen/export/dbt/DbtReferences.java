package org.vaultwright.codegen.export.dbt;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.export.Jinja;
import org.vaultwright.codegen.export.script.RepeatablePlan;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.Table;
import org.vaultwright.core.sql.SqlCode;
import org.vaultwright.core.sql.SqlLexer;
import org.vaultwright.core.sql.SqlToken;

/** What dbt calls each relation. A query is given references only to those named before it, so no cycle can arise. */
final class DbtReferences {
    /** Stands in a query for the run time's text, which only dbt knows. */
    static final String RUN_TIME = "dbt.run_time";

    private final Dialect dialect;
    private final Map<String, String> references = new HashMap<>();
    private final Map<String, String> moved = new HashMap<>();
    private final Set<String> taken = new HashSet<>();
    private final Map<String, Set<String>> sources = new TreeMap<>();

    DbtReferences(Dialect dialect) {
        this.dialect = dialect;
    }

    /** A name that no other model or test has. */
    String newName(String wish) {
        String plain = wish.toLowerCase(Locale.ROOT).replaceAll("\\W+", "_");
        String name = plain;
        for (int number = 2; !taken.add(name); number++) {
            name = plain + "_" + number;
        }
        return name;
    }

    void addModel(DbtModel node) {
        String relation = dialect.table(node.schema(), node.alias());
        if (references.put(relation, "ref('" + node.name() + "')") != null) {
            throw RepeatablePlan.refusal(
                    "two models of one schema would both stage rows in " + relation + ", which dbt forbids",
                    "Give their sources different names");
        }
    }

    /** {@code schema} and {@code table} are spelled as they are stored. */
    void addSource(String sql, String schema, String table) {
        if (references.putIfAbsent(sql, "source(%s, %s)".formatted(Jinja.string(schema), Jinja.string(table)))
                == null) {
            sources.computeIfAbsent(schema, key -> new TreeSet<>()).add(table);
        }
    }

    void addSource(Name schema, Name table) {
        addSource(dialect.table(schema, table), dialect.stored(schema), dialect.stored(table));
    }

    /** The tables of each schema that dbt only reads. */
    Map<String, Set<String>> sources() {
        return sources;
    }

    /** Puts a staging table or a function into a schema, since dbt's models share no scratch database. Gives its own name. */
    Name moveInto(Name schema, String staging) {
        List<SqlToken> parts = SqlLexer.tokens(staging);
        Name name = Name.of("vw_" + Name.of(parts.get(parts.size() - 1).name()).without("vw_"));
        moved.put(staging, dialect.table(schema, name));
        return name;
    }

    Optional<String> reference(Table table) {
        return Optional.ofNullable(references.get(dialect.table(table.home().schema(), table.name())));
    }

    /**
     * SQL as a template for a model or a test; {@code own} is the relation that it fills. Without {@code render()}, some
     * of dbt's options would put a subquery with an alias in the place of a reference, before the query's own alias.
     */
    String referring(String sql, String own) {
        return rewritten(
                sql,
                name -> name.equals(own)
                        ? "{{ this }}"
                        : name.equals(RUN_TIME)
                                ? "{{ vw_run_time() }}"
                                : references.containsKey(name) ? "{{ " + references.get(name) + ".render() }}" : name);
    }

    /** SQL as a template for a macro, in which dbt would miss a reference. */
    String plain(String sql) {
        return rewritten(sql, name -> name);
    }

    /** Gives each name of two parts, such as {@code schema.table}, to {@code naming}. */
    private String rewritten(String sql, UnaryOperator<String> naming) {
        SqlCode code = SqlCode.of(sql, dialect.syntax());
        StringBuilder template = new StringBuilder();
        int copied = 0;
        for (int index = 0; index < code.tokens().size(); index++) {
            if (code.at(index).isName()
                    && code.at(index + 1).is(".")
                    && code.at(index + 2).isName()
                    && !code.at(index - 1).is(".")) {
                String name = code.at(index).text() + "." + code.at(index + 2).text();
                String replacement = naming.apply(moved.getOrDefault(name, name));
                if (!replacement.equals(name)) {
                    template.append(Jinja.text(
                                    sql.substring(copied, code.at(index).start())))
                            .append(replacement);
                    copied = code.at(index + 2).end();
                }
            }
        }
        return template.append(Jinja.text(sql.substring(copied))).toString();
    }
}
