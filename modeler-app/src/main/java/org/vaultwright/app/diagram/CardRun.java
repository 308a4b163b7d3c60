package org.vaultwright.app.diagram;

import org.jspecify.annotations.Nullable;

/**
 * How a run went for one card.
 *
 * @param rows all that its table holds, where that is known
 * @param added the rows that the run added, where that is known
 */
public record CardRun(
        State state, @Nullable Long rows, @Nullable Long added) {
    public enum State {
        WAITING,
        RUNNING,
        DONE,
        FAILED,
        SKIPPED
    }

    public static CardRun of(State state) {
        return new CardRun(state, null, null);
    }
}
