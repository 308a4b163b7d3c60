package org.vaultwright.app.designer.panel.timeline;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.explain.SurvivorshipDecision;
import org.vaultwright.core.model.value.Moment;

/**
 * One line of the Timeline.
 *
 * @param input the position of its input in the table, which gives its colour; -1 for a line of results
 */
record TimelineTrack(String label, Kind kind, int input, List<Segment> segments) {
    enum Kind {
        INPUT,
        RESULT,
        /** The key's own versions from before it was merged. */
        UNMERGED,
        /** The result from before the edit. */
        EARLIER
    }

    enum Look {
        /** The time in which a system's window is closed. It lies behind the other segments. */
        SHUT,
        IN_FORCE,
        /** Its values apply, but only after every input whose window is open. */
        YIELDING,
        WITHOUT_EFFECT,
        /** A row that is left out while an earlier one still applies: a mark, not a span. */
        LEFT_OUT,
        /** A line below an input while it wins. */
        WINNING,
        VERSION,
        /** Where a version begins that leaves this column as it was. */
        SEAM
    }

    /**
     * A span on a track.
     *
     * @param from null where it has no start
     * @param to null where it has no end
     * @param input whose colour it has; -1 for none
     * @param decision why a version's segment has its value
     */
    record Segment(
            @Nullable Moment from,
            @Nullable Moment to,
            Look look,
            String text,
            String detail,
            int input,
            @Nullable SurvivorshipDecision decision) {
        boolean contains(Moment moment) {
            return (from == null || !moment.isBefore(from)) && (to == null || moment.isBefore(to));
        }
    }
}
