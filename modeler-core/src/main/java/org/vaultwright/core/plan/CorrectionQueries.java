package org.vaultwright.core.plan;

import java.util.List;
import java.util.Optional;
import org.vaultwright.core.resolved.HubTable;
import org.vaultwright.core.resolved.ResolvedSource;

/** The read-only queries that settle what a correction of one vault is to do. Unless they say otherwise, they run on its connection. */
public interface CorrectionQueries {
    /** The numbers of the runs that wrote the rows which the vault holds. */
    String runsWithRows();

    /** The earliest load date in the tables that a source feeds, hubs and links aside. */
    Optional<String> firstLoadDate(ResolvedSource source);

    /** The name, and the first and the last load date, of each delivery of a source that is dated by a column. */
    Optional<SourceQuestion> datesOfDeliveries(ResolvedSource source);

    /** Which of these hash keys a hub holds, or has held. */
    String heldKeys(HubTable hub, List<String> hashKeys);

    /** Which of them are erased now. */
    Optional<String> erasedKeys(HubTable hub, List<String> hashKeys);
}
