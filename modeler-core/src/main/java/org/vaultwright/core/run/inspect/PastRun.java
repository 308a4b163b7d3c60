package org.vaultwright.core.run.inspect;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.plan.RunStatus;

/**
 * A row of {@code vw_runs}.
 *
 * @param isWhole false if it was for one table or one source
 * @param beganLoading false if it ended before any row could change
 * @param duration null unless it ended by itself
 */
public record PastRun(
        long id,
        Moment runTime,
        RunStatus status,
        boolean isWhole,
        boolean beganLoading,
        Moment started,
        @Nullable Duration duration) {}
