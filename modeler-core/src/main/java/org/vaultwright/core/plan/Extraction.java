package org.vaultwright.core.plan;

import java.util.List;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.TypedColumn;

/**
 * How the rows of a table or query are brought into the embedded engine, which then types, derives and filters them.
 *
 * @param query in the SQL of the source's connection
 * @param fetched the columns of that query
 * @param columns as they arrive: text, wherever a value has yet to be vetted
 * @param rules how nested values are spelled
 */
public record Extraction(
        Name connection, String query, List<Name> fetched, List<TypedColumn> columns, SpellingRules rules) {}
