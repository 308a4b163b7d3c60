package org.vaultwright.core.sql;

/** Where an engine's literals and comments end, which decides what counts as code. */
public enum SqlSyntax {
    /** A backslash escapes only in {@code E'…'}, comments nest, and {@code $tag$} quotes. */
    STANDARD,
    /** A backslash escapes in every literal, {@code //} begins a comment too, and only {@code $$} quotes. */
    BACKSLASH_ESCAPES
}
