package org.vaultwright.core.plan;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.ResolvedSource;

/**
 * What an update is asked to do.
 *
 * @param now the run time; null for the clock's
 * @param table loads only this table and what it needs
 * @param source loads only what this source feeds
 * @param adopt takes over the tables that are noted as another model's, or that another tool began
 * @param correction what the run does to its vault, in the place of loading it
 * @param smallDelivery up to so many rows, a delivery is loaded in the way that takes the fewest statements and reads the
 *     least of the stored rows. The result is the same either way.
 */
@RecordBuilder
public record UpdateOptions(
        @Nullable Moment now,
        @Nullable Name table,
        @Nullable Name source,
        boolean rebuild,
        boolean noDdl,
        boolean publish,
        boolean adopt,
        @Nullable Correction correction,
        long smallDelivery)
        implements UpdateOptionsBuilder.With {
    public static final UpdateOptions DEFAULT =
            new UpdateOptions(null, null, null, false, false, false, false, null, 20_000);

    /** The restatement that the run makes of this source, if it makes one. */
    public Optional<Correction.Restate> restating(ResolvedSource source) {
        return correction instanceof Correction.Restate restate
                        && restate.vault().equals(source.home().file())
                        && restate.source().equals(source.name())
                ? Optional.of(restate)
                : Optional.empty();
    }
}
