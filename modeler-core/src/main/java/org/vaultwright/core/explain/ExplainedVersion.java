package org.vaultwright.core.explain;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.value.Moment;

/**
 * One row of an SCD2 table.
 *
 * @param to null while it is open
 * @param turns never empty. The first is at {@code from}; later ones changed no value, but perhaps the winner.
 */
public record ExplainedVersion(Moment from, @Nullable Moment to, String recordSource, List<Turn> turns) {
    /** A moment at which the inputs were weighed, with a decision for each target. */
    public record Turn(Moment at, List<SurvivorshipDecision> decisions) {}

    /** Why each target took its value when the version began. */
    public List<SurvivorshipDecision> decisions() {
        return turns.get(0).decisions();
    }

    /** Why each target has its value at a moment of this version. */
    public List<SurvivorshipDecision> decisionsAt(Moment moment) {
        return turns.stream()
                .filter(turn -> !moment.isBefore(turn.at()))
                .reduce((earlier, later) -> later)
                .orElse(turns.get(0))
                .decisions();
    }

    public boolean contains(Moment moment) {
        return !moment.isBefore(from) && (to == null || moment.isBefore(to));
    }
}
