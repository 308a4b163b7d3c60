package org.vaultwright.codegen.vault.load;

import java.util.ArrayList;
import java.util.List;
import org.vaultwright.codegen.sql.Sql;

/** A query that is built of named, commented steps. */
final class With {
    private final List<String> steps = new ArrayList<>();

    With step(String name, String comment, Object query) {
        steps.add(Sql.of("""
                {comment}
                {name} as (
                  {query}
                )
                """)
                .with("comment", Sql.comment(comment))
                .with("name", name)
                .with("query", query)
                .toString());
        return this;
    }

    String then(Object select) {
        return "with\n" + String.join(",\n", steps) + "\n" + select;
    }

    /** A part of a pattern that only some tables need. */
    static String when(boolean needed, Object sql) {
        return needed ? sql.toString() : "";
    }

    /** An item of a select list, with no alias where it would only repeat the value. */
    static String as(String value, String name) {
        return value.equals(name) || value.endsWith("." + name) ? value : value + " as " + name;
    }
}
