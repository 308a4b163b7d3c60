package org.vaultwright.codegen.export.script;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.vaultwright.core.plan.Action;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.Step;

/** Takes the planners' own statements apart, for exports that need the query inside. */
public final class Statements {
    private static final Pattern FILLING = Pattern.compile(
            "((?:--[^\\n]*\\n)*+)(create (?:or replace view|(?:\\w+ )?table(?: if not exists)?)|insert into) (\\S+)(?: as| \\(([^)]*)\\))?\\s(.*)",
            Pattern.DOTALL);

    private Statements() {}

    /**
     * A statement that gives a relation the rows of a query.
     *
     * @param columns those that an insert lists
     */
    public record Filling(String verb, String relation, List<String> columns, String query) {
        public boolean makesView() {
            return verb.endsWith("view");
        }
    }

    public static Optional<Filling> filling(String sql) {
        return Optional.of(FILLING.matcher(sql))
                .filter(Matcher::matches)
                .filter(parts -> parts.group(2).startsWith("insert") || sql.startsWith(" as", parts.end(3)))
                .map(parts -> new Filling(
                        parts.group(2),
                        parts.group(3),
                        parts.group(4) == null
                                ? List.of()
                                : List.of(parts.group(4).strip().split(",\\s*", -1)),
                        parts.group(1) + parts.group(5).strip()));
    }

    public static List<Filling> fillings(Step step) {
        return step.action() instanceof Action.Execute execute
                ? execute.sql().stream().flatMap(sql -> filling(sql).stream()).toList()
                : List.of();
    }

    /** Whether a load also creates its view or table, because only its query knows the columns. */
    public static boolean definesItself(Step step) {
        return step.phase() == Phase.LOAD
                && fillings(step).stream()
                        .anyMatch(
                                filling -> filling.makesView() || filling.verb().endsWith("if not exists"));
    }
}
