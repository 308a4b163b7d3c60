package org.vaultwright.codegen.export;

/** Text for a file that dbt takes for a template. */
public final class Jinja {
    private Jinja() {}

    /** Renders as exactly this text. */
    public static String text(String text) {
        return text.replaceAll("\\{(?=[{%#])", "{{ '{' }}");
    }

    /** A string literal inside an expression. */
    public static String string(String text) {
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
    }
}
