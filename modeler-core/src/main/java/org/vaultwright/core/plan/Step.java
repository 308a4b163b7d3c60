package org.vaultwright.core.plan;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.CardId;

/**
 * One piece of work on one connection.
 *
 * @param id unique in its plan
 * @param wave in the load phase, a step starts once those of lower waves have ended, whether or not they succeeded
 * @param card the table or source that it is for, if it is for one
 * @param after steps of the same phase that must succeed first
 */
public record Step(
        Id id,
        Phase phase,
        int wave,
        String title,
        @Nullable CardId card,
        Name connection,
        StepAction action,
        List<Id> after) {
    public static final int FIRST_WAVE = 1;

    public record Id(Path model, int number) {}

    public Step doing(StepAction other) {
        return new Step(id, phase, wave, title, card, connection, other, after);
    }
}
