package org.vaultwright.codegen.sql;

import java.util.ArrayList;
import java.util.List;

/** The named steps of a query, each under a comment that says what it holds. */
public final class With {
    private final List<String> steps = new ArrayList<>();

    /** Adds a step, and gives back its name for the next one to read. */
    public String step(String name, String comment, Object query) {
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
        return name;
    }

    /** The whole query, which ends in this one. */
    public String select(Object query) {
        return steps.isEmpty() ? query.toString() : "with\n" + String.join(",\n", steps) + "\n" + query;
    }
}
