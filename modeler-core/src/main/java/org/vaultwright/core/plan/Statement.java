package org.vaultwright.core.plan;

/** One SQL statement, and what its row count means for the table that its step is for. */
public record Statement(String sql, Effect effect) {
    public enum Effect {
        NONE,
        ADDS,
        CHANGES,
        REMOVES
    }

    public static Statement of(String sql) {
        return new Statement(sql, Effect.NONE);
    }

    public static Statement adding(String sql) {
        return new Statement(sql, Effect.ADDS);
    }

    public static Statement changing(String sql) {
        return new Statement(sql, Effect.CHANGES);
    }

    public static Statement removing(String sql) {
        return new Statement(sql, Effect.REMOVES);
    }
}
