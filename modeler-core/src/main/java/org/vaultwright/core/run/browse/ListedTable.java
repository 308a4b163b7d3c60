package org.vaultwright.core.run.browse;

/** A table or view that a connection can see. {@code sql} names it in a query, or as a source's {@code table}. */
public record ListedTable(String schema, String name, boolean isView, String sql) {}
