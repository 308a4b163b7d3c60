package org.vaultwright.core.sql;

import java.util.Locale;

/** One word, literal, comment or sign of an SQL text. White space is none. */
public record SqlToken(Kind kind, int start, String text) {
    public enum Kind {
        WORD,
        QUOTED_NAME,
        LITERAL,
        NUMBER,
        COMMENT,
        /** A {@code {{ ref('name') }}}. */
        REF,
        SIGN,
        /** A literal, a quoted name or a comment that the text ends in. */
        UNCLOSED
    }

    /** What lies before the first token and after the last. */
    public static final SqlToken NONE = new SqlToken(Kind.SIGN, 0, "");

    public int end() {
        return start + text.length();
    }

    /** Whether it is this sign, or this word without quotes in any letter case. */
    public boolean is(String wordOrSign) {
        return (kind == Kind.WORD || kind == Kind.SIGN) && text.equalsIgnoreCase(wordOrSign);
    }

    public boolean isName() {
        return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
    }

    /** The name that it spells, without quotes: a word, a quoted name, or the table of a ref. */
    public String name() {
        return switch (kind) {
            case QUOTED_NAME -> text.substring(1, text.length() - 1).replace("\"\"", "\"");
            case REF -> text.split("['\"]", -1)[1];
            default -> text;
        };
    }

    public String lowerCaseName() {
        return name().toLowerCase(Locale.ROOT);
    }
}
