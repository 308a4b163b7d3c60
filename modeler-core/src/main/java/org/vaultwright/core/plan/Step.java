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
        Role role,
        String title,
        @Nullable CardId card,
        Name connection,
        StepAction action,
        List<Id> after) {
    public static final int FIRST_WAVE = 1;

    public record Id(Path model, int number) {}

    /** Sets apart the few steps of a run's bookkeeping that the runner or an export treats specially. */
    public enum Role {
        ORDINARY,
        SETS_UP_THE_SCHEMA,
        NOTES_THE_OWNERS,
        /** It adds the model's run to {@code vw_runs}. */
        OPENS_THE_RECORD,
        OPENS_STAGING,
        /** It has nothing to do after a success. */
        RECORDS_A_FAILURE
    }

    public Step doing(StepAction other) {
        return new Step(id, phase, wave, role, title, card, connection, other, after);
    }
}
