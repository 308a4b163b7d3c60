package org.vaultwright.core.source;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.run.Database;

/** A source's {@code table}. */
public final class TableName {
    private static final Pattern PART = Pattern.compile("(?:\"[^\"]*\")+(?=\\s*(?:\\.|$))|[^.\\s][^.]*");
    private static final Pattern SAFE = Pattern.compile("(\"[^\"]*\")+|[\\p{L}_][\\p{L}\\d_]*");

    private TableName() {}

    /**
     * As SQL. A plain or quoted part means what it does in the user's own SQL; any other gets quotes.
     *
     * @param naming the engine's spelling of a plain part, which may be a reserved word
     * @param quoting its spelling of a part that is given exactly, whose quotes may be others than the double ones of a model
     */
    public static String sql(String written, Function<Name, String> naming, UnaryOperator<String> quoting) {
        return parts(written)
                .map(part -> part.startsWith("\"")
                        ? quoting.apply(unquoted(part))
                        : Name.of(part).isIdentifier() ? naming.apply(Name.of(part)) : part)
                .collect(joining("."));
    }

    public static String sql(String written, Database database) {
        return sql(written, database::name, database::quoted);
    }

    /** Its schema and its own name, or whichever parts it has, without their quotes. */
    public static List<String> names(String written) {
        return parts(written)
                .map(part -> part.startsWith("\"") ? unquoted(part) : part)
                .toList();
    }

    /** Whether it names this table, as far as both have a schema. */
    public static boolean means(String written, Name schema, Name table) {
        List<Name> parts = names(written).stream().map(Name::of).toList();
        int last = parts.size() - 1;
        return last >= 0
                && parts.get(last).equals(table)
                && (last == 0
                        || schema.equals(Name.EMPTY)
                        || parts.get(last - 1).equals(schema));
    }

    private static String unquoted(String part) {
        return part.substring(1, part.length() - 1).replace("\"\"", "\"");
    }

    private static Stream<String> parts(String written) {
        return PART.matcher(written)
                .results()
                .map(MatchResult::group)
                .map(String::strip)
                .map(part -> SAFE.matcher(part).matches() ? part : '"' + part.replace("\"", "\"\"") + '"');
    }
}
