package org.vaultwright.core.plan;

import static java.util.Objects.requireNonNull;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.ResolvedVault;

/**
 * All that a plan depends on.
 *
 * @param targets free of errors, in the order in which they run
 */
@RecordBuilder
public record PlanRequest(
        ResolvedProject project,
        List<ResolvedModel> targets,
        UpdateOptions options,
        Moment runTime,
        Inspection inspection)
        implements PlanRequestBuilder.With {
    /** The vault that the run corrects. */
    public ResolvedVault correctedVault() {
        return (ResolvedVault)
                project.model(requireNonNull(options.correction()).vault()).orElseThrow();
    }
}
